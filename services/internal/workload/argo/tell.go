package argo

import (
	"slices"
	"strings"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Argo CD and Argo's kubectl plugin read a Rollout's phase and message, which its controller works out anew each time.

// ownPhaseFollows comes before the controller's own phase, at the end of a notice.
const ownPhaseFollows = ". Argo Rollouts says: "

func (r *rollout) hasNotice() bool { return strings.HasPrefix(r.Status.Message, workload.NoticePrefix) }

// ownPhase returns the phase as the controller wrote it.
func (r *rollout) ownPhase() rollouts.RolloutPhase {
	if at := strings.LastIndex(r.Status.Message, ownPhaseFollows); at >= 0 && r.hasNotice() {
		return rollouts.RolloutPhase(r.Status.Message[at+len(ownPhaseFollows):])
	}
	return r.Status.Phase
}

func (r *rollout) Told() workload.Notice {
	switch c := r.condition(rollouts.RolloutProgressing); {
	case r.hasNotice() && r.Status.Phase == rollouts.RolloutPhaseDegraded:
		return workload.Notice{Reason: workload.NoticeFailed}
	case c != nil && workload.ClockIsStopped(c.LastUpdateTime):
		return workload.Notice{Reason: workload.NoticeHeld}
	case r.hasNotice():
		return workload.Notice{Reason: workload.NoticeUnderWay}
	}
	return workload.Notice{}
}

func (r *rollout) FailureOutlivesTemplate() bool { return false }

// Tell leaves the phases of an update that is under way alone, because the controller reads some of them.
func (r *rollout) Tell(n workload.Notice, now time.Time) {
	s, own := &r.Status, r.ownPhase()
	if r.hasNotice() {
		s.Phase, s.Message = own, ""
	}
	message := workload.NoticePrefix + n.Message + ownPhaseFollows + string(own)
	switch {
	case n.Reason == "":
	case n.Reason == workload.NoticeFailed:
		s.Phase, s.Message = rollouts.RolloutPhaseDegraded, message
	case own == rollouts.RolloutPhaseHealthy, n.Held && r.condition(rollouts.InvalidSpec) == nil:
		s.Phase, s.Message = rollouts.RolloutPhaseProgressing, message
	}
	s.Conditions = slices.Clone(s.Conditions)
	if c := r.condition(rollouts.RolloutProgressing); c != nil {
		if n.Held && c.Reason == workload.DeadlineExceeded {
			c.Status, c.Reason = corev1.ConditionTrue, workload.ReplicaSetUpdated
		}
		c.LastUpdateTime = n.LastProgress(c.LastUpdateTime, now)
	}
}
