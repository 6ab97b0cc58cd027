package admission

import (
	"context"
	"log/slog"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func (h *Hooks) status(_ context.Context, req admission.Request) (admission.Response, error) {
	c, err := decodeChange(req)
	if err != nil {
		return admission.Response{}, err
	}
	// They are half of the object, and edit would compare them for nothing.
	c.Next.Object().SetManagedFields(nil)
	return edit(c.Next.Object(), func() error {
		h.AdmitStatus(c.Old, c.Next)
		return nil
	})
}

// AdmitStatus adds Bookend's notice to a controller's own write, so that no deploy tool sees the status without it.
func (h *Hooks) AdmitStatus(old, next workload.Workload) {
	now := h.Clock.Now()
	next.Tell(hold.NoticeFor(old, now), now)
}

// withdrawFailure takes a failure out of the status just before the write that ends it is stored. That write cannot
// change the status, and Helm 4 or Flux would fail the new template if they looked before its controller does.
//
// The API server then meets a conflict, and applies the request again. It does so only for a patch, and both tools
// apply server-side.
func (h *Hooks) withdrawFailure(ctx context.Context, c Change) {
	applies := workload.AppliedBy(c.Next.Object(), c.FieldManager) != nil
	if c.Old == nil || c.DryRun || c.Repeated || !applies || !c.Old.FailureOutlivesTemplate() {
		return
	}
	now := h.Clock.Now()
	if err := h.Cluster.Tell(ctx, c.Old, hold.Expecting(c.Old, now), now); err != nil {
		slog.Debug("a failure stays in the status until its controller writes",
			"workload", workload.KeyOf(c.Old), "error", err)
	}
}
