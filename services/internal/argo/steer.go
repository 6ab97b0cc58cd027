package argo

import (
	"context"
	"fmt"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/decide"
)

// Steer promotes, aborts or retries the Rollout as its release calls for. admitted says whether a hash's pods may run.
//
// None of Argo's switches names a revision. So the hash and the step are checked here, and the patch is made under the
// resourceVersion at which they were read.
func (r *Rollout) Steer(ctx context.Context, c client.Client, s *v1alpha1.ReleaseStatus, admitted func(hash string) bool) error {
	if !r.Observed() || s.PodHash == "" || r.Status.CurrentPodHash != s.PodHash {
		return nil
	}
	next := r.DeepCopy()
	phase, promotable := decide.Promotable(s)
	switch {
	case s.Order == v1alpha1.OrderAbort && !r.Status.Abort:
		next.Status.Abort = true
	case s.Order == v1alpha1.OrderRetry && r.Status.Abort:
		next.Status.Abort = false
	case s.State == v1alpha1.StateDeploying && r.Status.StableRS != "" && !admitted(r.Status.StableRS) && !r.Status.PromoteFull:
		// The first revision failed its pre tasks, yet Argo calls it stable. Steps would wait for its held pods for ever.
		next.Status.PromoteFull = true
	case promotable && r.pausedAt(phase):
		next.Status.PauseConditions = nil
	default:
		return nil
	}
	if err := c.Status().Patch(ctx, next, client.MergeFromWithOptions(r.Rollout, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("steer Rollout %s: %w", r.Name, err)
	}
	return nil
}

func (r *Rollout) pausedAt(phase v1alpha1.Phase) bool {
	s := &r.Status
	if len(s.PauseConditions) != 1 || s.Abort {
		return false
	}
	if step, canary := phase.Step(); canary {
		return s.PauseConditions[0].Reason == rollouts.PauseReasonCanaryPauseStep && s.CurrentStepIndex != nil && *s.CurrentStepIndex == step
	}
	return s.PauseConditions[0].Reason == rollouts.PauseReasonBlueGreenPause
}
