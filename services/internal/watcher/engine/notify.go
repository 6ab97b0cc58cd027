package engine

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"reflect"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Notify queues the workloads and apps that a change in the cluster bears on.
func (e *Engine) Notify(ctx context.Context, c cache.Change) {
	suspension := e.Inventory.Webhooks.Suspension()
	e.Inventory.Saw(c)
	obj := cmp.Or(c.New, c.Old)
	if ns, ok := obj.(*corev1.Namespace); ok {
		e.workloads.Watched.Note(ns, c, e.Clock.Now())
	}
	if e.isApplied(obj) {
		e.Inventory.Applies.Note(c, e.Clock.Now())
	}
	if w := kinds.Wrap(obj); w != nil {
		e.notifyWorkload(ctx, workload.KeyOf(w), c)
		return
	}
	if c.Initial {
		// Run queues every workload.
		return
	}
	if e.IsDialect(obj) {
		// Definitions are shared across namespaces, and some are apps.
		e.enqueueApp(obj.GetNamespace(), obj.GetName())
		e.enqueuePlanning(ctx, "")
		return
	}
	switch o := obj.(type) {
	case *v1alpha1.Release:
		e.Enqueue(release.KeyOf(o))
		e.enqueueApp(o.Namespace, o.Status.App)
		for _, member := range release.MemberKeys(o) {
			e.Enqueue(member)
		}
		e.enqueueReferrers(ctx, release.KeyOf(o))
		e.enqueueWaiters(ctx, release.KeyOf(o), o.Status.App)
		e.enqueueClaimants(ctx, c)
	case *corev1.Namespace:
		e.EnqueueAll(ctx, o.Name)
	case *v1alpha1.Task, *v1alpha1.ClusterTask:
		e.enqueuePlanning(ctx, obj.GetNamespace())
	case *v1alpha1.App:
		e.enqueueApp(o.Namespace, o.Name)
		e.enqueuePlanning(ctx, o.Namespace)
	case *registrationv1.MutatingWebhookConfiguration:
		if e.Inventory.Webhooks.Suspension() != suspension {
			e.workloads.Watched.Restart(e.Clock.Now())
			e.EnqueueAll(ctx, "")
		}
	case *corev1.Event:
		e.enqueueSubject(ctx, o)
	case *corev1.Pod:
		if podChangeMatters(c, o) {
			e.enqueueOwner(ctx, o)
		}
		if o.DeletionTimestamp != nil {
			e.enqueueNamesakes(ctx, o)
		}
	default:
		e.enqueueOwner(ctx, obj)
	}
}

// isApplied reports whether a change of the object shows that an apply is under way.
func (e *Engine) isApplied(obj client.Object) bool {
	switch obj.(type) {
	case *v1alpha1.Task, *v1alpha1.ClusterTask, *v1alpha1.App:
		return true
	}
	return kinds.Wrap(obj) != nil || e.IsDialect(obj)
}

// podChangeMatters leaves out the many changes of a pod that the cache does not keep.
func podChangeMatters(c cache.Change, pod *corev1.Pod) bool {
	old, existed := c.Old.(*corev1.Pod)
	if !existed || c.New == nil || hold.Gated(old) {
		return true
	}
	leaves := (old.DeletionTimestamp == nil) != (pod.DeletionTimestamp == nil)
	adopted := len(old.OwnerReferences) != len(pod.OwnerReferences)
	return leaves || adopted || !reflect.DeepEqual(old.Status, pod.Status)
}

func (e *Engine) notifyWorkload(ctx context.Context, key workload.Key, c cache.Change) {
	e.Enqueue(key)
	for _, obj := range []client.Object{c.Old, c.New} {
		if version := kinds.Wrap(obj); version != nil {
			e.enqueueApp(key.Namespace, e.Inventory.Plans.MemberOf(ctx, version).App)
			if referent, refers := workload.ReferredKey(version); refers && kinds.Named(referent.Kind) != nil {
				e.Enqueue(referent)
			}
		}
	}
	e.enqueueReferrers(ctx, key)
	e.enqueueWaiters(ctx, key, "")
}

