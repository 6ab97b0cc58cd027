package workloads

import (
	"context"
	"time"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// rewriteAfter is the least time between two writes of one override. If the API server cannot reach the status webhook,
// the controller undoes each of them at once.
const rewriteAfter = 5 * time.Second

// overrideStatus corrects a status that does not agree with the annotations. Admission does that in each write of the
// controller's, but the controller does not write after every change of the annotations, and admission fails open.
func (r *reconcile) overrideStatus(ctx context.Context) error {
	w, now := r.cached.Workload, r.Clock.Now()
	var n workload.StatusOverride
	if !r.Settings.ObserveOnly {
		n = hold.OverrideFor(w, now)
	}
	if n.Reason == workload.OverrideExpected {
		r.WakeAt(n.Since.Add(hold.ExpectedFor))
	}
	if now.Sub(r.memo.overrideAt) >= rewriteAfter {
		r.memo.overrideAt = time.Time{}
	}
	switch {
	case !w.Observed() || !hold.NeedsOverride(w, n, now):
		// A controller that has yet to see this generation is about to write the status itself.
		return nil
	case !r.memo.overrideAt.IsZero() && r.memo.override == n.Reason:
		r.WakeAt(r.memo.overrideAt.Add(rewriteAfter))
		return nil
	}
	err := r.Cluster.OverrideStatus(ctx, w, n, now)
	if err == nil {
		r.memo.override, r.memo.overrideAt = n.Reason, now
	}
	return err
}
