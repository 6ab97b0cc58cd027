package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

// Unmanage ends the release of a workload or an app that Bookend no longer manages. Its Releases stay, without their
// finalizers, so that its events are numbered on from there if it is managed again.
func (l Retirer) Unmanage(ctx context.Context, why lifecycle.UnmanagedReason) error {
	l.memo.wait = shownWait{}
	done, err := l.end(ctx, why)
	if !done {
		return err
	}
	errs := []error{err}
	for _, rel := range l.History {
		errs = append(errs, l.setFinalizer(ctx, rel, false))
	}
	return errors.Join(errs...)
}

// RetireFormerOwners ends the releases of every workload or app that had the key's name and is gone.
// owner is empty if the cache has none now. liveOwner asks the API server, because the cache may be behind.
func (s *Session) RetireFormerOwners(
	ctx context.Context, owner types.UID, liveOwner func(context.Context) (types.UID, error),
) error {
	histories, err := s.Inventory.Releases.Histories(ctx, s.Key)
	if err != nil {
		return err
	}
	if owner == "" {
		s.memo.forgetOwner(len(histories) > 0)
	}
	var errs []error
	for _, uid := range slices.Sorted(maps.Keys(histories)) {
		if uid != owner {
			errs = append(errs, Retirer{s.Ledger(histories[uid])}.retire(ctx, owner != "", liveOwner))
		}
	}
	return errors.Join(errs...)
}

// forgetOwner drops what was remembered of a deleted workload, except what its remaining Releases need.
func (m *memo) forgetOwner(releasesLeft bool) {
	m.deferred, m.wait = nil, shownWait{}
	if !releasesLeft {
		*m = memo{}
	}
}

// retire publishes the end of a workload or an app, and then lets its Releases go.
func (l Retirer) retire(
	ctx context.Context, hasSuccessor bool, liveOwner func(context.Context) (types.UID, error),
) error {
	if l.isBeingParked() {
		return nil
	}
	if head := l.History.Head(); head.Status.Ended != decide.EndDeleted {
		if uid, err := liveOwner(ctx); err != nil || uid == head.Spec.Workload.UID {
			return err
		}
	}
	ns, err := l.Inventory.Namespace(ctx, l.Key.Namespace, cache.Cached)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	done, err := l.end(ctx,
		lifecycle.Deletion{HasSuccessor: hasSuccessor, Namespace: ns, Now: l.Clock.Now()}.UnmanagedReason)
	if !done {
		l.WaitsUntil(lifecycle.GraceEnds(l.History.Head()))
		if parked, parkErr := l.parkIfDue(ctx, ns); !parked {
			return errors.Join(err, parkErr)
		}
	}
	// The latest release goes last, or the one before it would take its place and end a second time.
	for _, rel := range l.History {
		if dropErr := l.Drop(ctx, rel); dropErr != nil {
			return errors.Join(err, dropErr)
		}
	}
	return err
}

// end reports whether nothing is left to wait for or to publish.
func (l Retirer) end(ctx context.Context, why lifecycle.UnmanagedReason) (done bool, err error) {
	if head := l.History.Head(); head != nil && !release.Begun(head) {
		if err := l.Drop(ctx, head); err != nil {
			return false, err
		}
	}
	if len(l.History) == 0 {
		return true, nil
	}
	d := l.Draft()
	for _, fact := range why(d.Release) {
		d.Apply(fact)
	}
	if err := errors.Join(Decider(l).Decide(ctx, d, nil), l.Commit(ctx, d)); err != nil {
		return false, err
	}
	err = Publisher(l).Publish(ctx)
	return l.allPublished() && decide.Idle(l.History.Head()), err
}
