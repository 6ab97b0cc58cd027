package argo

import (
	"slices"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Argo CD and Argo's kubectl plugin read a Rollout's phase and message, which its controller works out anew each time.

// phaseCondition keeps the controller's own phase as its reason, and the message that replaced the controller's.
const phaseCondition = v1alpha1.Prefix + "Phase"

// savedPhase returns nil unless the status still has the phase and the message that Bookend wrote.
func (r *rollout) savedPhase() *rollouts.RolloutCondition {
	if saved := r.condition(phaseCondition); saved != nil && saved.Message == r.Status.Message {
		return saved
	}
	return nil
}

// ownPhase returns the phase as the controller wrote it.
func (r *rollout) ownPhase() rollouts.RolloutPhase {
	if saved := r.savedPhase(); saved != nil {
		return rollouts.RolloutPhase(saved.Reason)
	}
	return r.Status.Phase
}

func (r *rollout) StatusOverride() workload.StatusOverride {
	switch c := r.condition(rollouts.RolloutProgressing); {
	case r.savedPhase() != nil && r.Status.Phase == rollouts.RolloutPhaseDegraded:
		return workload.StatusOverride{Reason: workload.OverrideFailed}
	case c != nil && workload.ClockIsStopped(c.LastUpdateTime):
		return workload.StatusOverride{Reason: workload.OverrideHeld}
	case r.condition(phaseCondition) != nil:
		return workload.StatusOverride{Reason: workload.OverrideUnderWay}
	}
	return workload.StatusOverride{}
}

// OverrideStatus leaves the phases of an update that is under way alone, because the controller reads some of them.
func (r *rollout) OverrideStatus(o workload.StatusOverride, now time.Time) {
	s := &r.Status
	if r.savedPhase() != nil {
		s.Phase, s.Message = r.ownPhase(), ""
	}
	s.Conditions = slices.DeleteFunc(slices.Clone(s.Conditions), func(c rollouts.RolloutCondition) bool {
		return c.Type == phaseCondition
	})
	switch {
	case o.Reason == "":
	case s.Phase == rollouts.RolloutPhaseProgressing && !o.Held && r.isAtPluginStep():
		// Argo runs a plugin only in this phase, and a rollback whose failure still shows has to get through.
	case o.Reason == workload.OverrideFailed:
		r.overridePhase(rollouts.RolloutPhaseDegraded, o.Message)
	case s.Phase == rollouts.RolloutPhaseHealthy, o.Held && r.condition(rollouts.InvalidSpec) == nil:
		r.overridePhase(rollouts.RolloutPhaseProgressing, o.Message)
	}
	if c := r.condition(rollouts.RolloutProgressing); c != nil {
		if o.Held && c.Reason == workload.DeadlineExceeded {
			c.Status, c.Reason = corev1.ConditionTrue, workload.ReplicaSetUpdated
		}
		c.LastUpdateTime = o.LastProgress(c.LastUpdateTime, now)
	}
}

func (r *rollout) isAtPluginStep() bool {
	step, _ := r.step()
	return step != nil && r.Spec.Strategy.Canary.Steps[*step].Plugin != nil
}

func (r *rollout) overridePhase(phase rollouts.RolloutPhase, message string) {
	s, own := &r.Status, string(r.Status.Phase)
	s.Phase, s.Message = phase, workload.MessagePrefix+message+". Argo Rollouts says: "+own
	// The schema demands times. These never change, so that writing the same override again changes nothing.
	s.Conditions = append(s.Conditions, rollouts.RolloutCondition{
		Type: phaseCondition, Status: corev1.ConditionTrue, Reason: own, Message: s.Message,
		LastUpdateTime: r.CreationTimestamp, LastTransitionTime: r.CreationTimestamp,
	})
}
