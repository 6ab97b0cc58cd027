package workloads

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
)

// templateOf returns nil if the release or its template is gone.
func templateOf(
	ctx context.Context, s *store.Session, v release.View, rel *v1alpha1.Release,
) (*corev1.PodTemplateSpec, error) {
	if rel == nil {
		return nil, nil
	}
	return s.Inventory.Templates.Of(ctx, v, rel)
}

// keepTemplates copies the templates that a rollback of the current release would need.
func (r *reconcile) keepTemplates(ctx context.Context, v release.View) (err error) {
	for _, rel := range rollback.ToKeep(v.History) {
		if !v.Current() || r.Inventory.Templates.HasCopy(ctx, rel) {
			continue
		}
		template := v.Workload.Template()
		if rel != v.History.Head() {
			if template, err = r.Inventory.Templates.Of(ctx, v, rel); err != nil {
				return err
			}
		}
		if !rollback.IsTemplateOf(rel, template) {
			continue
		}
		if err := r.Cluster.KeepTemplate(ctx, rollback.Copy(rel, template)); err != nil {
			return fmt.Errorf("keep the template of release %s: %w", rel.Name, err)
		}
	}
	return nil
}

// setTemplate carries out a rollback, its undoing, or the dismissal of its failure.
func (r *reconcile) setTemplate(ctx context.Context, v release.View) (err error) {
	next := hold.NewTemplate{PodTemplateSpec: v.Workload.Template()}
	switch s := &v.History.Head().Status; s.Order {
	case v1alpha1.OrderRevert:
		next.PodTemplateSpec, err = templateOf(ctx, r.Session, v, rollback.Good(v.History))
		next = hold.RollbackTo(next.PodTemplateSpec, v.History, r.plan)
	case v1alpha1.OrderRestore:
		next.PodTemplateSpec, err = templateOf(ctx, r.Session, v, v.History.Named(s.RolledBack.Release))
	}
	if err != nil {
		return err
	}
	if next.PodTemplateSpec == nil {
		store.Announcer{Ledger: r.Ledger}.Warn("RollbackImpossible", "the template to return to is gone")
		return nil
	}
	live, err := r.liveIfUnchanged(ctx)
	if live == nil {
		return err
	}
	return r.Cluster.SetTemplate(ctx, live, next)
}
