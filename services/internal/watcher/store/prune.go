package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Prune deletes the Releases that have expired, but for those that are still in use.
func (l *Ledger) Prune(ctx context.Context, inUse func(*v1alpha1.Release) bool) error {
	expired := l.History.Expired(func(rel *v1alpha1.Release) bool { return l.hasUnpublished(rel) || inUse(rel) })
	for _, rel := range expired {
		if err := l.Drop(ctx, rel); err != nil {
			return err
		}
	}
	for _, rel := range l.History {
		// `bookend unhold --all` takes the finalizers off.
		if rel.DeletionTimestamp == nil {
			if err := l.setFinalizer(ctx, rel, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// Drop deletes a Release.
func (l *Ledger) Drop(ctx context.Context, rel *v1alpha1.Release) error {
	if err := l.Cluster.DeleteRelease(ctx, rel); err != nil {
		return fmt.Errorf("delete Release %s: %w", rel.Name, err)
	}
	l.Inventory.Releases.Forget(rel)
	delete(l.memo.published, rel.UID)
	// A caller may be ranging over the history.
	l.History = slices.DeleteFunc(slices.Clone(l.History), func(r *v1alpha1.Release) bool { return r.UID == rel.UID })
	return nil
}

func (l *Ledger) setFinalizer(ctx context.Context, rel *v1alpha1.Release, wanted bool) error {
	if slices.Contains(rel.Finalizers, v1alpha1.Finalizer) == wanted {
		return nil
	}
	if rel.DeletionTimestamp != nil {
		return l.Drop(ctx, rel)
	}
	next := rel.DeepCopy()
	return l.afterWrite(ctx, "set the finalizer of", next, l.Cluster.SetFinalizer(ctx, next, wanted))
}
