package hold

import (
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// NextMove returns how to steer a workload that has steps, for its current release.
func NextMove(v release.View) workload.Move {
	s, steps := &v.History.Head().Status, workload.StepsOf(v.Workload)
	// Argo applies a move to whichever revision it is rolling out, so that has to be this release's.
	if s.PodHash == "" || steps.Current != s.PodHash {
		return workload.Stay
	}
	pause, passed := decide.Promotable(s)
	switch {
	case s.Order == v1alpha1.OrderAbort && !steps.Aborted:
		return workload.Abort
	case s.Order == v1alpha1.OrderRetry && steps.Aborted:
		return workload.Retry
	case s.State == v1alpha1.StateDeploying && stableNeverRan(v):
		// The steps would wait for ever for the stable revision, which gets no pods.
		return workload.PromoteInFull
	case passed && steps.PausedAt == pause:
		return workload.Promote
	}
	return workload.Stay
}

// stableNeverRan is true if a first revision has not passed. Argo calls it stable all the same.
func stableNeverRan(v release.View) bool {
	stable := workload.StepsOf(v.Workload).Stable
	return stable != "" && !v.History.Admits(stable)
}
