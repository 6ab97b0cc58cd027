// Package apps reconciles one app at a time: it gathers a view, has the rules decide, stores the decisions, and
// publishes them. An app only reads its members' Releases, and they only read the app's, so each has one writer.
package apps

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
)

// reconcile is one session on an app that exists.
type reconcile struct {
	*store.Ledger
	gathered app.View
}

// view has the Releases as they are after the session's writes so far.
func (r *reconcile) view() app.View {
	v := r.gathered
	v.History = r.History
	return v
}

// Reconcile brings the Releases of the session's app up to date.
func Reconcile(ctx context.Context, s *store.Session) error {
	v, scope, err := gather(ctx, s, cache.Cached)
	if err != nil {
		return err
	}
	retireErr := s.RetireFormerOwners(ctx, v.UID(), func(ctx context.Context) (types.UID, error) {
		live, _, err := gather(ctx, s, cache.Live)
		return live.UID(), err
	})
	if v.App == nil {
		return retireErr
	}
	r := &reconcile{Ledger: s.Ledger(v.History), gathered: v}
	return errors.Join(retireErr, r.run(ctx, scope))
}

// gather returns a view with no App if there is none.
func gather(ctx context.Context, s *store.Session, f cache.Freshness) (v app.View, scope lifecycle.Scope, err error) {
	if scope, err = s.Scope(ctx, cache.Cached); err != nil {
		return v, scope, client.IgnoreNotFound(err)
	}
	// Most names that are queued are no app's, and finding members reads the whole namespace.
	if defined, err := s.Inventory.Plans.App(ctx, scope.Namespace, s.Key.Name, nil, f); defined == nil || err != nil {
		return v, scope, err
	}
	if plan.Enabled(scope.Namespace) {
		if err := s.Inventory.Source.Follow(ctx, s.Key.Namespace); err != nil {
			return v, scope, err
		}
	}
	if v.Workloads, err = s.Inventory.Plans.Members(ctx, s.Key); err != nil {
		return v, scope, err
	}
	if v.App, err = s.Inventory.Plans.App(ctx, scope.Namespace, s.Key.Name, v.Workloads, f); err != nil {
		return v, scope, err
	}
	histories, err := s.Inventory.Releases.Histories(ctx, s.Key)
	v.History, v.Predecessors = histories[v.UID()], release.PredecessorsOf(v.UID(), histories)
	return v, scope, err
}

func (r *reconcile) run(ctx context.Context, scope lifecycle.Scope) error {
	unmanaged, err := r.UnmanagedReason(ctx, &scope, !lifecycle.IsFirst(r.History))
	if err != nil {
		return err
	}
	if unmanaged != nil {
		return store.Retirer{Ledger: r.Ledger}.Unmanage(ctx, unmanaged)
	}
	catalog, err := r.Inventory.Plans.Catalog(ctx, scope.Namespace, cache.Cached)
	if err != nil {
		return err
	}
	r.gathered = r.gathered.PlanFrom(catalog, r.Inventory.Plans.DefaultMode)

	publisher := store.Publisher{Ledger: r.Ledger}
	d, err := r.currentRelease(ctx)
	if d == nil {
		r.KeepReports()
		return errors.Join(err, publisher.Publish(ctx))
	}
	// What was decided before a failure is still stored.
	decideErr := store.Decider{Ledger: r.Ledger}.Decide(ctx, d, r.facts(d))
	if err := r.Commit(ctx, d); err != nil {
		return errors.Join(err, publisher.Publish(ctx))
	}
	store.Announcer{Ledger: r.Ledger}.AnnounceWait()
	if d.Decided() {
		for _, member := range r.view().Waiting() {
			r.Enqueue(member)
		}
	}
	publishErr := publisher.Publish(ctx)
	return errors.Join(decideErr, publishErr, r.Prune(ctx, r.view().DependsOn))
}

// facts returns nil for a release that has ended.
func (r *reconcile) facts(d *store.Draft) *store.Facts {
	if d.Status.Ended != "" {
		return nil
	}
	v := r.view()
	observe := func(rel *v1alpha1.Release) *pb.Observation { return v.Observe(&rel.Status) }
	return &store.Facts{Plan: v.Plan, Observe: observe, Sources: v.Sources(&d.Status), AppliedAt: v.AppliedAt(&d.Status)}
}
