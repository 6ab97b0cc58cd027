package hold

import (
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// NextMove returns how to steer a workload that has steps, for its current release.
func NextMove(v release.View) workload.Move {
	s, steps := &v.History.Head().Status, v.Workload.Steps()
	// A move names no revision, so it would act on whichever one is being rolled out.
	if s.PodHash == "" || steps.Current != s.PodHash {
		return workload.Stay
	}
	pause, passed := decide.Promotable(s)
	// Argo calls a first revision stable even if it failed its pre tasks. Steps would wait for its held pods for ever.
	stableNeverRan := steps.Stable != "" && !v.History.Admits(steps.Stable)
	switch {
	case s.Order == v1alpha1.OrderAbort && !steps.Aborted:
		return workload.Abort
	case s.Order == v1alpha1.OrderRetry && steps.Aborted:
		return workload.Retry
	case s.State == v1alpha1.StateDeploying && stableNeverRan && !steps.PromotingInFull:
		return workload.PromoteInFull
	case passed && steps.PausedAt == pause:
		return workload.Promote
	}
	return workload.Stay
}
