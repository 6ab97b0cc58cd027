package argo

import (
	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Steps is zero until Argo has seen this generation, because its status is about an earlier one until then.
func (r *rollout) Steps() workload.Steps {
	if !r.Observed() {
		return workload.Steps{}
	}
	s, canary := &r.Status, r.Spec.Strategy.Canary
	steps := workload.Steps{
		Current: s.CurrentPodHash, Stable: s.StableRS, PausedAt: r.pausedAt(), Aborted: s.Abort,
		KeepsOldPods: canary == nil || canary.TrafficRouting != nil,
	}
	// Argo finds the spec invalid if it names a Service of other pods, or of another Rollout.
	if blueGreen := r.Spec.Strategy.BlueGreen; blueGreen != nil && r.condition(rollouts.InvalidSpec) == nil {
		steps.ActiveService, steps.Active, steps.HashLabel = blueGreen.ActiveService, s.BlueGreen.ActiveSelector, hashLabel
	}
	return steps
}

func (r *rollout) pausedAt() v1alpha1.Phase {
	s := &r.Status
	if len(s.PauseConditions) != 1 || s.Abort || r.Strategy().PausesFirst {
		return ""
	}
	switch reason := s.PauseConditions[0].Reason; {
	case reason == rollouts.PauseReasonCanaryPauseStep && s.CurrentStepIndex != nil:
		return v1alpha1.PausePhase(*s.CurrentStepIndex)
	case reason == rollouts.PauseReasonBlueGreenPause:
		return v1alpha1.PhasePrePromotion
	}
	return ""
}

func (r *rollout) Steer(move workload.Move) {
	switch move {
	case workload.Abort:
		r.Status.Abort = true
	case workload.Retry:
		r.Status.Abort = false
	case workload.Promote:
		r.Status.PauseConditions = nil
	case workload.PromoteInFull:
		// Argo would fill the old stable revision first, so the current one takes its place at once.
		r.Status.StableRS, r.Status.PromoteFull = r.Status.CurrentPodHash, true
	case workload.Stay:
	}
}

func (r *rollout) SetStable(podHash string) {
	r.Status.StableRS, r.Status.PromoteFull = podHash, false
	if r.Status.CurrentStepIndex != nil {
		r.Status.CurrentStepIndex = new(int32(0))
	}
}
