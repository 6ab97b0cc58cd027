package simulator

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	"k8s.io/utils/ptr"
)

// syncRollout models a basic canary.
func (c *controller) syncRollout(ctx context.Context, r *rollouts.Rollout) bool {
	sets := c.replicaSets()
	if at := indexOfTemplate(sets, &r.Spec.Template); at == len(sets)-1 && at >= 0 && c.copyAnnotations(r, sets[at]) {
		return true
	}
	if c.turnTo(r, &r.Spec.Template, sets) {
		// Argo calls the generation observed as it makes the ReplicaSet, while the rest of its status is still the old one.
		next, all := r.DeepCopy(), c.replicaSets()
		next.Annotations[rolloutKeys.revision] = all[len(all)-1].Annotations[rolloutKeys.revision]
		next.Status.ObservedGeneration = strconv.FormatInt(r.Generation, 10)
		if !c.api.writeStatus(r, next) {
			// Its status is unchanged or was refused. The annotation is a write of its own.
			next.Status = r.Status
			c.api.put(next)
		}
		return true
	}
	restarts := r.Status.CurrentPodHash != sets[len(sets)-1].Labels[rolloutKeys.hash] || stepsChanged(r)
	if (restarts || c.dice.IntN(3) == 0) && c.writeRolloutStatus(r, sets) {
		return true
	}
	return c.scaleCanary(ctx, r, sets) || c.writeRolloutStatus(r, sets)
}

func stepCount(r *rollouts.Rollout) int32 {
	return int32(len(r.Spec.Strategy.Canary.Steps)) //nolint:gosec // It is at most 3.
}

// stepsHash can be this plain because a story's steps only ever gain or lose the first.
func stepsHash(r *rollouts.Rollout) string { return fmt.Sprint(stepCount(r)) }

func stepsChanged(r *rollouts.Rollout) bool { return r.Status.CurrentStepHash != stepsHash(r) }

func atPause(r *rollouts.Rollout) bool {
	step := ptr.Deref(r.Status.CurrentStepIndex, 0)
	return step < stepCount(r) && r.Spec.Strategy.Canary.Steps[step].Pause != nil
}

// canaries returns how many pods the new template should have now.
func canaries(r *rollouts.Rollout) int32 {
	s, replicas := &r.Status, *r.Spec.Replicas
	switch {
	case s.StableRS == s.CurrentPodHash:
		return replicas
	case s.Abort, atPause(r) && ptr.Deref(s.CurrentStepIndex, 0) == 0:
		return 0
	case ptr.Deref(s.CurrentStepIndex, 0) < stepCount(r):
		return (replicas + 1) / 2
	}
	return replicas
}

func (c *controller) scaleCanary(ctx context.Context, r *rollouts.Rollout, sets []replicaSet) bool {
	replicas, canary := *r.Spec.Replicas, r.Spec.Strategy.Canary
	if r.Spec.Paused {
		return c.scaleOnly(ctx, sets, replicas)
	}
	b := newBudget(replicas, canary.MaxSurge, canary.MaxUnavailable)
	target := func(rs replicaSet) int32 {
		switch rs.Labels[rolloutKeys.hash] {
		case r.Status.CurrentPodHash:
			return canaries(r)
		case r.Status.StableRS:
			if canaries(r) == replicas && ptr.Deref(r.Status.CurrentStepIndex, 0) < stepCount(r) {
				// One replica cannot be split, so the stable pod stays beside the canary.
				return replicas
			}
			return replicas - canaries(r)
		}
		return 0
	}
	// The stable ReplicaSet grows first.
	return slices.ContainsFunc(sets, func(rs replicaSet) bool {
		return rs.want < target(rs) && c.grow(ctx, rs, target(rs), sets, b)
	}) ||
		slices.ContainsFunc(sets, func(rs replicaSet) bool {
			if rs.Labels[rolloutKeys.hash] == r.Status.StableRS && rs.Labels[rolloutKeys.hash] != r.Status.CurrentPodHash {
				return c.shrink(ctx, rs, target(rs), sets, b)
			}
			unready := rs.want > max(target(rs), rs.ready) && c.scale(ctx, rs, max(target(rs), rs.ready))
			return unready || c.shrink(ctx, rs, target(rs), sets, b)
		})
}

func (c *controller) writeRolloutStatus(r *rollouts.Rollout, sets []replicaSet) bool {
	next := *r
	s, newest, all := &next.Status, sets[len(sets)-1], total(sets)
	s.ObservedGeneration = strconv.FormatInt(r.Generation, 10)
	s.Replicas, s.UpdatedReplicas, s.AvailableReplicas = all.have, newest.have, all.ready
	advanceCanary(&next, newest)

	stable := s.StableRS == s.CurrentPodHash
	waits := r.Spec.Paused || len(s.PauseConditions) > 0
	complete := stable && all.have == newest.have && newest.ready == *r.Spec.Replicas
	state := rolloutState{
		newest: s.CurrentPodHash, updated: newest.have, old: all.have - newest.have, ready: all.ready,
		resting: waits || complete || s.Abort,
	}
	var stored progressing
	var others []rollouts.RolloutCondition
	for _, condition := range s.Conditions {
		if condition.Type == rollouts.RolloutProgressing {
			stored = progressing{reason: condition.Reason, at: condition.LastUpdateTime}
		} else {
			others = append(others, condition)
		}
	}
	now := c.nextProgressing(stored, state)
	s.Conditions = slices.Insert(others, 0,
		rollouts.RolloutCondition{Type: rollouts.RolloutProgressing, Reason: now.reason, LastUpdateTime: now.at})
	s.Phase, s.Message = rollouts.RolloutPhaseProgressing, ""
	switch {
	case now.reason == deadlineExceeded:
		s.Phase = rollouts.RolloutPhaseDegraded
	case waits:
		s.Phase = rollouts.RolloutPhasePaused
	case complete:
		s.Phase = rollouts.RolloutPhaseHealthy
	}
	return c.api.writeStatus(r, &next)
}

// advanceCanary moves the status on by at most one step.
func advanceCanary(r *rollouts.Rollout, newest replicaSet) {
	s, steps, hash := &r.Status, stepCount(r), newest.Labels[rolloutKeys.hash]
	goTo := func(step int32) {
		s.PauseConditions, s.ControllerPause, s.CurrentStepIndex = nil, false, nil
		if steps > 0 {
			s.CurrentStepIndex = &step
		}
	}
	changed := stepsChanged(r)
	s.CurrentStepHash = stepsHash(r)
	switch step := ptr.Deref(s.CurrentStepIndex, 0); {
	case s.StableRS == "" || s.StableRS == hash:
		// A first revision is stable at once, and a return to the stable one takes no steps.
		s.CurrentPodHash, s.StableRS, s.Abort, s.PromoteFull = hash, hash, false, false
		goTo(steps)
	case s.CurrentPodHash != hash || changed:
		s.CurrentPodHash, s.Abort, s.PromoteFull = hash, false, false
		goTo(0)
	case s.PromoteFull && (s.Abort || step < steps):
		s.Abort = false
		goTo(steps)
	case s.Abort:
		goTo(0)
	case r.Spec.Paused:
	case atPause(r) && !s.ControllerPause:
		s.ControllerPause, s.PauseConditions = true, []rollouts.PauseCondition{{Reason: rollouts.PauseReasonCanaryPauseStep}}
	case atPause(r):
		if len(s.PauseConditions) == 0 {
			goTo(step + 1)
		}
	case newest.ready < canaries(r):
	case step < steps:
		goTo(step + 1)
	default:
		s.StableRS, s.PromoteFull = hash, false
	}
}
