package node

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// healsAndScales wants the held workload to follow an autoscaler, and to replace lost pods, on image 1.
func healsAndScales(s *h.Space, w h.Workload) {
	s.T.Helper()
	replicas := 1
	if w.Kind != "DaemonSet" {
		for _, replicas = range []int{3, 1, 4, 0, 2} {
			s.Scale(w, 1, replicas)
		}
	}
	remove := func(pod *corev1.Pod) { h.Check(s.T, s.Client.Delete(s.T.Context(), pod)) }
	for _, lose := range []func(*corev1.Pod){remove, s.Evict} {
		lose(&s.AwaitReady(w, 1, replicas)[0])
	}
	hash := s.AwaitReady(w, 1, replicas)[0].Labels["rollouts-pod-template-hash"]
	if strings.Contains(w.Spec, "stable") {
		selected := s.Kubectl("get", "service/stable", "-o", "jsonpath={.spec.selector.rollouts-pod-template-hash}")
		h.Equal(s.T, "the hash that the Service selects", selected, hash)
	}
	h.Equal(s.T, "running pods of the held image", s.Ungated(w, 2), 0)
}

func TestAHeldWorkloadHealsAndScalesOnTheTemplateThatPassed(t *testing.T) {
	for name, w := range h.Strategies() {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.ApplyServices()
			s.Task("migrate")
			s.Install(w, "migrate")
			strategy := s.Strategy(w)

			s.Deploy(w.WithTag(2))
			call := s.Call("migrate")
			healsAndScales(s, w)
			call.Exit(1)
			s.AwaitField(w, h.StatusPath, "Failed")
			healsAndScales(s, w)

			s.Bookend(0, "retry", w.Target())
			s.Call("migrate").Exit(0)
			if strings.Contains(w.Spec, "OnDelete") {
				s.AwaitState(w, 2, "Deploying", "the old pods to be deleted")
				s.AwaitField(w, h.StatusPath, "Deploying")
				s.Kubectl("delete", "pods", "-l", "app=web", "--wait=false")
			}
			s.AwaitState(w, 2, "Succeeded")
			s.AwaitReady(w, 1, 0)
			h.Equal(t, "strategy", s.Strategy(w), strategy)
			if strings.Contains(w.Spec, "steps") {
				s.AwaitEvents(w, 2, subject.ReleasePassed, subject.RolloutStepped, subject.RolloutPromoted)
			}
		})
	}
}
