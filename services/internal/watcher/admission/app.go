package admission

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// apps admits Apps.
type apps struct{ Inventory *cache.Inventory }

// app refuses settings that cannot be read, and warns of the workloads that its selector takes in.
func (h apps) app(ctx context.Context, req admission.Request) (admission.Response, error) {
	next := &v1alpha1.App{}
	if err := tolerant.Unmarshal(req.Object.Raw, next); err != nil {
		return unreadable(err), nil
	}
	if err := app.From(next).Settings.Err; err != nil && next.DeletionTimestamp == nil {
		return admission.Denied(err.Error()), nil
	}
	var before *v1alpha1.App
	if len(req.OldObject.Raw) > 0 {
		before = &v1alpha1.App{}
		// A field that cannot be read is left out.
		_ = tolerant.Unmarshal(req.OldObject.Raw, before)
	}
	next.Namespace = req.Namespace
	warnings, warningsErr := h.Inventory.Plans.AppWarnings(ctx, next)
	workloads, err := h.Inventory.Workloads(ctx, req.Namespace)
	warnings = append(warnings, app.LateWarnings(next, before, workloads)...)
	return admission.Allowed("").WithWarnings(warnings...), errors.Join(warningsErr, err)
}
