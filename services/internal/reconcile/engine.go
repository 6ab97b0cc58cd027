// Package reconcile is the elected watcher's work: it turns what happens in the cluster and on NATS into facts for
// package decide, stores the decisions, and carries them out.
package reconcile

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/bus"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

const (
	workers = 32
	// passTimeout frees a worker from an API server that has stopped answering.
	passTimeout = 30 * time.Second
)

// Config is what the engine works with.
type Config struct {
	Cluster string
	// Namespace is the watcher's own, which is never held.
	Namespace   string
	DefaultMode v1alpha1.Mode
	ObserveOnly bool
	Limits      v1alpha1.Limits
	Stream      bus.StreamOptions

	Inventory *inventory.Inventory
	Client    client.Client
	Bus       *bus.Conn
	Recorder  record.EventRecorder
	// Decided hears of each event once, when its decision is stored.
	Decided func(event.Event)
}

// Engine works on one workload at a time in each of its workers.
type Engine struct {
	Config
	queue workqueue.TypedRateLimitingInterface[workload.Key]
	inbox inbox
	epoch epoch
	pace  pace
	usage atomic.Pointer[Usage]

	mu    sync.Mutex
	memos map[workload.Key]*memo
	// enabledAt is, for each enabled namespace, the time after which its workloads were certainly created under Bookend.
	enabledAt map[string]time.Time
}

// New returns an engine that queues work, and does none until it is started.
func New(c Config) *Engine {
	limiter := workqueue.NewTypedItemExponentialFailureRateLimiter[workload.Key](10*time.Millisecond, 5*time.Second)
	return &Engine{
		Config: c, queue: workqueue.NewTypedRateLimitingQueue(limiter),
		memos: map[workload.Key]*memo{}, enabledAt: map[string]time.Time{},
	}
}

// Start decides until ctx ends.
func (e *Engine) Start(ctx context.Context) error {
	// Until Rollouts are known, a workloadRef Deployment would pass for a workload. AwaitRollouts logs a failure.
	_ = e.Inventory.StartRollouts(ctx)
	slog.Info("deciding", "cluster", e.Cluster)
	e.enqueueAll(ctx, "")
	context.AfterFunc(ctx, e.queue.ShutDown)
	var wg sync.WaitGroup
	wg.Go(func() { e.keepStream(ctx) })
	for range workers {
		wg.Go(func() {
			for e.work(ctx) {
			}
		})
	}
	wg.Wait()
	return nil
}

func (e *Engine) work(ctx context.Context) bool {
	key, shutdown := e.queue.Get()
	if shutdown || ctx.Err() != nil {
		return false
	}
	defer e.queue.Done(key)
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()

	p := &pass{Engine: e, key: key, memo: e.takeMemo(key), reports: e.inbox.take(key)}
	err := p.run(ctx)
	e.inbox.put(key, p.reports...)
	e.keepMemo(key, p.memo)
	if !p.wake.IsZero() {
		e.queue.AddAfter(key, time.Until(p.wake))
	}
	if err == nil {
		e.queue.Forget(key)
		return true
	}
	level := slog.LevelWarn
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err) {
		// The cache was behind.
		level = slog.LevelDebug
	}
	slog.Log(ctx, level, "will try again", "namespace", key.Namespace, "workload", key.String(), "error", err)
	e.queue.AddRateLimited(key)
	return true
}

func (e *Engine) enqueueAll(ctx context.Context, namespace string) {
	keys, err := e.Inventory.Keys(ctx, namespace)
	if err != nil && ctx.Err() == nil {
		slog.Error("cannot list workloads", "error", err)
	}
	for _, key := range keys {
		e.queue.Add(key)
	}
}
