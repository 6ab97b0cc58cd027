package scenario

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

const recreate = "strategy: {type: Recreate}"

func TestAFailedMidTaskIsRetriedOrRolledBack(t *testing.T) {
	s := parallel(t)
	s.Task("alter")
	web := h.Workload{Spec: recreate, Replicas: 2, Annotations: map[string]string{"mid": "alter"}}
	s.Install(web, "alter")
	s.Deploy(web.WithTag(2))
	s.Call("alter").Exit(1)
	const outage = "nothing is serving: mid task alter failed"
	s.AwaitState(web, 2, "Failed", outage)
	s.Await("describe", func() error { return h.Lacks(s.Kubectl("describe", web.Target()), outage) })
	s.Bookend(0, "retry", web.Target())
	s.Call("alter").Exit(0)
	s.AwaitReady(web, 2, 2)
	s.AwaitEvents(web, 2, subject.ReleaseStopping, subject.ReleaseStopped, subject.ReleaseSucceeded)
	s.VerifyReplay(web, 2)

	web.Annotations["rollback"] = "always"
	s.Deploy(web.WithTag(3))
	s.Call("alter").Exit(1)
	s.AwaitState(web, 4, "Succeeded")
	s.AwaitReady(web, 2, 2)
	s.AwaitField(web, ".spec.strategy", `{"type":"Recreate"}`)

	s.Task("alter", "irreversible: true")
	s.Deploy(web.WithTag(4))
	s.Call("alter").Exit(1)
	h.Contains(t, fmt.Sprint(s.AwaitState(web, 5, "Failed", outage).Status.Warnings), "task alter is irreversible")
	h.Equal(t, "pods", len(s.Pods(web, 2))+len(s.Pods(web, 4)), 0)
}

func TestMidIsRefusedWithoutTheStrategyRecreate(t *testing.T) {
	s := parallel(t)
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		w := h.Workload{Kind: kind, Annotations: map[string]string{"mid": "alter"}}
		h.Contains(t, fmt.Sprint(s.TryApply(w.YAML())), "need a Deployment with the strategy Recreate")
	}
}

func TestAnAppsMidTaskRunsOnceAndHoldsEveryMember(t *testing.T) {
	s := parallel(t)
	s.Task("alter")
	s.App(ofShop, "mid: [alter]")
	members := func(tag int) []h.Workload {
		return []h.Workload{
			{Name: "api", Spec: recreate, Tag: tag, Labels: "chart: shop"},
			{Name: "worker", Spec: recreate, Tag: tag, Labels: "chart: shop"},
			{Name: "front", Tag: tag, Labels: "chart: shop"},
		}
	}
	s.DeployAll(members(1))
	s.Call("alter").Exit(0)
	s.AwaitState(h.Shop, 1, "Succeeded")
	s.DeployAll(members(2))
	call := s.Call("alter")
	var pods corev1.PodList
	s.List(&pods)
	h.Equal(t, "the pods during the task", h.Pods(pods.Items).UIDs(), s.Pods(members(1)[2], 1).Ready().UIDs())
	h.Equal(t, "those of the member that rolls", len(pods.Items), 1)
	call.Exit(1)
	awaitAll(s, members(2)[:2], 2, "Failed", "nothing is serving")
	s.DeployAll(members(1))
	awaitAll(s, members(1), 3, "Succeeded")
	s.AwaitState(h.Shop, 3, "Succeeded")
	h.Equal(t, "runs", s.Runs("alter"), 2)
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}
