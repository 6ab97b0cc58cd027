package argo

import (
	"reflect"
	"slices"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// holdStep is the pause that a pin puts before a canary's steps. At it, Argo wants no canary and keeps the stable pods
// at full size, so the Rollout heals and scales with no help from the watcher. Nor is it promoted at zero replicas.
func holdStep() rollouts.CanaryStep {
	return rollouts.CanaryStep{Pause: &rollouts.RolloutPause{Duration: new(intstr.FromInt32(workload.PinSentinel))}}
}

// userSteps returns the canary's steps without that of a pin.
func userSteps(c *rollouts.CanaryStrategy) []rollouts.CanaryStep {
	steps := slices.DeleteFunc(slices.Clone(c.Steps), func(step rollouts.CanaryStep) bool {
		return step.Pause != nil && step.Pause.DurationSeconds() == workload.PinSentinel
	})
	if len(steps) == 0 {
		return nil
	}
	return steps
}

func (r *rollout) Strategy() workload.Strategy {
	s := workload.Strategy{HistoryLimit: r.Spec.RevisionHistoryLimit}
	if b := r.Spec.Strategy.BlueGreen; b != nil {
		s.AutoPromotion = b.AutoPromotionEnabled
	}
	if c := r.Spec.Strategy.Canary; c != nil {
		s.MaxUnavailable, s.MaxSurge, s.PausesFirst = c.MaxUnavailable, c.MaxSurge, len(userSteps(c)) < len(c.Steps)
		if c.Analysis != nil {
			s.AnalysisStart = c.Analysis.StartingStep
		}
	}
	return s
}

func (r *rollout) SetStrategy(s workload.Strategy) {
	r.Spec.RevisionHistoryLimit = s.HistoryLimit
	b, c := r.Spec.Strategy.BlueGreen, r.Spec.Strategy.Canary
	if b != nil {
		b.AutoPromotionEnabled = s.AutoPromotion
	}
	if c != nil {
		c.MaxUnavailable, c.MaxSurge, c.Steps = s.MaxUnavailable, s.MaxSurge, userSteps(c)
		if s.PausesFirst {
			c.Steps = slices.Insert(c.Steps, 0, holdStep())
		}
		setAnalysisStart(c, s.AnalysisStart)
	}
	// If the user changed from one strategy to the other during a hold, only the pin is left of the first.
	switch {
	case b == nil || c == nil:
	case b.ActiveService == "":
		r.Spec.Strategy.BlueGreen = nil
	case reflect.ValueOf(*c).IsZero():
		r.Spec.Strategy.Canary = nil
	}
}

func setAnalysisStart(c *rollouts.CanaryStrategy, step *int32) {
	if c.Analysis == nil {
		return
	}
	c.Analysis.StartingStep = step
	if len(c.Analysis.Templates) == 0 {
		// The user has removed the analysis during the hold, and only the pin was left of it.
		c.Analysis = nil
	}
}

// Pin keeps Argo from promoting the held revision, which it would do at once at zero replicas.
func (r *rollout) Pin(user workload.Strategy) workload.Strategy {
	switch s := r.Spec.Strategy; {
	case s.BlueGreen != nil:
		user.AutoPromotion = new(false)
	case s.Canary == nil:
	case s.Canary.TrafficRouting == nil:
		// The limits keep the stable pods if a person promotes the Rollout past the pause.
		user = workload.SurgeFirst("")
		fallthrough
	default:
		// Argo forgets an abort when the steps change. With a workloadRef, the pin comes before a template that may yet be
		// refused, so its pause is left until that template has ended the abort.
		user.PausesFirst = !r.Status.Abort || r.Spec.WorkloadRef == nil || r.Strategy().PausesFirst
		if s.Canary.Analysis != nil && len(s.Canary.Analysis.Templates) > 0 {
			// It would otherwise measure a canary that has no pod.
			user.AnalysisStart = new(int32(workload.PinSentinel))
		}
	}
	return user
}
