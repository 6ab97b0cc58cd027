package workloads

import (
	"context"
	"time"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// retellAfter is the least time between two writes of one notice. If the API server cannot reach the status webhook,
// the controller undoes each of them at once.
const retellAfter = 5 * time.Second

// tell mends a status that does not say what the marks do. Admission keeps it so in each write of the controller's,
// but a controller does not write for every change of the marks, and admission fails open.
func (r *reconcile) tell(ctx context.Context) error {
	w, now := r.cached.Workload, r.Clock.Now()
	var n workload.Notice
	if !r.Settings.ObserveOnly {
		n = hold.NoticeFor(w, now)
	}
	if n.Reason == workload.NoticeExpected {
		r.WakeAt(n.Since.Add(hold.ExpectedFor))
	}
	if now.Sub(r.memo.toldAt) >= retellAfter {
		r.memo.toldAt = time.Time{}
	}
	switch {
	case !w.Observed() || !hold.NeedsTelling(w, n, now):
		// A controller that has yet to see this generation is about to write the status itself.
		return nil
	case !r.memo.toldAt.IsZero() && r.memo.told == n.Reason:
		r.WakeAt(r.memo.toldAt.Add(retellAfter))
		return nil
	}
	err := r.Cluster.Tell(ctx, w, n, now)
	if err == nil {
		r.memo.told, r.memo.toldAt = n.Reason, now
	}
	return err
}
