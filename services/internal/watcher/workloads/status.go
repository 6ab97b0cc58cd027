package workloads

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
	case r.isTimeToWake(n):
		// Any change of the workload makes its controller try again at once.
		n.Since = metav1.NewTime(now)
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

// wakeAfter is how long a controller may lag before it is woken.
const wakeAfter = 10 * time.Second

// isTimeToWake reports whether to wake a controller whose writes an outage may have refused. Each wait is twice as long
// as the one before, in case the controller lags for another reason.
func (r *reconcile) isTimeToWake(n workload.StatusOverride) bool {
	lag, now := &r.memo.lag, r.Clock.Now()
	if n.Reason == "" || n.Reason == workload.OverrideExpected || !hold.ControllerLags(r.view()) {
		*lag = backoff{}
		return false
	}
	if lag.since.IsZero() {
		*lag = backoff{since: now, wait: wakeAfter}
	}
	if r.WaitsUntil(lag.since.Add(lag.wait)) {
		return false
	}
	*lag = backoff{since: now, wait: 2 * lag.wait}
	return true
}

type backoff struct {
	since time.Time
	wait  time.Duration
}
