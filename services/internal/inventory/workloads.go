package inventory

import (
	"context"
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Workload returns the cached workload, or nil if there is none.
func (i *Inventory) Workload(ctx context.Context, key workload.Key) (workload.Workload, error) {
	return i.workload(ctx, i.cache, key)
}

// LiveWorkload returns the workload as the API server has it now, or nil if there is none.
func (i *Inventory) LiveWorkload(ctx context.Context, key workload.Key) (workload.Workload, error) {
	return i.workload(ctx, i.Live, key)
}

func (i *Inventory) workload(ctx context.Context, reader client.Reader, key workload.Key) (workload.Workload, error) {
	w := kinds.New(key.Kind)
	err := reader.Get(ctx, key.ObjectKey(), w.Object())
	if kinds.Absent(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", key, err)
	}
	if r, ok := w.(*argo.Rollout); ok {
		return r, r.Resolve(ctx, reader, i.Live)
	}
	return w, nil
}

// Resolve gives a Rollout that is not from the cache the template that it refers to.
func (i *Inventory) Resolve(ctx context.Context, w workload.Workload) error {
	if r, ok := w.(*argo.Rollout); ok {
		return r.Resolve(ctx, i.cache, i.Live)
	}
	return nil
}

// Workloads returns those of one namespace or of all, with workloadRef unresolved.
func (i *Inventory) Workloads(ctx context.Context, namespace string) ([]workload.Workload, error) {
	if i.HasRollouts() {
		return kinds.List(ctx, i.cache, client.InNamespace(namespace))
	}
	return kinds.ListBuiltin(ctx, i.cache, client.InNamespace(namespace))
}

// Keys returns every workload that exists, and every workload and app that has a Release, in one namespace or in all.
func (i *Inventory) Keys(ctx context.Context, namespace string) ([]workload.Key, error) {
	workloads, err := i.Workloads(ctx, namespace)
	if err != nil {
		return nil, err
	}
	releases, err := i.AllReleases(ctx, namespace)
	if err != nil {
		return nil, err
	}
	keys := make([]workload.Key, 0, len(workloads)+len(releases))
	for _, w := range workloads {
		keys = append(keys, workload.KeyOf(w))
	}
	for n := range releases {
		keys = append(keys, ReleaseKey(&releases[n]))
	}
	return keys, nil
}

// Namespace returns a namespace, however new.
func (i *Inventory) Namespace(ctx context.Context, name string) (*corev1.Namespace, error) {
	ns := &corev1.Namespace{}
	err := i.cache.Get(ctx, client.ObjectKey{Name: name}, ns)
	if apierrors.IsNotFound(err) {
		return i.LiveNamespace(ctx, name)
	}
	return ns, err
}

// Namespaces returns the cached namespaces.
func (i *Inventory) Namespaces(ctx context.Context) ([]corev1.Namespace, error) {
	var list corev1.NamespaceList
	err := i.cache.List(ctx, &list)
	return list.Items, err
}

// LiveNamespace returns a namespace as the API server has it now.
func (i *Inventory) LiveNamespace(ctx context.Context, name string) (*corev1.Namespace, error) {
	ns := &corev1.Namespace{}
	if err := i.Live.Get(ctx, client.ObjectKey{Name: name}, ns); err != nil {
		return nil, fmt.Errorf("read namespace %s: %w", name, err)
	}
	return ns, nil
}

// Plan returns the tasks that apply to the workload.
func (i *Inventory) Plan(ctx context.Context, w workload.Workload, ns *corev1.Namespace, mode v1alpha1.Mode) (plan.Plan, error) {
	return i.makePlan(ctx, i.cache, w, ns, mode)
}

// LivePlan is Plan with the tasks as the API server has them now.
func (i *Inventory) LivePlan(ctx context.Context, w workload.Workload, ns *corev1.Namespace, mode v1alpha1.Mode) (plan.Plan, error) {
	return i.makePlan(ctx, i.Live, w, ns, mode)
}

func (i *Inventory) makePlan(ctx context.Context, reader client.Reader, w workload.Workload, ns *corev1.Namespace, mode v1alpha1.Mode) (plan.Plan, error) {
	catalog, err := plan.ReadCatalog(ctx, reader, ns)
	if err != nil {
		return plan.Plan{}, err
	}
	settings, err := i.keptn.Extend(ctx, reader, w, ns, plan.ReadSettings(w.Object().GetAnnotations()))
	return plan.Make(w, settings, catalog, mode), err
}

// WebhookConfig returns Bookend's webhook configuration, or nil if there is none.
func (i *Inventory) WebhookConfig(ctx context.Context) (*admissionv1.MutatingWebhookConfiguration, error) {
	if i.configName == "" {
		return nil, nil
	}
	config := &admissionv1.MutatingWebhookConfiguration{}
	if err := i.cache.Get(ctx, client.ObjectKey{Name: i.configName}, config); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return config, nil
}
