package admission

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/retry"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pinReferrers pins the workloads that take their template from this one, and reports whether there are any.
// Once the change is stored it would be too late: their controller sees it as soon as the watcher does.
func (h *Hooks) pinReferrers(ctx context.Context, c Change, ns *corev1.Namespace) (bool, error) {
	referrers, err := h.Inventory.Referrers(ctx, workload.KeyOf(c.Next))
	if err != nil || c.DryRun || c.Old == nil {
		return len(referrers) > 0, err
	}
	for _, referrer := range referrers {
		pin := func() error { return h.pinReferrer(ctx, workload.KeyOf(referrer), c.Next, ns) }
		if err := retry.RetryOnConflict(retry.DefaultRetry, pin); err != nil {
			return true, err
		}
	}
	return len(referrers) > 0, nil
}

func (h *Hooks) pinReferrer(
	ctx context.Context, key workload.Key, referent workload.Workload, ns *corev1.Namespace,
) error {
	w, err := h.Inventory.Workload(ctx, key, cache.Live)
	if w == nil || err != nil {
		return err
	}
	// Its tasks may be listed on the template that is to come.
	w.Resolve(referent.Object())
	p, err := h.Inventory.Plan(ctx, w, ns, cache.Cached)
	if err != nil {
		return err
	}
	view, err := h.Inventory.View(ctx, w)
	if err != nil {
		return err
	}
	if marks := hold.ForNewTemplate(view, p); marks.Hold != "" {
		marks.Orphans = hold.MarksOf(w.Object()).Orphans
		return h.Cluster.Mark(ctx, w, marks)
	}
	return nil
}
