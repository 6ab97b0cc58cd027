// Package workloads reconciles one workload at a time: it gathers a view, has the rules decide, stores the decisions,
// carries them out, and publishes them.
package workloads

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

var errNotWatched = errors.New("its kind is not watched yet")

// Reconciler is shared by every workload.
type Reconciler struct {
	// Watched knows since when each namespace has been enabled.
	Watched Watched

	memos store.Memos[memo]
}

// memo saves repeated writes to one workload and its pods.
type memo struct {
	// patched is the resourceVersion of the workload that the last patch replaced.
	patched string
	// staleSince is since when the workload's status annotation has been behind.
	staleSince time.Time
	// pinnedAheadSince is when a pin was first seen for a template that has not come.
	pinnedAheadSince time.Time
	// handled are the pods that were ungated or deleted, while the cache still shows them.
	handled map[types.UID]bool
	// override is the override that was last written into the status, at overrideAt.
	override   workload.OverrideReason
	overrideAt time.Time
	// lag is the wait before a controller that lags is woken, and pinAskedAt when a missing pin was last asked for.
	lag        backoff
	pinAskedAt time.Time
}

func (m *memo) isEmpty() bool {
	return m.patched == "" && len(m.handled) == 0 &&
		cmp.Or(m.staleSince, m.pinnedAheadSince, m.overrideAt, m.lag.since, m.pinAskedAt).IsZero()
}

// reconcile is one session on a workload that exists.
type reconcile struct {
	*store.Ledger
	gathered
	memo    *memo
	watched *Watched
}

// view has the Releases as they are after the session's writes so far.
func (r *reconcile) view() release.View {
	v := r.cached
	v.History = r.History
	return v
}

// Reconcile brings the session's workload and its Releases up to date.
func (r *Reconciler) Reconcile(ctx context.Context, s *store.Session) error {
	// The namespace may no longer be enabled, and still have marks to take off.
	if err := s.Inventory.Source.Follow(ctx, s.Key.Namespace); err != nil {
		return err
	}
	m := r.memos.Take(s.Key)
	w, known, err := readWorkload(ctx, s)
	if !known {
		return cmp.Or(err, errNotWatched)
	}
	var uid types.UID
	if w != nil {
		uid = w.Object().GetUID()
	}
	retireErr := s.RetireFormerOwners(ctx, uid, func(ctx context.Context) (types.UID, error) { return liveUID(ctx, s) })
	if w == nil {
		return retireErr
	}
	if m.patched != w.Object().GetResourceVersion() {
		m.patched = ""
	}
	g, err := gather(ctx, s, w)
	if err == nil && !g.deleted {
		err = (&reconcile{Ledger: s.Ledger(g.cached.History), gathered: g, memo: m, watched: &r.Watched}).run(ctx)
	}
	r.memos.Keep(s.Key, m, m.isEmpty())
	return errors.Join(retireErr, err)
}

func (r *reconcile) run(ctx context.Context) error {
	if r.unmanaged != nil {
		return errors.Join(store.Retirer{Ledger: r.Ledger}.Unmanage(ctx, r.unmanaged), r.liftHold(ctx))
	}
	publisher := store.Publisher{Ledger: r.Ledger}
	d, err := r.currentRelease(ctx)
	if d == nil {
		r.KeepReports()
		return errors.Join(err, r.showRefusal(ctx, err), publisher.Publish(ctx))
	}
	// What was decided before a failure is still stored.
	decideErr := store.Decider{Ledger: r.Ledger}.Decide(ctx, d, r.facts())
	if err := r.CommitOrDefer(ctx, d); err != nil {
		return errors.Join(err, publisher.Publish(ctx))
	}
	store.Announcer{Ledger: r.Ledger}.AnnounceWait()
	carryOutErr := r.carryOut(ctx)
	publishErr := publisher.Publish(ctx)
	return errors.Join(decideErr, carryOutErr, publishErr, r.Prune(ctx, r.inUse))
}

// inUse reports whether an old Release still lets a pod run, or bars a template.
func (r *reconcile) inUse(rel *v1alpha1.Release) bool {
	return r.view().PodsDependOn(rel) || slices.Contains(rollback.Barred(r.History), rel)
}

// facts returns nil if the latest release is not of the workload's template.
func (r *reconcile) facts() *store.Facts {
	v := r.view()
	if !v.Current() {
		return nil
	}
	observe := func(rel *v1alpha1.Release) *pb.Observation {
		o := lifecycle.Observe(v, &rel.Status, r.Clock.Now())
		o.App, o.GoodTemplateGone = r.gate.For(rel, r.Clock.Now()), r.goodTemplateGone
		r.WaitsUntil(r.gate.GraceEnds(rel))
		return o
	}
	return &store.Facts{Plan: r.plan, Observe: observe, Sources: plan.Own(v.Workload)}
}
