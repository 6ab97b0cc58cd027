package node

import (
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestNoPodRunsDuringAMidTask(t *testing.T) {
	s := world.Space(t)
	s.JobTask("alter")
	// Its pods ignore SIGTERM, so they run for their whole grace period.
	web := h.Workload{Replicas: 2, Spec: "strategy: {type: Recreate}", Annotations: map[string]string{"mid": "alter"}}
	s.Install(web, "alter")
	pods := func() string { return s.Kubectl("get", "pods", "-l", "app=web", "-o", "name") }
	s.Evict(&s.Pods(web, 1)[0])
	s.Deploy(web.WithTag(2))
	call := s.Call("alter")
	h.Equal(t, "pods as it starts", pods(), "")

	old, next := s.WatchFreePods(1), s.WatchFreePods(2)
	for _, replicas := range []string{"5", "0", "3"} {
		s.Kubectl("scale", web.Target(), "--replicas="+replicas)
		s.AwaitField(web, h.TrueGenerationPath, s.Field(web, ".metadata.generation"))
	}
	h.Kill(t, world.Watcher)
	s.Kubectl("scale", web.Target(), "--replicas=4")
	h.Up(t, world.Watcher)
	s.AwaitAdmission()
	// Even a return to the template that passed has to wait.
	s.Kubectl("rollout", "undo", web.Target())
	s.AwaitState(web, 3, "Held", "nothing is serving: waiting for task alter of release #2 to end")
	s.Let("3s")
	isOthers := func(name string) bool { return !strings.HasPrefix(name, "web-") || strings.Contains(name, "-alter-") }
	h.Equal(t, "pods meanwhile", slices.DeleteFunc(append(old(), next()...), isOthers), nil)
	h.Equal(t, "pods at its end", pods(), "")
	call.Exit(0)
	s.AwaitReady(web, 1, 4)
}
