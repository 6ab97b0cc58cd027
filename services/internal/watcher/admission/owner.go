package admission

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// heldOwner returns the workload of a pod or a ReplicaSet whose template may not run. It is nil for any other.
func (h *Hooks) heldOwner(ctx context.Context, obj client.Object) (*cache.Owner, error) {
	owner, err := h.Inventory.OwnerOf(ctx, obj, cache.Live)
	if owner == nil {
		return nil, err
	}
	if held, err := h.holds(ctx, owner); !held {
		return nil, err
	}
	return owner, nil
}

func (h *Hooks) holds(ctx context.Context, owner *cache.Owner) (bool, error) {
	histories, err := h.Inventory.Histories(ctx, owner.Key)
	if err != nil {
		return false, err
	}
	history := histories[owner.UID]
	if len(history) == 0 && h.Inventory.Source.StartWatching(ctx, kinds.Named(owner.Kind)) != nil {
		// Nothing would ever lift a gate on a workload that Bookend has never been able to read.
		return false, nil //nolint:nilerr // The informers log it.
	}
	if hold.MayRun(release.View{History: history}, owner.Hash, false) {
		return false, nil
	}
	// Few workloads are referents, so only now is it worth reading the rest.
	referrers, err := h.Inventory.Referrers(ctx, owner.Key)
	if len(referrers) == 0 {
		return err == nil, err
	}
	view, found, err := h.viewWithPods(ctx, owner)
	if !found {
		return false, err
	}
	exempt, err := h.Inventory.ExemptAsReferent(ctx, view.Workload)
	return err == nil && !hold.MayRun(view, owner.Hash, exempt), err
}

// viewWithPods reports false if the workload is gone or going.
func (h *Hooks) viewWithPods(ctx context.Context, owner *cache.Owner) (v release.View, found bool, err error) {
	w, err := h.Inventory.Workload(ctx, owner.Key, cache.Live)
	if w == nil || w.Object().GetUID() != owner.UID || w.Object().GetDeletionTimestamp() != nil {
		return v, false, err
	}
	if v, err = h.Inventory.View(ctx, w); err == nil {
		v.Pods, err = h.Inventory.Pods(ctx, v)
	}
	return v, err == nil, err
}
