package admission

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/retry"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pinReferrers pins the Rollouts that take their template from this Deployment, and reports whether there are any.
// Once the change is stored it would be too late: Argo sees it as soon as the watcher does.
func (h *Hooks) pinReferrers(ctx context.Context, c change, ns *corev1.Namespace) (bool, error) {
	referrers, err := h.Inventory.Referrers(ctx, workload.KeyOf(c.next).ObjectKey())
	if err != nil || c.dryRun || c.old == nil {
		return len(referrers) > 0, err
	}
	digest := workload.Digest(c.next.Template())
	for _, r := range referrers {
		err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
			w, err := h.Inventory.LiveWorkload(ctx, workload.KeyOf(r))
			if w == nil || err != nil {
				return err
			}
			// Its tasks may be listed on the template that is to come.
			coming := &argo.Rollout{Rollout: argo.Wrap(w.Object()).Rollout, Referent: c.next.Object()}
			p, err := h.Inventory.Plan(ctx, coming, ns, h.DefaultMode)
			if err != nil {
				return err
			}
			if held, err := h.mayWait(ctx, w, digest, p); !held {
				return err
			}
			return hold.Mark(ctx, h.Client, w, hold.Marks{Status: string(v1alpha1.StateHeld), Hold: digest})
		})
		if err != nil {
			return true, err
		}
	}
	return len(referrers) > 0, nil
}
