// Package mirror is the watcher's copy of the cluster. It has Bookend's own objects of every namespace, and the
// workloads, revisions, pods and Events only of the namespaces that it follows.
//
// An informer cannot do that. It covers every namespace or one, and a set of informers for each enabled namespace would
// cost more than the objects do. So each kind has one watch on the whole cluster, and is listed a namespace at a time.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// customKindRetry is how often a cluster that lacks a custom kind, or the right to read it, is asked again.
const customKindRetry = 5 * time.Second

// Mirror is the cache.Source of a real cluster.
type Mirror struct {
	Client client.WithWatch
	// Notify hears of every change. It may read the mirror, but must neither block nor call Follow.
	Notify func(cache.Change)

	// lifetime is Start's context, which the watches of custom kinds also last for.
	lifetime context.Context //nolint:containedctx // They start in the middle of a request.
	// tables has each one under the Go type of its objects, and of its lists.
	tables     sync.Map
	namespaces namespaces
	starting   sync.Mutex
	// watched has the custom kinds of workload whose tables are filled.
	watched sync.Map
}

// Start returns once the mirror has the built-in kinds, Bookend's own and these others, for every enabled namespace.
// It keeps them up to date until ctx ends.
func (m *Mirror) Start(ctx context.Context, others ...client.Object) error {
	m.lifetime = ctx
	m.namespaces = namespaces{followed: map[string]*following{}, changed: make(chan struct{}, 1)}
	var tables []*table
	for _, obj := range append(others,
		&corev1.Namespace{}, &v1alpha1.Task{}, &v1alpha1.ClusterTask{}, &v1alpha1.App{}, &v1alpha1.Release{}) {
		tables = append(tables, m.add(obj, everyNamespace))
	}
	for _, obj := range []client.Object{
		&corev1.Pod{}, &corev1.Event{}, &appsv1.ReplicaSet{}, &appsv1.ControllerRevision{},
	} {
		tables = append(tables, m.add(obj, followedNamespaces))
	}
	for _, kind := range kinds.All {
		if !kind.Custom() {
			tables = append(tables, m.add(kind.New().Object(), followedNamespaces))
		}
	}
	if err := awaitFilled(ctx, tables); err != nil {
		return err
	}
	for m.followEnabled(ctx) != nil {
		if !pause.For(ctx, retryDelay) {
			return ctx.Err()
		}
	}
	go m.keepFollowing(ctx)
	go m.awaitCustomKinds(ctx)
	return nil
}

// add starts the table of the object's kind, unless it has one.
func (m *Mirror) add(obj client.Object, s scope) *table {
	t := newTable(m, obj, s)
	if earlier, exists := m.tables.LoadOrStore(reflect.TypeOf(obj), t); exists {
		t, _ = earlier.(*table)
		return t
	}
	m.tables.Store(reflect.TypeOf(t.newList()), t)
	go t.run(m.lifetime)
	return t
}

func awaitFilled(ctx context.Context, tables []*table) error {
	for _, t := range tables {
		select {
		case <-t.filled:
		case <-ctx.Done():
			return fmt.Errorf("read %ss: %w", t.kind.Kind, ctx.Err())
		}
	}
	return nil
}

// all gives each table once.
func (m *Mirror) all(yield func(*table) bool) {
	for goType, stored := range m.tables.Range {
		if t, _ := stored.(*table); goType == t.objectType && !yield(t) {
			return
		}
	}
}

// Objects gives each object with its kind.
func (m *Mirror) Objects(yield func(string, metav1.Object) bool) {
	for t := range m.all {
		for _, stored := range t.objects.List() {
			if obj, _ := stored.(client.Object); !yield(t.kind.Kind, obj) {
				return
			}
		}
	}
}

// Stale returns why the mirror no longer follows the cluster, or nil.
func (m *Mirror) Stale() error {
	var errs []error
	for t := range m.all {
		errs = append(errs, ptr.Deref(t.failure.Load(), nil))
	}
	return errors.Join(errs...)
}

// Watches implements cache.Source.
func (m *Mirror) Watches(kind *workload.Kind) bool {
	_, watched := m.watched.Load(kind)
	return watched || !kind.Custom()
}

// awaitCustomKinds watches each custom kind as soon as the cluster has it and lets the watcher read it.
func (m *Mirror) awaitCustomKinds(ctx context.Context) {
	reasons := map[*workload.Kind]string{}
	for waiting := true; waiting; waiting = waiting && pause.For(ctx, customKindRetry) {
		waiting = false
		for _, kind := range kinds.All {
			err := m.StartWatching(ctx, kind)
			if err == nil || ctx.Err() != nil {
				continue
			}
			waiting = true
			if err.Error() != reasons[kind] {
				reasons[kind] = err.Error()
				logNotWatching(ctx, kind, err)
			}
		}
	}
}

func logNotWatching(ctx context.Context, kind *workload.Kind, reason error) {
	level := slog.LevelWarn
	if lookup.Absent(reason) {
		level = slog.LevelInfo
	}
	slog.Log(ctx, level, "not watching a kind of workload yet", "kind", kind.Kind, "reason", reason)
}

// StartWatching implements cache.Source.
func (m *Mirror) StartWatching(ctx context.Context, kind *workload.Kind) error {
	if m.Watches(kind) {
		return nil
	}
	m.starting.Lock()
	defer m.starting.Unlock()
	if m.Watches(kind) {
		return nil
	}
	// A table that may not list would only try again for ever, so ask first.
	if _, err := lookup.ListKind(ctx, m.Client, kind, client.Limit(1)); err != nil {
		return err
	}
	var tables []*table
	if kind.Experiments != nil {
		if err := m.Client.List(ctx, kind.Experiments.NewList(), client.Limit(1)); err != nil {
			return fmt.Errorf("list %ss: %w", kind.Experiments.Kind, err)
		}
		tables = append(tables, m.add(kind.Experiments.New(), optionalKind))
	}
	if err := awaitFilled(ctx, append(tables, m.add(kind.New().Object(), optionalKind))); err != nil {
		return err
	}
	m.watched.Store(kind, true)
	slog.Info("watching a kind of workload", "kind", kind.Kind)
	// The changes before this point were heard while the kind could not be read.
	all, err := lookup.ListKind(ctx, m, kind)
	for _, w := range all {
		m.Notify(cache.Change{New: w.Object(), Initial: true})
	}
	return err
}
