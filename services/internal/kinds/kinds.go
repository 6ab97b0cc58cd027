// Package kinds reaches every kind of workload through the API, built in or not.
package kinds

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Scheme returns the types that Bookend reads and writes.
func Scheme() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(errors.Join(
		clientgoscheme.AddToScheme(s), apiextensionsv1.AddToScheme(s), v1alpha1.AddToScheme(s), argo.AddToScheme(s), keptn.AddToScheme(s)))
	return s
}

// New returns an empty workload of this kind to read into.
func New(kind string) workload.Workload {
	switch kind {
	case workload.KindDeployment:
		return workload.Builtin(&appsv1.Deployment{})
	case workload.KindStatefulSet:
		return workload.Builtin(&appsv1.StatefulSet{})
	case workload.KindDaemonSet:
		return workload.Builtin(&appsv1.DaemonSet{})
	}
	return argo.NewRollout()
}

// Wrap returns the object as a workload, or nil if it is none.
func Wrap(obj client.Object) workload.Workload {
	if r := argo.Wrap(obj); r != nil {
		return r
	}
	return workload.Builtin(obj)
}

// Copy returns a workload that is safe to change.
func Copy(w workload.Workload) workload.Workload {
	obj, _ := w.Object().DeepCopyObject().(client.Object)
	return Wrap(obj)
}

// APIVersion returns the group and version of a kind of workload.
func APIVersion(kind string) string {
	if kind == workload.KindRollout {
		return argo.Group + "/v1alpha1"
	}
	return appsv1.SchemeGroupVersion.String()
}

// Absent reports whether the error says that an object, or its whole kind, does not exist.
func Absent(err error) bool { return apierrors.IsNotFound(err) || meta.IsNoMatchError(err) }

// ListBuiltin returns the Deployments, StatefulSets and DaemonSets.
func ListBuiltin(ctx context.Context, reader client.Reader, opts ...client.ListOption) ([]workload.Workload, error) {
	var all []workload.Workload
	for _, list := range []client.ObjectList{&appsv1.DeploymentList{}, &appsv1.StatefulSetList{}, &appsv1.DaemonSetList{}} {
		if err := reader.List(ctx, list, opts...); err != nil {
			return nil, fmt.Errorf("list workloads: %w", err)
		}
		if err := meta.EachListItem(list, func(item runtime.Object) error {
			obj, _ := item.(client.Object)
			all = append(all, workload.Builtin(obj))
			return nil
		}); err != nil {
			return nil, fmt.Errorf("list workloads: %w", err)
		}
	}
	return all, nil
}

// List returns the workloads of every kind that the cluster has.
func List(ctx context.Context, reader client.Reader, opts ...client.ListOption) ([]workload.Workload, error) {
	all, err := ListBuiltin(ctx, reader, opts...)
	if err != nil {
		return nil, err
	}
	rollouts, err := argo.List(ctx, reader, opts...)
	if err != nil && !Absent(err) {
		return all, err
	}
	for _, r := range rollouts {
		all = append(all, r)
	}
	return all, nil
}
