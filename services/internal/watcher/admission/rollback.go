package admission

import (
	"context"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/merge"
)

// checkRollback refuses a request for a template that was rolled back. Otherwise it returns the workload's annotations.
// They keep the rollback's failure if the request leaves the template alone and either comes from no deploy tool, or is
// the failed manifest again. Any other request ends that failure, even a restart.
func (h Workloads) checkRollback(ctx context.Context, c Change) (_ hold.Annotations, refusal string, _ error) {
	request := rollback.Request{Old: c.Old, Next: c.Next, FieldManager: c.FieldManager, Typed: merge.Typed}
	current := c.currentAnnotations()
	if c.Old == nil || c.Own || workload.ReferenceOf(c.Old) != nil || workload.ReferenceOf(c.Next) != nil {
		return current, "", nil
	}
	if !c.newTemplate() && (current.RolledBack == "" || !request.ComesFromDeployer()) {
		return current, "", nil
	}
	v, err := h.releasingView(ctx, c.Old)
	if head := v.History.Head(); err == nil && (current.RolledBack != "" || head != nil && head.Status.Rollback) {
		// This replica's cache may have yet to show the rollback, and a tool that heals comes within a second of it.
		v.History, err = h.Inventory.Releases.LiveHistory(ctx, v.Workload)
	}
	if err != nil {
		return current, "", err
	}
	switch failed, err := h.repeatedRelease(ctx, v, request); {
	case err != nil:
		return current, "", err
	case failed != nil && request.ChangesTemplate():
		return current, rollback.Refusal(v.History, failed), nil
	case failed != nil && !c.newTemplate():
		// The failed manifest did nothing but remove a field, so applying it again changes nothing.
		return current, "", nil
	}
	return current.WithoutRollback(), "", nil
}

// releasingView returns the view of the workload that has the releases of this template. That is w itself, or the
// Rollout that refers to it.
func (h Workloads) releasingView(ctx context.Context, w workload.Workload) (release.View, error) {
	referrers, err := h.Inventory.Referrers(ctx, workload.KeyOf(w))
	if len(referrers) > 0 {
		var referrer workload.Workload
		referrer, err = h.Inventory.Workload(ctx, workload.KeyOf(referrers[0]), cache.Cached)
		if referrer != nil {
			workload.Resolve(referrer, w.Object())
			w = referrer
		}
	}
	if err != nil {
		return release.View{}, err
	}
	return h.Inventory.View(ctx, w)
}

// repeatedRelease returns the latest barred release that the request asks for, or nil.
func (h Workloads) repeatedRelease(ctx context.Context, v release.View, r rollback.Request) (*v1alpha1.Release, error) {
	for _, failed := range slices.Backward(rollback.Barred(v.History)) {
		if rollback.IsReleaseOf(failed, workload.Describe(r.Next.Template())) {
			return failed, nil
		}
		template, err := h.Inventory.Templates.Of(ctx, v, failed)
		if err != nil {
			return nil, err
		}
		if template == nil {
			continue
		}
		if repeats, err := r.Repeats(template); repeats || err != nil {
			return failed, err
		}
	}
	return nil, nil
}

// rollbackWarnings tells whoever brings a new template if it could not be rolled back.
func (h Workloads) rollbackWarnings(ctx context.Context, v release.View, p *plan.Plan) []string {
	good := rollback.Good(v.History)
	if !p.Rollback || good == nil || v.HasTemplateOf(good) || h.Inventory.Templates.HasCopy(ctx, good) {
		return nil
	}
	if _, found := v.Revisions.Find(good.Status.PodHash); found {
		return nil
	}
	return []string{"this template cannot be rolled back: the last good revision is gone; raise revisionHistoryLimit"}
}
