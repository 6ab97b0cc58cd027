// Package engine runs the elected watcher: it turns news from the cluster and from NATS into reconciles.
package engine

import (
	"context"
	"log/slog"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/bookend-dev/bookend/services/internal/watcher/apps"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/watcher/workloads"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

const (
	workers = 32
	// reconcileTimeout frees a worker from an API server that has stopped answering.
	reconcileTimeout = 30 * time.Second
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

// Queue holds the keys that need a reconcile.
type Queue = workqueue.TypedRateLimitingInterface[workload.Key]

// NewQueue returns a queue that takes keys before the watcher is elected.
func NewQueue() Queue {
	return workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[workload.Key](10*time.Millisecond, 5*time.Second))
}

// Run reconciles the queue's keys until ctx ends. guard turns a panic into an error.
func (e *Engine) Run(ctx context.Context, queue Queue, guard func(func() error) error) error {
	work := func(ctx context.Context, key workload.Key) (reconcile.Result, error) {
		err := guard(func() error {
			wake, err := e.Reconcile(ctx, key)
			// A controller drops the RequeueAfter of a reconcile that fails, but a deadline holds either way.
			if !wake.IsZero() {
				queue.AddAfter(key, time.Until(wake))
			}
			return err
		})
		logFailure(ctx, key, err)
		return reconcile.Result{}, err
	}
	c, err := controller.NewTypedUnmanaged("releases", controller.TypedOptions[workload.Key]{
		Reconciler:              reconcile.TypedFunc[workload.Key](work),
		NewQueue:                func(string, workqueue.TypedRateLimiter[workload.Key]) Queue { return queue },
		MaxConcurrentReconciles: workers,
		ReconciliationTimeout:   reconcileTimeout,
		SkipNameValidation:      new(true),
		// It would log every conflict as an error.
		LogConstructor: func(*workload.Key) logr.Logger { return logr.Discard() },
	})
	if err != nil {
		return err
	}
	for _, kind := range kinds.All {
		// Until every kind is known, a referent would pass for a workload of its own. The informers log a failure.
		_ = e.Inventory.Source.StartWatching(ctx, kind)
	}
	slog.Info("deciding", "cluster", e.Settings.Cluster)
	e.EnqueueAll(ctx, "")
	return c.Start(ctx)
}

func logFailure(ctx context.Context, key workload.Key, err error) {
	if err == nil {
		return
	}
	level := slog.LevelWarn
	if store.CacheWasBehind(err) {
		level = slog.LevelDebug
	}
	slog.Log(ctx, level, "will try again", "namespace", key.Namespace, "workload", key.String(), "error", err)
}
