package cache

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	toolscache "k8s.io/client-go/tools/cache"
	ctrlcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// customKindRetry is how often a cluster that lacks a custom kind, or the right to read it, is asked again.
const customKindRetry = 5 * time.Second

// Change is news of one object. Old is nil when it is first seen, and New when it is gone.
type Change struct {
	Old, New client.Object
	// Initial is set for an object that existed when its watch began.
	Initial bool
}

// Options are those to make the Cache with. They keep only what the watcher reads.
func Options() ctrlcache.Options {
	own := ctrlcache.ByObject{Field: fields.OneTermEqualSelector("metadata.name", webhooks.ConfigName)}
	return ctrlcache.Options{
		DefaultUnsafeDisableDeepCopy: new(true),
		ReaderFailOnMissingInformer:  true,
		DefaultTransform: func(obj any) (any, error) {
			Slim(object(obj))
			return obj, nil
		},
		ByObject: map[client.Object]ctrlcache.ByObject{
			&registrationv1.MutatingWebhookConfiguration{}:   own,
			&registrationv1.ValidatingWebhookConfiguration{}: own,
			&corev1.Event{}: {Field: fields.OneTermEqualSelector("type", corev1.EventTypeWarning)},
		},
	}
}

// Informers are the Source that watches a real cluster.
type Informers struct {
	ctrlcache.Cache
	Live client.Reader
	// Notify hears of every change, and must not block.
	Notify func(Change)

	starting sync.Mutex
	// watched has the custom kinds whose informers are filled.
	watched sync.Map
}

// Watch adds the built-in kinds, Bookend's own and these others to the cache.
func (in *Informers) Watch(ctx context.Context, others ...client.Object) error {
	objects := append([]client.Object{
		&corev1.Namespace{}, &corev1.Pod{}, &corev1.Event{}, &appsv1.ReplicaSet{}, &appsv1.ControllerRevision{},
		&v1alpha1.Task{}, &v1alpha1.ClusterTask{}, &v1alpha1.App{}, &v1alpha1.Release{},
	}, others...)
	for _, kind := range kinds.All {
		if !kind.Custom() {
			objects = append(objects, kind.New().Object())
		}
	}
	for _, obj := range objects {
		if _, err := in.watch(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}

func (in *Informers) watch(ctx context.Context, obj client.Object) (ctrlcache.Informer, error) {
	informer, err := in.GetInformer(ctx, obj, ctrlcache.BlockUntilSynced(false))
	if err != nil {
		return nil, fmt.Errorf("watch %T: %w", obj, err)
	}
	if name, keys := Index(obj); name != "" {
		if err := in.IndexField(ctx, obj, name, keys); err != nil {
			return nil, fmt.Errorf("index %T: %w", obj, err)
		}
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc:    func(obj any, initial bool) { in.Notify(Change{New: object(obj), Initial: initial}) },
		UpdateFunc: func(old, obj any) { in.Notify(Change{Old: object(old), New: object(obj)}) },
		DeleteFunc: func(obj any) { in.Notify(Change{Old: object(obj)}) },
	})
	if err != nil {
		return nil, fmt.Errorf("watch %T: %w", obj, err)
	}
	return informer, nil
}

func object(obj any) client.Object {
	if tombstone, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	o, _ := obj.(client.Object)
	return o
}

// Watches implements Source.
func (in *Informers) Watches(kind *workload.Kind) bool {
	_, watched := in.watched.Load(kind)
	return watched || !kind.Custom()
}

// AwaitCustomKinds watches each custom kind as soon as the cluster has it and lets the watcher read it.
func (in *Informers) AwaitCustomKinds(ctx context.Context) {
	reasons := map[*workload.Kind]string{}
	for waiting := true; waiting; waiting = waiting && pause.For(ctx, customKindRetry) {
		waiting = false
		for _, kind := range kinds.All {
			err := in.StartWatching(ctx, kind)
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

// StartWatching implements Source.
func (in *Informers) StartWatching(ctx context.Context, kind *workload.Kind) error {
	if in.Watches(kind) {
		return nil
	}
	in.starting.Lock()
	defer in.starting.Unlock()
	if in.Watches(kind) {
		return nil
	}
	// An informer that may not list would only try again for ever, so ask first.
	if _, err := lookup.ListKind(ctx, in.Live, kind, client.Limit(1)); err != nil {
		return err
	}
	objects := []client.Object{kind.New().Object()}
	if kind.Experiments != nil {
		if err := in.Live.List(ctx, kind.Experiments.NewList(), client.Limit(1)); err != nil {
			return fmt.Errorf("list %ss: %w", kind.Experiments.Kind, err)
		}
		objects = append(objects, kind.Experiments.New())
	}
	if err := in.fill(ctx, objects); err != nil {
		return err
	}
	in.watched.Store(kind, true)
	slog.Info("watching a kind of workload", "kind", kind.Kind)
	// The changes before this point were heard while the kind could not be read.
	all, err := lookup.ListKind(ctx, in.Cache, kind)
	for _, w := range all {
		in.Notify(Change{New: w.Object(), Initial: true})
	}
	return err
}

// fill starts an informer for each type and waits for it, or leaves none running.
func (in *Informers) fill(ctx context.Context, objects []client.Object) error {
	for _, obj := range objects {
		informer, err := in.watch(ctx, obj)
		if err == nil && !toolscache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
			err = fmt.Errorf("read %T: %w", obj, ctx.Err())
		}
		if err != nil {
			for _, obj := range objects {
				// The next try starts afresh, whether or not there was an informer to remove.
				_ = in.RemoveInformer(ctx, obj)
			}
			return err
		}
	}
	return nil
}
