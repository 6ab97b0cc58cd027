package admission

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// prepareTimeout is below the webhook's own timeout, after which the request would go through with no pin.
const prepareTimeout = 7 * time.Second

// pinRetries last until the request's deadline, because Argo can write a Rollout many times in a row.
var pinRetries = wait.Backoff{Steps: 200, Duration: 10 * time.Millisecond, Jitter: 1}

// Preparer makes the only two writes of admission. Each has to be stored before the request is, so the watcher cannot
// make it afterwards. It is a validating webhook, which the API server calls only once every mutating webhook, the
// schema and every ValidatingAdmissionPolicy have accepted the request. If another validating webhook then refuses the
// request, the watcher undoes both writes within ten seconds.
type Preparer struct {
	Inventory *cache.Inventory
	Cluster   store.Cluster
	Clock     clock.PassiveClock
}

func (h Preparer) prepare(ctx context.Context, req admission.Request) (admission.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, prepareTimeout)
	defer cancel()
	c, err := decodeChange(req)
	if err != nil || c.DryRun {
		return admission.Allowed(""), err
	}
	if err := h.Prepare(ctx, c); err != nil {
		// With no pin, Argo would remove pods that serve.
		return admission.Denied("cannot hold the Rollout that uses this template: " + err.Error()), nil
	}
	return admission.Allowed(""), nil
}

// Prepare takes an update that is about to be stored.
func (h Preparer) Prepare(ctx context.Context, c Change) error {
	h.withdrawFailure(ctx, c)
	referrers, err := h.Inventory.Referrers(ctx, workload.KeyOf(c.Next))
	if len(referrers) == 0 || !c.newTemplate() {
		return err
	}
	for _, referrer := range referrers {
		pin := func() error { return h.pinReferrer(ctx, workload.KeyOf(referrer), c.Next) }
		if err := retry.RetryOnConflict(pinRetries, pin); err != nil {
			return err
		}
	}
	return nil
}

// pinReferrer pins a Rollout that takes its template from the workload. Argo would otherwise remove old pods as soon as
// the new template is stored.
func (h Preparer) pinReferrer(ctx context.Context, key workload.Key, referent workload.Workload) error {
	w, err := h.Inventory.Workload(ctx, key, cache.Live)
	if w == nil || err != nil {
		return err
	}
	ns, err := h.Inventory.Namespace(ctx, key.Namespace, cache.Cached)
	if err != nil {
		return err
	}
	// Its tasks may be listed on the template that is to come.
	workload.Resolve(w, referent.Object())
	p, planErr := h.Inventory.Plans.Of(ctx, w, ns, cache.Cached)
	view, err := h.Inventory.View(ctx, w)
	if err := errors.Join(planErr, err); err != nil {
		return err
	}
	if annotations := hold.ForNewTemplate(view, p); annotations.Hold != "" {
		annotations.Orphans = hold.AnnotationsOf(w.Object()).Orphans
		return h.Cluster.Annotate(ctx, w, annotations)
	}
	return nil
}

// withdrawFailure takes a failure out of the status, because the request that ends it cannot change the status itself.
// Helm 4 or Flux would otherwise fail the new template, if they looked before its controller has written again.
//
// This write changes the object under the request that is being admitted, so the API server finds a conflict and starts
// that request again. It does so only for a patch, which is why this is limited to server-side applies.
func (h Preparer) withdrawFailure(ctx context.Context, c Change) {
	shown := c.Old.StatusOverride()
	ends := shown.Reason == workload.OverrideFailed && !hold.AnnotationsOf(c.Next.Object()).ShowFailure()
	if !ends || !shown.HidesGeneration || workload.AppliedBy(c.Next.Object(), c.FieldManager) == nil {
		return
	}
	now := h.Clock.Now()
	if err := h.Cluster.OverrideStatus(ctx, c.Old, hold.Expecting(c.Old, now), now); err != nil {
		slog.Debug("a failure stays in the status until its controller writes", "workload", workload.KeyOf(c.Old),
			"error", err)
	}
}
