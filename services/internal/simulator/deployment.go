package simulator

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func (c *controller) syncDeployment(ctx context.Context, d *appsv1.Deployment) bool {
	sets := c.replicaSets()
	// The real controller writes its status in every sync, so that may come before or after the next change.
	if c.dice.IntN(3) == 0 && c.writeDeploymentStatus(d, sets) {
		return true
	}
	return c.rollDeployment(ctx, d, sets) || c.writeDeploymentStatus(d, sets)
}

func (c *controller) rollDeployment(ctx context.Context, d *appsv1.Deployment, sets []replicaSet) bool {
	replicas := *d.Spec.Replicas
	resized := func(rs replicaSet) bool { return rs.Annotations[deploymentKeys.desired] != c.desired() }
	running := withPods(sets)
	// While it is paused, the controller also undoes any other change to the sum of the sizes.
	drifted := d.Spec.Paused && d.Spec.Strategy.RollingUpdate != nil && total(running).want != allowedSize(d)
	if len(running) > 1 && (drifted || slices.ContainsFunc(running, resized)) {
		return c.scaleInProportion(ctx, d, running)
	} else if d.Spec.Paused || slices.ContainsFunc(running, resized) {
		if at := indexOfTemplate(sets, &d.Spec.Template); at >= 0 && c.copyAnnotations(d, sets[at]) {
			return true
		}
		return c.scaleOnly(ctx, sets, replicas)
	}
	if d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return c.recreate(ctx, d, sets)
	}
	if c.turnTo(d, &d.Spec.Template, sets) {
		return true
	}
	b := newBudget(replicas, d.Spec.Strategy.RollingUpdate.MaxSurge, d.Spec.Strategy.RollingUpdate.MaxUnavailable)
	newest, old := sets[len(sets)-1], sets[:len(sets)-1]
	c.heldBack = false
	if grew := c.grow(ctx, newest, replicas, sets, b); grew || c.heldBack {
		// The controller takes it that the ReplicaSet grew, and leaves the old ones for its next sync.
		return grew
	}
	return slices.ContainsFunc(old, func(rs replicaSet) bool { return c.shrink(ctx, rs, 0, sets, b) })
}

// allowedSize is the replicas and their surge.
func allowedSize(d *appsv1.Deployment) int32 {
	allowed := *d.Spec.Replicas
	if rolling := d.Spec.Strategy.RollingUpdate; rolling != nil && allowed > 0 {
		allowed += newBudget(allowed, rolling.MaxSurge, rolling.MaxUnavailable).surge
	}
	return allowed
}

// scaleInProportion shares a change of replicas among the ReplicaSets of a rollout, whether their pods run or not.
func (c *controller) scaleInProportion(ctx context.Context, d *appsv1.Deployment, running []replicaSet) bool {
	allowed, before := allowedSize(d), total(running).want
	slices.SortStableFunc(running, func(a, b replicaSet) int { return cmp.Compare(a.want, b.want) })
	left := allowed
	for i, rs := range running {
		share := min(left, (2*rs.want*allowed+before)/(2*before))
		if i == len(running)-1 {
			share = left
		}
		left -= share
		c.resize(ctx, rs, share)
	}
	return true
}

func (c *controller) recreate(ctx context.Context, d *appsv1.Deployment, sets []replicaSet) bool {
	old := slices.DeleteFunc(slices.Clone(sets), func(rs replicaSet) bool {
		return meaning(&rs.Spec.Template) == meaning(&d.Spec.Template)
	})
	if slices.ContainsFunc(old, func(rs replicaSet) bool { return c.scale(ctx, rs, 0) }) {
		return true
	}
	if len(total(old).pods) > 0 {
		return false
	}
	return c.turnTo(d, &d.Spec.Template, sets) || c.scale(ctx, sets[len(sets)-1], *d.Spec.Replicas)
}

func (c *controller) writeDeploymentStatus(d *appsv1.Deployment, sets []replicaSet) bool {
	all := total(sets)
	status := appsv1.DeploymentStatus{ObservedGeneration: d.Generation, Replicas: all.have, AvailableReplicas: all.ready}
	if at := indexOfTemplate(sets, &d.Spec.Template); at >= 0 {
		status.UpdatedReplicas = sets[at].have
	}
	state := rolloutState{
		newest: meaning(&d.Spec.Template), updated: status.UpdatedReplicas, old: all.have - status.UpdatedReplicas,
		ready: all.ready,
	}
	var stored progressing
	for _, condition := range d.Status.Conditions {
		if condition.Type == appsv1.DeploymentProgressing {
			stored = progressing{condition.Reason, condition.Message, condition.LastUpdateTime}
		} else {
			status.Conditions = append(status.Conditions, condition)
		}
	}
	// A rollout that was complete has no deadline again until another template comes.
	wasComplete := c.progress.state.newest == state.newest && state.old == 0 && stored.reason == resting
	state.resting = d.Spec.Paused || wasComplete || state.old == 0 && all.ready == *d.Spec.Replicas
	now := c.nextProgressing(stored, state)
	if d.Spec.Paused {
		now.reason = paused
	}
	status.Conditions = slices.Insert(status.Conditions, 0, appsv1.DeploymentCondition{
		Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: now.reason, Message: now.message,
		LastUpdateTime: now.at,
	})
	if now.reason == deadlineExceeded {
		status.Conditions[0].Status = corev1.ConditionFalse
	}
	next := *d
	next.Status = status
	return c.api.writeStatus(d, &next)
}