func (e *Engine) enqueueReferrers(ctx context.Context, key workload.Key) {
	// An error here is a cache that is starting or closing.
	referrers, _ := e.Inventory.Referrers(ctx, key)
	for _, w := range referrers {
		e.Enqueue(workload.KeyOf(w))
	}
}

func (e *Engine) enqueueApp(namespace, name string) {
	if name != "" {
		e.Enqueue(workload.Key{Namespace: namespace, Kind: workload.KindApp, Name: name})
	}
}

// enqueueOwner passes over an object whose owner is not cached yet. That owner's own arrival queues the workload.
func (e *Engine) enqueueOwner(ctx context.Context, obj client.Object) {
	if owner, _ := e.Inventory.Pods.OwnerOf(ctx, obj, cache.Cached); owner != nil {
		e.Enqueue(owner.Key)
		e.enqueueWaiters(ctx, owner.Key, "")
	}
}

// enqueueNamesakes queues the workloads that may wait for a pod to end, although the pod's owner is gone.
func (e *Engine) enqueueNamesakes(ctx context.Context, pod *corev1.Pod) {
	name, _ := cache.NamesOf(pod)
	for _, kind := range kinds.All {
		key := workload.Key{Namespace: pod.Namespace, Kind: kind.Kind, Name: name}
		if e.Inventory.Source.Watches(kind) && e.Inventory.Source.Get(ctx, key.ObjectKey(), kind.New().Object()) == nil {
			e.Enqueue(key)
		}
	}
}

// enqueueSubject queues the workload that an Event is about, itself or through its pod or ReplicaSet.
func (e *Engine) enqueueSubject(ctx context.Context, warning *corev1.Event) {
	about := warning.InvolvedObject
	if kinds.Named(about.Kind) != nil {
		e.Enqueue(workload.Key{Namespace: warning.Namespace, Kind: about.Kind, Name: about.Name})
	}
	obj := map[string]client.Object{"Pod": &corev1.Pod{}, "ReplicaSet": &appsv1.ReplicaSet{}}[about.Kind]
	name := client.ObjectKey{Namespace: warning.Namespace, Name: about.Name}
	if obj != nil && e.Inventory.Source.Get(ctx, name, obj) == nil {
		e.enqueueOwner(ctx, obj)
	}
}

// enqueuePlanning queues the releases that a change of a task's definition could change.
func (e *Engine) enqueuePlanning(ctx context.Context, namespace string) {
	releases, _ := e.Inventory.Releases.Active(ctx, namespace)
	for i := range releases {
		if decide.WantsPlan(&releases[i].Status, e.Clock.Now()) {
			e.Enqueue(release.KeyOf(&releases[i]))
		}
	}
}

// EnqueueAll queues every workload and app of one namespace, or of all.
func (e *Engine) EnqueueAll(ctx context.Context, namespace string) {
	keys, err := e.Inventory.Keys(ctx, namespace)
	if err != nil && ctx.Err() == nil {
		slog.Error("cannot list workloads", "error", err)
	}
	for _, key := range keys {
		e.Enqueue(key)
	}
}

// ReceiveEvent takes a runner's event, which has this place in the stream. It returns why the event is of no use.
func (e *Engine) ReceiveEvent(received event.Event, sequence uint64, ack func() error) error {
	fact, factErr := decide.ReportOf(received)
	kind, kindErr := kinds.Parse(received.Subject.Kind)
	if err := errors.Join(factErr, kindErr); err != nil {
		return err
	}
	key := workload.Key{Namespace: received.Subject.Namespace, Kind: kind, Name: received.Subject.Name}
	e.Receive(key, store.Report{Fact: fact, Sequence: sequence, Ack: ack})
	return nil
}
