package admission

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/merge"
)

// upholdRollback gives c.Next the good template if it asks for one that was rolled back.
// It returns the mark that says so, which stays until the deploy tool asks for any other template.
func (h *Hooks) upholdRollback(ctx context.Context, c Change) (rolledBack string, _ Verdict, _ error) {
	request, have := rollback.Request{Old: c.Old, Next: c.Next, FieldManager: c.FieldManager}, c.currentMarks().RolledBack
	switch {
	case c.Old == nil || c.Own || c.Old.Reference() != nil || c.Next.Reference() != nil:
		return have, Verdict{}, nil
	case c.newTemplate():
	case c.Repeated:
		return hold.MarksOf(c.Next.Object()).RolledBack, Verdict{}, nil
	case have == "" || !request.ComesFromDeployer():
		return have, Verdict{}, nil
	}
	v, err := h.releasingView(ctx, c.Old)
	if err != nil {
		return "", Verdict{}, err
	}
	if have != "" {
		// This replica's cache may have yet to show the rollback, and a tool that heals comes within a second of it.
		if v.History, err = h.Inventory.LiveHistory(ctx, v.Workload); err != nil {
			return "", Verdict{}, err
		}
	}
	barred := rollback.Barred(v.History)
	if len(barred) == 0 {
		return "", Verdict{}, nil
	}
	if request.ServerSide() {
		if request.Atomic, err = merge.AtomicFields(c.Next.Template()); err != nil {
			return "", Verdict{}, fmt.Errorf("compare the template with those that were rolled back: %w", err)
		}
	}
	if !c.newTemplate() {
		failed, err := h.findBarred(ctx, v, barred, request.StillAsksFor)
		if failed == nil {
			return "", Verdict{}, err
		}
		return decide.RolledBackOf(failed).GetMessage(), Verdict{}, nil
	}
	failed := request.AsksFor(barred)
	if failed == nil {
		if failed, err = h.findBarred(ctx, v, barred, request.Repeats); failed == nil {
			return "", Verdict{}, err
		}
	}
	rolledBack = decide.RolledBackOf(failed).GetMessage()
	good, err := h.Inventory.GoodTemplate(ctx, v)
	if good == nil {
		refusal := "this template is barred, because its " + rolledBack + ". Deploy a new one"
		return "", Verdict{Refusal: text.Line(refusal)}, err
	}
	*c.Next.Template() = *good.DeepCopy()
	warning := fmt.Sprintf("this template was not applied, because its %s. To try it again, use `bookend retry %s`",
		rolledBack, workload.KeyOf(v.Workload))
	return rolledBack, Verdict{Warnings: []string{text.Line(warning)}}, nil
}

// releasingView returns the view of the workload whose releases are of this one's template: itself, or its referrer.
func (h *Hooks) releasingView(ctx context.Context, w workload.Workload) (release.View, error) {
	referrers, err := h.Inventory.Referrers(ctx, workload.KeyOf(w))
	if len(referrers) > 0 {
		var referrer workload.Workload
		if referrer, err = h.Inventory.Workload(ctx, workload.KeyOf(referrers[0]), cache.Cached); referrer != nil {
			referrer.Resolve(w.Object())
			w = referrer
		}
	}
	if err != nil {
		return release.View{}, err
	}
	return h.Inventory.View(ctx, w)
}

// findBarred returns the latest rolled-back release whose template matches, or nil.
func (h *Hooks) findBarred(
	ctx context.Context, v release.View, barred release.History, matches func(*corev1.PodTemplateSpec) bool,
) (*v1alpha1.Release, error) {
	for _, failed := range slices.Backward(barred) {
		template, err := h.Inventory.TemplateOf(ctx, v, failed)
		if err != nil {
			return nil, err
		}
		if template != nil && matches(template) {
			return failed, nil
		}
	}
	return nil, nil
}

// keepOutgoingTemplate copies the good template as a write replaces it. With no hold, a controller may prune its
// revision before the watcher has seen the change.
func (h *Hooks) keepOutgoingTemplate(ctx context.Context, c Change, v release.View, p *plan.Plan) {
	good := rollback.Good(v.History)
	if !p.Rollback || good == nil || c.Old == nil || c.DryRun || h.Inventory.HasCopy(ctx, good) {
		return
	}
	if outgoing := c.Old.Template(); rollback.IsTemplateOf(good, outgoing) {
		// If this fails, the watcher tries again, and the release warns if that is too late.
		_ = h.Cluster.KeepTemplate(ctx, rollback.Copy(good, outgoing))
	}
}

// rollbackWarnings tells whoever brings a new template if it could not be rolled back.
func (h *Hooks) rollbackWarnings(ctx context.Context, v release.View, p *plan.Plan) []string {
	good := rollback.Good(v.History)
	if !p.Rollback || good == nil || v.HasTemplateOf(good) || h.Inventory.HasCopy(ctx, good) {
		return nil
	}
	if _, found := v.Revisions.Find(good.Status.PodHash); found {
		return nil
	}
	return []string{"this template cannot be rolled back: the last good revision is gone; raise revisionHistoryLimit"}
}
