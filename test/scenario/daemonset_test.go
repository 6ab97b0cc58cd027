package scenario

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	h "github.com/bookend-dev/bookend/test/harness"
)

func setReady(s *h.Space, pod *corev1.Pod, status string) {
	s.T.Helper()
	s.Kubectl("patch", "pod", pod.Name, "--subresource=status", "-p",
		`{"status":{"conditions":[{"type":"Ready","status":"`+status+`"}]}}`)
}

func TestAnOldDaemonPodThatIsUnreadyForAWhileRecovers(t *testing.T) {
	s := parallel(t)
	agent := h.Strategies()["DaemonSet"]
	failUpgrade(s, agent)
	s.AwaitHeld(agent, 2)
	old := s.AwaitReady(agent, 1, 1)
	setReady(s, &old[0], "False")
	s.Await("the controller to try", func() error { return h.Lacks(s.Kubectl("get", "events"), "so this pod stays") })
	setReady(s, &old[0], "True")
	h.Equal(t, "old pods", s.AwaitReady(agent, 1, 1).UIDs(), old.UIDs())
}

// joinNode adds a node whose taint keeps the pods of other tests off it.
func joinNode(s *h.Space) (leave func()) {
	s.T.Helper()
	plenty := corev1.ResourceList{"pods": resource.MustParse("9"), "memory": resource.MustParse("1Gi")}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: s.Name},
		Spec:       corev1.NodeSpec{Taints: []corev1.Taint{{Key: "joined", Effect: corev1.TaintEffectNoSchedule}}},
		Status:     corev1.NodeStatus{Allocatable: plenty, Capacity: plenty},
	}
	h.Check(s.T, s.Client.Create(s.T.Context(), node))
	return func() { s.Kubectl("delete", "node", node.Name) }
}

// It runs alone, so that no other test's DaemonSet sees its node.
func TestADaemonSetThatHealedDuringAHoldKeepsToItsSurgeAfterIt(t *testing.T) {
	s := world.Space(t)
	defer joinNode(s)()
	agent := h.Strategies()["DaemonSet"]
	agent.Spec = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"
	agent.Pod = "tolerations: [{operator: Exists}]"
	s.Task("migrate")
	s.Install(agent, "migrate")

	// No node has room for the next template, so its rollout stays at the first step.
	next := agent.WithTag(2)
	next.Container = "resources: {requests: {memory: 1Pi}}"
	s.Deploy(next)
	call, gated := s.Call("migrate"), s.AwaitHeld(agent, 2)[0]
	// The controller gives a node whose old pod is unready a new pod, whatever the surge.
	for _, old := range s.AwaitReady(agent, 1, 2) {
		if nodeOf(&gated) != old.Spec.NodeName {
			setReady(s, &old, "False")
			s.Await("a second gated pod", func() error { return h.Differ("gated pods", len(s.Pods(agent, 2).Gated()), 2) })
			s.AwaitField(agent, ".status.numberReady", "1")
			setReady(s, &old, "True")
		}
	}
	// Until the controller has seen the pod recover, it still wants to delete it.
	s.AwaitField(agent, ".status.numberReady", "2")

	call.Exit(0)
	s.Await("one node to surge", func() error {
		pods := s.Pods(agent, 2)
		return h.Differ("new pods, and gated ones", []int{len(pods), len(pods.Gated())}, []int{1, 0})
	})
}

func nodeOf(daemon *corev1.Pod) string {
	required := daemon.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	return required.NodeSelectorTerms[0].MatchFields[0].Values[0]
}

func TestAHeldDaemonSetKeepsItsNodesAndGivesANewOneTheOldTemplate(t *testing.T) {
	s := parallel(t)
	agent := h.Strategies()["DaemonSet"]
	agent.Pod = "tolerations: [{operator: Exists}]"
	agent.Container = "resources: {limits: {memory: 64Mi}}"
	s.Task("migrate")
	s.Install(agent, "migrate")
	next := agent.WithTag(2)
	next.Container = "resources: {limits: {memory: 128Mi}}, env: [{name: NEW, value: x}]"
	s.Deploy(next)
	s.Call("migrate").Exit(1)
	s.AwaitField(agent, h.StatusPath, "Failed")

	defer joinNode(s)()
	old := s.AwaitReady(agent, 1, 2)
	first, second := old[0].Spec.Containers[0], old[1].Spec.Containers[0]
	first.VolumeMounts, second.VolumeMounts = nil, nil
	h.Equal(t, "the two containers", first, second)

	next.Tag, next.Pod = 3, "nodeSelector: {typo: nowhere}"
	s.Deploy(next)
	s.Await("the controller to try", func() error { return h.Lacks(s.Kubectl("get", "events"), "so this pod stays") })
	h.Equal(t, "old pods", s.Pods(agent, 1).Ready().UIDs(), old.UIDs())
}
