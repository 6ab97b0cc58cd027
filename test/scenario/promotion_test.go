package scenario

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func promoteInFull(s *h.Space, w h.Workload) {
	s.T.Helper()
	setStatus(s, w, `{"promoteFull":true,"abort":false}`)
}

func TestAFullPromotionPassesOverAWaitingApproval(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("ask", "approval: {}"))
	web := h.Workload{Kind: "Rollout", Replicas: 4, Spec: twoPauses, Annotations: map[string]string{"pause.1": "ask"}}
	s.Install(web)
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Deploying", "waiting for approval")

	promoteInFull(s, web)
	rel := s.AwaitState(web, 2, "Succeeded", "the approval of pause.1 task ask was passed over")
	h.Equal(t, "the task's state", h.TaskOf(rel, "ask").State, v1alpha1.TaskSkipped)
}

func TestARetryAfterAFullPromotionRunsTheFailedPauseTask(t *testing.T) {
	s := parallel(t)
	web := canary(s)
	first := s.Call("first")
	promoteInFull(s, web)
	s.AwaitEvents(web, 2, subject.RolloutPromoted)
	first.Exit(1)
	s.AwaitState(web, 2, "Failed", "pause.1 task first failed")

	s.Bookend(0, "retry", web.Target())
	s.Call("first").Exit(0)
	h.Equal(t, "the task's state", h.TaskOf(s.AwaitState(web, 2, "Succeeded"), "first").State, v1alpha1.TaskSucceeded)
}

func TestAReleaseThatSupersedesACanaryHasOnlyItsOwnSteps(t *testing.T) {
	s := parallel(t)
	web := canary(s)
	s.Call("first").Exit(0)
	late := s.Call("second")

	s.Deploy(web.WithTag(3))
	s.AwaitState(web, 2, "Superseded")
	late.Exit(0)
	h.Equal(t, "image", s.Call("first").Image, lab.Busybox(3))
	for _, e := range s.AwaitEvents(web, 3, subject.RolloutPaused).Typed(subject.RolloutStepped) {
		h.Equal(t, "it is a step up to the first pause: "+e.Data.GetMessage(), e.Data.GetRollout().GetStep() <= 1, true)
	}
}
