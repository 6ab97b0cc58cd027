package engine

import (
	"context"
	"log/slog"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

const (
	workers = 32
	// reconcileTimeout frees a worker from an API server that has stopped answering.
	reconcileTimeout = 30 * time.Second
)

// Queue holds the keys that need a reconcile.
type Queue = workqueue.TypedRateLimitingInterface[workload.Key]

// NewQueue returns a queue that takes keys before the watcher is elected.
func NewQueue() Queue {
	return workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[workload.Key](10*time.Millisecond, 5*time.Second))
}

// handler works on one key, and returns when it next needs to.
type handler func(context.Context, workload.Key) (wake time.Time, err error)

// runWorkers hands each queued key to handle until ctx ends. A key that fails or panics is tried again later.
func runWorkers(ctx context.Context, queue Queue, guard func(func() error) error, handle handler) error {
	work := func(ctx context.Context, key workload.Key) (reconcile.Result, error) {
		err := guard(func() error {
			wake, err := handle(ctx, key)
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
