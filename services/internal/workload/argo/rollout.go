package argo

import (
	"fmt"
	"strconv"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

type rollout struct {
	*rollouts.Rollout
	// referent is the object that workloadRef names, once it is resolved.
	referent workload.Object
}

var (
	_ workload.Referrer        = (*rollout)(nil)
	_ workload.ReplicaSetOwner = (*rollout)(nil)
	_ workload.Progressive     = (*rollout)(nil)
)

func (r *rollout) Copy() workload.Workload {
	copied := &rollout{Rollout: r.DeepCopy()}
	if r.referent != nil {
		copied.referent, _ = r.referent.DeepCopyObject().(workload.Object)
	}
	return copied
}

func (r *rollout) Object() workload.Object { return r.Rollout }

func (r *rollout) Kind() string { return KindRollout }

func (r *rollout) Selector() *metav1.LabelSelector { return r.Spec.Selector }
func (r *rollout) Replicas() int32                 { return ptr.Deref(r.Spec.Replicas, 1) }

func (r *rollout) Paused() bool { return r.Spec.Paused }

// Observed is stricter than Argo's own helper, which takes an empty value as observed and overlooks workloadRef.
func (r *rollout) Observed() bool {
	if r.Status.ObservedGeneration != strconv.FormatInt(r.Generation, 10) {
		return false
	}
	return r.Spec.WorkloadRef == nil ||
		r.referent != nil && r.Status.WorkloadObservedGeneration == strconv.FormatInt(r.referent.GetGeneration(), 10)
}

// ReportedHash checks Argo's word, which is a guess before the ReplicaSet exists and stale while the spec is invalid.
// It is also stale just after Argo has made a ReplicaSet, but the Rollout has that one's number by then.
func (r *rollout) ReportedHash(revisions workload.Revisions) string {
	latest := revisions.Latest()
	upToDate := r.Observed() && r.condition(rollouts.InvalidSpec) == nil
	isLatest := latest.Hash == r.Status.CurrentPodHash &&
		latest.Number == workload.RevisionNumber(r.Rollout, revisionAnnotation)
	if !upToDate || !isLatest {
		return ""
	}
	return latest.Hash
}

func (r *rollout) condition(t rollouts.RolloutConditionType) *rollouts.RolloutCondition {
	for i := range r.Status.Conditions {
		if r.Status.Conditions[i].Type == t {
			return &r.Status.Conditions[i]
		}
	}
	return nil
}

func (r *rollout) progressDeadline() time.Duration {
	return time.Duration(ptr.Deref(r.Spec.ProgressDeadlineSeconds, 600)) * time.Second
}

// CheckPause accepts only pauses that wait for a promotion, since Argo would leave any other with the tasks unfinished.
func (r *rollout) CheckPause(phase v1alpha1.Phase) error {
	key, strategy := v1alpha1.Prefix+string(phase), r.Spec.Strategy
	index, atStep := phase.Step()
	switch {
	case !atStep && strategy.BlueGreen == nil:
		return fmt.Errorf("%s needs the blueGreen strategy", key)
	case !atStep &&
		(ptr.Deref(strategy.BlueGreen.AutoPromotionEnabled, true) || strategy.BlueGreen.AutoPromotionSeconds > 0):
		return fmt.Errorf("%s needs autoPromotionEnabled: false and no autoPromotionSeconds, "+
			"or Argo switches without waiting", key)
	case !atStep:
		return nil
	case strategy.Canary == nil:
		return fmt.Errorf("%s needs the canary strategy", key)
	}
	switch steps := userSteps(strategy.Canary); {
	case int(index) >= len(steps) || steps[index].Pause == nil:
		return fmt.Errorf("%s: step %d is not a pause (steps count from 0)", key, index)
	case steps[index].Pause.Duration != nil:
		return fmt.Errorf("%s: step %d is a timed pause, which Argo ends without waiting for the tasks; use `pause: {}`",
			key, index)
	}
	return nil
}

func (r *rollout) SizeAnnotations() map[string]string {
	return map[string]string{"rollout.argoproj.io/desired-replicas": strconv.Itoa(int(r.Replicas()))}
}
