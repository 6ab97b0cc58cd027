// Package inventory is the watcher's cache of the cluster. What it returns is shared, and must not be changed.
package inventory

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/keptn"
)

// The cache's indexes.
const (
	byOwner    = "owner"
	byWorkload = "workload"
	byReferent = "referent"
)

// Change is news of one object. Old is nil when it is first seen, and New when it is gone.
type Change struct {
	Old, New client.Object
	// Initial is set for an object that existed when its watch began.
	Initial bool
}

// Inventory reads from the cache, and from the API server where the cache may be behind.
type Inventory struct {
	cache cache.Cache
	// Live reads from the API server.
	Live client.Reader
	// configName is that of the webhook configuration. It is empty when there is none.
	configName string
	notify     func(Change)
	keptn      *keptn.Adapter

	argoMu    sync.Mutex
	argoReady atomic.Bool

	written overlay
}

// CacheOptions keep only what the watcher reads.
func CacheOptions(configName string) cache.Options {
	return cache.Options{
		DefaultUnsafeDisableDeepCopy: new(true),
		DefaultTransform:             slim,
		ReaderFailOnMissingInformer:  true,
		ByObject: map[client.Object]cache.ByObject{
			&admissionv1.MutatingWebhookConfiguration{}: {Field: fields.OneTermEqualSelector("metadata.name", configName)},
		},
	}
}

// New returns an inventory that is empty until Watch is called and the cache is started.
func New(c cache.Cache, live client.Reader, configName string, adapter *keptn.Adapter) *Inventory {
	return &Inventory{cache: c, Live: live, configName: configName, keptn: adapter}
}

// Watch adds the built-in kinds and Bookend's own to the cache. notify hears of every change, and must not block.
func (i *Inventory) Watch(ctx context.Context, notify func(Change)) error {
	i.notify = notify
	objects := []client.Object{
		&corev1.Namespace{}, &corev1.Pod{}, &appsv1.ReplicaSet{}, &appsv1.ControllerRevision{},
		&appsv1.Deployment{}, &appsv1.StatefulSet{}, &appsv1.DaemonSet{},
		&v1alpha1.Task{}, &v1alpha1.ClusterTask{}, &v1alpha1.Release{}, &v1alpha1.App{},
	}
	if i.keptn != nil {
		objects = append(objects, keptn.Objects()...)
	}
	if i.configName != "" {
		objects = append(objects, &admissionv1.MutatingWebhookConfiguration{})
	}
	for _, obj := range objects {
		if _, err := i.watch(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}

func (i *Inventory) watch(ctx context.Context, obj client.Object) (cache.Informer, error) {
	informer, err := i.cache.GetInformer(ctx, obj, cache.BlockUntilSynced(false))
	if err != nil {
		return nil, fmt.Errorf("watch %T: %w", obj, err)
	}
	if name, keys := indexOf(obj); name != "" {
		if err := i.cache.IndexField(ctx, obj, name, keys); err != nil {
			return nil, fmt.Errorf("index %T: %w", obj, err)
		}
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc:    func(obj any, initial bool) { i.changed(Change{New: object(obj), Initial: initial}) },
		UpdateFunc: func(old, obj any) { i.changed(Change{Old: object(old), New: object(obj)}) },
		DeleteFunc: func(obj any) { i.changed(Change{Old: object(obj)}) },
	})
	if err != nil {
		return nil, fmt.Errorf("watch %T: %w", obj, err)
	}
	return informer, nil
}

func (i *Inventory) changed(c Change) {
	i.written.catchUp(c)
	i.notify(c)
}

func object(obj any) client.Object {
	if tombstone, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	o, _ := obj.(client.Object)
	return o
}

func indexOf(obj client.Object) (string, client.IndexerFunc) {
	switch obj.(type) {
	case *corev1.Pod, *appsv1.ReplicaSet, *appsv1.ControllerRevision, *metav1.PartialObjectMetadata:
		return byOwner, func(o client.Object) []string {
			if owner := metav1.GetControllerOfNoCopy(o); owner != nil {
				return []string{string(owner.UID)}
			}
			return nil
		}
	case *v1alpha1.Release:
		return byWorkload, func(o client.Object) []string {
			rel, _ := o.(*v1alpha1.Release)
			return []string{ReleaseKey(rel).String()}
		}
	}
	if argo.Wrap(obj) != nil {
		return byReferent, func(o client.Object) []string { return []string{argo.Wrap(o).ReferredDeployment()} }
	}
	return "", nil
}
