package reconcile

import (
	"cmp"
	"context"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Notify queues the workloads that a change in the cluster bears on.
func (e *Engine) Notify(ctx context.Context, c inventory.Change) {
	obj := cmp.Or(c.New, c.Old)
	if ns, ok := obj.(*corev1.Namespace); ok {
		e.noteNamespace(ns, c)
	}
	if w := kinds.Wrap(obj); w != nil {
		e.notifyWorkload(ctx, w, c)
		return
	}
	if c.Initial {
		// Start queues every workload.
		return
	}
	if keptn.Owns(obj) {
		// Definitions are shared across namespaces, and some are apps.
		e.enqueueApp(obj.GetNamespace(), obj.GetName())
		e.enqueuePlanning(ctx, "")
		return
	}
	switch o := obj.(type) {
	case *v1alpha1.Release:
		e.queue.Add(inventory.ReleaseKey(o))
		e.enqueueApp(o.Namespace, o.Status.App)
	case *corev1.Namespace:
		e.enqueueAll(ctx, o.Name)
	case *v1alpha1.Task, *v1alpha1.ClusterTask:
		e.enqueuePlanning(ctx, obj.GetNamespace())
	case *v1alpha1.App:
		e.enqueueApp(o.Namespace, o.Name)
		e.enqueuePlanning(ctx, o.Namespace)
	case *registrationv1.MutatingWebhookConfiguration:
		if suspension(c.Old) != suspension(c.New) {
			e.noteResumed()
			e.enqueueAll(ctx, "")
		}
	case *corev1.Pod:
		if old, ok := c.Old.(*corev1.Pod); !ok || c.New == nil || hold.Gated(old) || old.Status.Phase != o.Status.Phase {
			e.enqueueOwner(ctx, o)
		}
	default:
		e.enqueueOwner(ctx, obj)
	}
}

func (e *Engine) notifyWorkload(ctx context.Context, w workload.Workload, c inventory.Change) {
	key := workload.KeyOf(w)
	e.queue.Add(key)
	for _, obj := range []client.Object{c.Old, c.New} {
		if version := kinds.Wrap(obj); version != nil {
			e.enqueueApp(key.Namespace, e.Inventory.MemberOf(version).App)
		}
		if r := argo.Wrap(obj); r != nil && r.ReferredDeployment() != "" {
			e.queue.Add(workload.Key{Namespace: key.Namespace, Kind: workload.KindDeployment, Name: r.ReferredDeployment()})
		}
	}
	if key.Kind == workload.KindDeployment {
		// An error here is a cache that is closing.
		referrers, _ := e.Inventory.Referrers(ctx, key.ObjectKey())
		for _, r := range referrers {
			e.queue.Add(workload.KeyOf(r))
		}
	}
}

func (e *Engine) enqueueApp(namespace, name string) {
	if name != "" {
		e.queue.Add(workload.Key{Namespace: namespace, Kind: workload.KindApp, Name: name})
	}
}

// enqueueOwner passes over an object whose owner is not cached yet. That owner's own arrival queues the workload.
func (e *Engine) enqueueOwner(ctx context.Context, obj client.Object) {
	if owner, _ := e.Inventory.OwnerOf(ctx, obj, false); owner != nil {
		e.queue.Add(owner.Key)
	}
}

func (e *Engine) enqueuePlanning(ctx context.Context, namespace string) {
	releases, _ := e.Inventory.AllReleases(ctx, namespace)
	for i := range releases {
		if decide.WantsPlan(&releases[i].Status) {
			e.queue.Add(inventory.ReleaseKey(&releases[i]))
		}
	}
}

func suspension(config client.Object) string {
	if config == nil {
		return ""
	}
	return config.GetAnnotations()[v1alpha1.SuspendedAnnotation]
}

func (e *Engine) noteNamespace(ns *corev1.Namespace, c inventory.Change) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch _, known := e.enabledAt[ns.Name]; {
	case c.New == nil || !plan.Enabled(ns):
		delete(e.enabledAt, ns.Name)
	case c.Old == nil && !c.Initial:
		e.enabledAt[ns.Name] = time.Time{}
	case !known:
		e.enabledAt[ns.Name] = time.Now()
	}
}

func (e *Engine) noteResumed() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for name := range e.enabledAt {
		e.enabledAt[name] = time.Now()
	}
}

// createdWhileWatching reports whether this process saw the namespace enabled before the object was created.
func (e *Engine) createdWhileWatching(obj client.Object) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	at, enabled := e.enabledAt[obj.GetNamespace()]
	return enabled && obj.GetCreationTimestamp().After(at)
}
