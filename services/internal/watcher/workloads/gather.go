package workloads

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/diagnose"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// gathered is all that the rules need to know of a workload.
type gathered struct {
	cached release.View
	scope  lifecycle.Scope
	// referred is set if another workload uses the template, in a namespace that is managed by Bookend.
	referred bool
	// unmanaged is set if the workload is not managed by Bookend. The fields after it are then left out.
	unmanaged lifecycle.UnmanagedReason
	// plan is nil for a workload that is at rest.
	plan *plan.Plan
	gate app.Gate
	// owingApp is the release of the workload's app, while that has post tasks to pass for the workload.
	owingApp *v1alpha1.Release
	// goodTemplateGone is set if a rollback is ordered, and there is nothing to return to.
	goodTemplateGone bool
	// deleted is set if the workload was found to be gone, although the cache still has it.
	deleted bool
}

// readWorkload returns nil for a workload that is gone or going. known is false if there is no telling.
func readWorkload(ctx context.Context, s *store.Session) (w workload.Workload, known bool, err error) {
	if !s.Inventory.Source.Watches(kinds.Named(s.Key.Kind)) {
		w, err = s.Inventory.Workload(ctx, s.Key, cache.Live)
		return nil, w == nil && err == nil, err
	}
	w, err = s.Inventory.Workload(ctx, s.Key, cache.Cached)
	if w != nil && w.Object().GetDeletionTimestamp() != nil {
		w = nil
	}
	return w, err == nil, err
}

// liveUID returns that of the workload that has the name now, or nothing.
func liveUID(ctx context.Context, s *store.Session) (types.UID, error) {
	live, err := s.Inventory.Workload(ctx, s.Key, cache.Live)
	if err != nil || live == nil || live.Object().GetDeletionTimestamp() != nil {
		return "", err
	}
	return live.Object().GetUID(), nil
}

func gather(ctx context.Context, s *store.Session, w workload.Workload) (g gathered, err error) {
	if g.cached, err = s.Inventory.View(ctx, w); err != nil {
		return g, err
	}
	if g.cached.Pods, err = s.Inventory.Pods.Of(ctx, g.cached); err != nil {
		return g, err
	}
	if g.scope, err = s.Scope(ctx, cache.Cached); err != nil {
		return g, err
	}
	g.unmanaged, err = g.findUnmanagedReason(ctx, s)
	if g.unmanaged != nil || err != nil {
		return g, err
	}
	if head := g.cached.History.Head(); head != nil && head.Status.LiveAt == nil {
		g.cached.Warnings, err = s.Inventory.Pods.Warnings(ctx, g.cached)
	}
	g.owingApp = findOwingApp(ctx, s, g.cached.History.Head())
	if err != nil || g.owingApp == nil && lifecycle.AtRest(g.cached, s.Clock.Now()) {
		return g, err
	}
	if g.plan, err = s.Inventory.Plans.Of(ctx, w, g.scope.Namespace, cache.Cached); err != nil {
		return g, err
	}
	if g.gate, err = g.findGate(ctx, s); err != nil {
		return g, err
	}
	if diagnose.Danger(g.cached) != "" {
		// A workload that is deleted loses its revisions, and the cache may show that first.
		uid, err := liveUID(ctx, s)
		if err != nil {
			return g, err
		}
		g.deleted = uid != w.Object().GetUID()
	}
	return g, g.addNeedsOfRelease(ctx, s)
}

// findOwingApp also returns a release that was superseded just now, since the next one takes its members over.
func findOwingApp(ctx context.Context, s *store.Session, head *v1alpha1.Release) *v1alpha1.Release {
	if head == nil || head.Status.App == "" {
		return nil
	}
	// An error here is a cache that is starting or closing.
	histories, _ := s.Inventory.Releases.Histories(ctx,
		workload.Key{Namespace: s.Key.Namespace, Kind: workload.KindApp, Name: head.Status.App})
	for _, history := range histories {
		if latest := history.LatestBegun(); app.Owes(latest, head) {
			return latest
		}
	}
	return nil
}

// addNeedsOfRelease reads what matters only at some stage of a release.
func (g *gathered) addNeedsOfRelease(ctx context.Context, s *store.Session) (err error) {
	if g.cached.Leaving, err = s.Inventory.Pods.Leaving(ctx, g.cached); err != nil {
		return err
	}
	if head := g.cached.History.Head(); hold.Stopped(g.cached) && head.Status.Outage != v1alpha1.OutageStopped {
		// The cache may have yet to show a pod, and a mid task must not start beside it.
		if g.cached.Leaving, err = s.Inventory.Pods.FromAPIServer(ctx, g.cached.Workload); err != nil {
			return err
		}
	}
	switch head, next := g.cached.History.Head(), lifecycle.Next(g.cached); {
	case next == lifecycle.Start || next == lifecycle.Begin:
		g.cached.LastPassed, err = templateOf(ctx, s, g.cached, g.cached.History.LastPassed())
	case g.cached.Current() && head.Status.Order == v1alpha1.OrderRevert:
		var good *corev1.PodTemplateSpec
		good, err = templateOf(ctx, s, g.cached, rollback.Good(g.cached.History))
		g.goodTemplateGone = good == nil
	}
	return err
}

func (g *gathered) findUnmanagedReason(ctx context.Context, s *store.Session) (lifecycle.UnmanagedReason, error) {
	if unmanaged, err := s.UnmanagedReason(ctx, &g.scope, lifecycle.WasManaged(g.cached)); unmanaged != nil || err != nil {
		return unmanaged, err
	}
	referrers, err := s.Inventory.Referrers(ctx, s.Key)
	if len(referrers) == 0 {
		return nil, err
	}
	g.referred, err = s.Inventory.Plans.ExemptAsReferent(ctx, g.cached.Workload)
	if !g.referred {
		return nil, err
	}
	return lifecycle.UnmanagedAsReferent(g.cached, referrers[0]), nil
}

func (g *gathered) findGate(ctx context.Context, s *store.Session) (gate app.Gate, err error) {
	if former := app.FormerApp(g.cached, g.plan); former != "" {
		defined, err := s.Inventory.Plans.App(ctx, g.scope.Namespace, former, nil, cache.Cached)
		if defined == nil {
			g.plan.App, g.plan.Selected = former, true
		}
		return gate, err
	}
	if g.plan.App == "" {
		return gate, nil
	}
	key := workload.Key{Namespace: s.Key.Namespace, Kind: workload.KindApp, Name: g.plan.App}
	gate.Member, gate.Grace = s.Inventory.Plans.MemberOf(ctx, g.cached.Workload), g.plan.Settings.AppGrace
	gate.App, err = s.Inventory.Plans.App(ctx, g.scope.Namespace, key.Name, nil, cache.Cached)
	if gate.App == nil {
		return gate, err
	}
	histories, historyErr := s.Inventory.Releases.Histories(ctx, key)
	gate.History = histories[gate.App.Owner.UID]
	return gate, errors.Join(err, historyErr)
}
