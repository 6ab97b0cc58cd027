package admission

import (
	"context"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// owners reads the workload that a pod or a revision belongs to.
type owners struct{ Inventory *cache.Inventory }

// holds reports whether the template of a pod or a ReplicaSet may not run.
func (h owners) holds(ctx context.Context, owner *cache.Owner) (bool, error) {
	histories, err := h.Inventory.Releases.Histories(ctx, owner.Key)
	if err != nil {
		return false, err
	}
	history := histories[owner.UID]
	if len(history) == 0 && h.Inventory.Source.StartWatching(ctx, kinds.Named(owner.Kind)) != nil {
		// The watcher cannot read this kind of workload, so nothing would ever lift a gate.
		return false, nil //nolint:nilerr // The mirror logs it.
	}
	if hold.MayRun(release.View{History: history}, owner.Hash, false) {
		return false, nil
	}
	// The pod may still run if a Rollout uses this workload's template. That is rare, so it is checked last.
	referrers, err := h.Inventory.Referrers(ctx, owner.Key)
	if len(referrers) == 0 {
		return err == nil, err
	}
	view, found, err := h.viewWithPods(ctx, owner)
	if !found {
		return false, err
	}
	exempt, err := h.Inventory.Plans.ExemptAsReferent(ctx, view.Workload)
	return err == nil && !hold.MayRun(view, owner.Hash, exempt), err
}

// liveWorkload reads the owner from the API server. It is nil if the workload is gone or going.
func (h owners) liveWorkload(ctx context.Context, owner *cache.Owner) (workload.Workload, error) {
	w, err := h.Inventory.Workload(ctx, owner.Key, cache.Live)
	if w == nil || w.Object().GetUID() != owner.UID || w.Object().GetDeletionTimestamp() != nil {
		return nil, err
	}
	return w, err
}

// viewWithPods reports false if the workload is gone or going.
func (h owners) viewWithPods(ctx context.Context, owner *cache.Owner) (v release.View, found bool, err error) {
	w, err := h.liveWorkload(ctx, owner)
	if w == nil {
		return v, false, err
	}
	v, err = h.viewOf(ctx, w)
	return v, err == nil, err
}

// viewOf returns the workload's view with its pods, from the cache.
func (h owners) viewOf(ctx context.Context, w workload.Workload) (release.View, error) {
	v, err := h.Inventory.View(ctx, w)
	if err == nil {
		v.Pods, err = h.Inventory.Pods.Of(ctx, v)
	}
	return v, err
}
