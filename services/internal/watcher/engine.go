package watcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/record"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/fair"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
	"github.com/bookend-dev/bookend/services/internal/telemetry/counts"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/engine"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
)

// addEngine has every replica hear of changes, and the elected one decide.
func (w *watcher) addEngine(ctx context.Context, config *rest.Config, conn *bus.Conn) error {
	recorder, err := w.newRecorder(ctx, config)
	if err != nil {
		return err
	}
	queue, stream := engine.NewQueue(), &engine.JetStream{Conn: conn, Options: w.stream, Subscribers: w.subscribers}
	w.jetStream = stream
	counted := counts.New()
	e := &engine.Engine{IsDialect: keptn.Owns, Store: &store.Store{
		Settings: lifecycle.Settings{
			Cluster: w.cluster, ObserveOnly: w.observeOnly, Limits: w.limits, LockTimeout: w.lockTimeout,
		},
		Namespace: w.hooks.Namespace,
		Inventory: w.inventory,
		Cluster:   store.APIServer(w.client),
		Stream:    stream,
		Clock:     clock.RealClock{},
		Recorder:  recorder,
		Decided:   counted.Add,
		Enqueue:   queue.Add,
		Lines:     fair.NewLines(fair.Width),
	}}
	labeller := &labeller{client: w.client, inventory: w.inventory, changed: make(chan struct{}, 1)}
	w.mirror.Notify = func(c cache.Change) {
		// The guard has logged what went wrong, and nobody waits for an answer.
		_ = telemetry.Guard(func() error {
			e.Notify(ctx, c)
			labeller.notify(c)
			if ns, ok := cmp.Or(c.New, c.Old).(*corev1.Namespace); ok {
				counted.NoteNamespace(ns.Name, c.New != nil && plan.Enabled(ns))
			}
			w.notifyRegistrar(c)
			return nil
		})
	}

	runnables := []manager.Runnable{
		manager.RunnableFunc(func(ctx context.Context) error { return e.Run(ctx, queue, telemetry.Guard) }),
		manager.RunnableFunc(func(ctx context.Context) error { stream.Feed(ctx, e); return nil }),
		&abandoned{client: w.client, conn: conn, cluster: w.cluster},
	}
	if w.readKeptn {
		runnables = append(runnables, labeller)
	}
	if w.unusedInterval > 0 {
		runnables = append(runnables, manager.RunnableFunc(func(ctx context.Context) error {
			return w.scanUnused(ctx, e.Store)
		}))
	}
	var errs []error
	for _, runnable := range runnables {
		errs = append(errs, w.manager.Add(runnable))
	}
	return errors.Join(errs...)
}

func (w *watcher) newRecorder(ctx context.Context, config *rest.Config) (record.EventRecorder, error) {
	core, err := typedcorev1.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("reach the cluster: %w", err)
	}
	// The default allows a workload one Event in five minutes once 25 are spent, which would hide the reason for a hold.
	broadcaster := record.NewBroadcaster(record.WithContext(ctx),
		record.WithCorrelatorOptions(record.CorrelatorOptions{QPS: 0.5}))
	broadcaster.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: core.Events("")})
	return broadcaster.NewRecorder(w.client.Scheme(), corev1.EventSource{Component: "bookend"}), nil
}
