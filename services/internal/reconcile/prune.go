package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/inventory"
)

const keptReleases = 10

// prune deletes old Releases, and lets go of those that a person deleted, once nothing depends on them.
func (p *pass) prune(ctx context.Context) error {
	for i, rel := range p.history {
		unwanted := i < len(p.history)-keptReleases || rel.DeletionTimestamp != nil
		var err error
		switch {
		case unwanted && !p.needed(i):
			err = p.drop(ctx, rel)
		case rel.DeletionTimestamp == nil:
			// `bookend unhold --all` takes the finalizers off.
			err = p.setFinalizer(ctx, rel, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) needed(i int) bool {
	rel, later := p.history[i], p.history[i+1:]
	s := &rel.Status
	noneLater := func(is func(*v1alpha1.ReleaseStatus) bool) bool {
		return is(s) && !slices.ContainsFunc(later, func(r *v1alpha1.Release) bool { return is(&r.Status) })
	}
	return len(later) == 0 || len(p.unpublished(rel)) > 0 ||
		noneLater(func(s *v1alpha1.ReleaseStatus) bool { return s.PassedAt != nil }) ||
		noneLater(func(s *v1alpha1.ReleaseStatus) bool { return s.State == v1alpha1.StateSucceeded }) ||
		// Its Jobs would go with it.
		slices.ContainsFunc(later.Head().Status.Inherited, func(t v1alpha1.InheritedTask) bool { return t.ReleaseUID == rel.UID }) ||
		slices.ContainsFunc(p.pods, func(pod inventory.Pod) bool {
			return p.history[i:i+1].Admits(pod.Hash) && !later.Admits(pod.Hash)
		})
}

func (p *pass) drop(ctx context.Context, rel *v1alpha1.Release) error {
	if rel.DeletionTimestamp == nil {
		if err := p.Client.Delete(ctx, rel.DeepCopy(), client.Preconditions{UID: &rel.UID}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("delete Release %s: %w", rel.Name, err)
		}
	}
	next := rel.DeepCopy()
	if controllerutil.RemoveFinalizer(next, v1alpha1.Finalizer) {
		if err := p.Client.Patch(ctx, next, client.MergeFrom(rel)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("let go of Release %s: %w", rel.Name, err)
		}
	}
	p.Inventory.Forget(rel)
	delete(p.memo.published, rel.UID)
	return nil
}

func (p *pass) setFinalizer(ctx context.Context, rel *v1alpha1.Release, wanted bool) error {
	if controllerutil.ContainsFinalizer(rel, v1alpha1.Finalizer) == wanted {
		return nil
	}
	if rel.DeletionTimestamp != nil {
		return p.drop(ctx, rel)
	}
	next := rel.DeepCopy()
	if wanted {
		controllerutil.AddFinalizer(next, v1alpha1.Finalizer)
	} else {
		controllerutil.RemoveFinalizer(next, v1alpha1.Finalizer)
	}
	if err := p.Client.Patch(ctx, next, client.MergeFromWithOptions(rel, client.MergeFromWithOptimisticLock{})); err != nil {
		return errors.Join(fmt.Errorf("set the finalizer of Release %s: %w", rel.Name, err), p.catchUp(ctx, rel, err))
	}
	p.stored(next)
	return nil
}
