package engine

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// The errors that are passed over here come from a cache that is starting or closing.

// enqueueWaiters queues those that wait for a workload, or for the app that it is in, if any.
func (e *Engine) enqueueWaiters(ctx context.Context, key workload.Key, app string) {
	waiters, _ := e.Inventory.Releases.Waiters(ctx, key)
	for _, waiter := range waiters {
		e.Enqueue(waiter)
	}
	if app != "" {
		e.enqueueWaiters(ctx, workload.Key{Namespace: key.Namespace, Kind: workload.KindApp, Name: app}, "")
	}
}

// enqueueClaimants queues those whose wait for a lock depends on a claim that has changed.
func (e *Engine) enqueueClaimants(ctx context.Context, c cache.Change) {
	claims := func(obj client.Object) []lock.Claim {
		if rel, exists := obj.(*v1alpha1.Release); exists {
			return lock.ClaimsOf(rel)
		}
		return nil
	}
	was, now := claims(c.Old), claims(c.New)
	if slices.Equal(was, now) {
		return
	}
	for _, claim := range slices.Concat(was, now) {
		queue, _ := e.Inventory.Releases.Queue(ctx, claim.Lock)
		for _, behind := range queue.Behind(claim) {
			e.Enqueue(behind.Workload)
		}
	}
}
