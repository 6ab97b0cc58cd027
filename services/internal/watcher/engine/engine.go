// Package engine runs the elected watcher: it turns news from the cluster and from NATS into reconciles.
package engine

import (
	"context"
	"log/slog"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/watcher/apps"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/watcher/workloads"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Engine knows which reconciler takes a key, and which keys a change bears on.
type Engine struct {
	*store.Store
	// IsDialect reports whether the object is a definition in another tool's format.
	IsDialect func(client.Object) bool

	workloads workloads.Reconciler
}

// Reconcile works on one workload or app. It returns when that next needs a reconcile, if nothing else happens.
func (e *Engine) Reconcile(ctx context.Context, key workload.Key) (wake time.Time, err error) {
	if key.Kind == workload.KindApp {
		return e.Store.Reconcile(ctx, key, apps.Reconcile)
	}
	return e.Store.Reconcile(ctx, key, e.workloads.Reconcile)
}

// Run reconciles the queue's keys until ctx ends. guard turns a panic into an error.
func (e *Engine) Run(ctx context.Context, queue Queue, guard func(func() error) error) error {
	for _, kind := range kinds.All {
		// Until every kind is known, a referent would pass for a workload of its own. The mirror logs a failure.
		_ = e.Inventory.Source.StartWatching(ctx, kind)
	}
	slog.Info("deciding", "cluster", e.Settings.Cluster)
	e.EnqueueAll(ctx, "")
	return runWorkers(ctx, queue, guard, e.Reconcile)
}
