package helm

import (
	"fmt"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

// expectAccountsToStayOut has the chart's accounts try what their roles allow, in a namespace that is not enabled.
func expectAccountsToStayOut(t *testing.T) {
	t.Helper()
	const watcher, runner = "bookend-watcher", "bookend-runner-default"
	s := world.SpaceWith(t, nil)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	pod := "pod/" + s.AwaitReady(web, 1, 1)[0].Name
	for _, try := range [][]string{
		{runner, "create", "job", "stray", "--image=app"},
		{runner, "create", "job", "stray", "--image=app", "--namespace=kube-system"},
		{runner, "create", "job", "stray", "--image=app", "--namespace=bookend"},
		{watcher, "delete", pod},
		{watcher, "annotate", pod, "a=b"},
		{watcher, "set", "image", web.Target(), "app=other"},
		{watcher, "patch", web.Target(), "-p", `{"spec": {"replicas": 0}}`},
		{watcher, "patch", web.Target(), "-p", `{"spec": {"paused": true}}`},
		{watcher, "patch", web.Target(), "--subresource=status", "-p", `{"status": {"collisionCount": 5}}`},
	} {
		_, err := s.TryKubectl("", append(try[1:], "--as=system:serviceaccount:bookend:"+try[0])...)
		h.Contains(t, fmt.Sprint(try, err), "Bookend changes nothing in a namespace that is not enabled")
	}
}

// expectMarksToComeOff disables a namespace in which a task runs and a pod is gated.
func expectMarksToComeOff(t *testing.T) {
	t.Helper()
	s := world.Space(t)
	s.JobTask("migrate", "onSuperseded: cancel")
	agent := h.Workload{Kind: "DaemonSet", Annotations: h.Pre("migrate")}
	s.Deploy(agent)
	call := s.Call("migrate")
	s.AwaitHeld(agent, 1)
	s.Kubectl("label", "namespace", s.Name, "bookend.dev/enabled-")
	s.AwaitGone(call)
	s.AwaitReady(agent, 1, 1)
	s.AwaitField(agent, h.StatusPath+"}{.status.conditions}{.spec.revisionHistoryLimit", "10")
}
