package admission

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func (h Workloads) status(_ context.Context, req admission.Request) (admission.Response, error) {
	c, err := decodeChange(req)
	if err != nil {
		return admission.Response{}, err
	}
	// managedFields are half of the object, and edit would compare them for nothing.
	c.Next.Object().SetManagedFields(nil)
	return edit(c.Next.Object(), func() error {
		h.AdmitStatus(c.Old, c.Next)
		return nil
	})
}

// AdmitStatus adds Bookend's override to a controller's own write, so that no deploy tool sees the status without it.
func (h Workloads) AdmitStatus(old, next workload.Workload) {
	now := h.Clock.Now()
	next.OverrideStatus(hold.OverrideFor(old, now), now)
}
