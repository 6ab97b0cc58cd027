// Package lookup reads workloads of every kind through a client.
package lookup

import (
	"context"
	"errors"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// Absent reports whether the error says that an object, or its whole kind, does not exist.
func Absent(err error) bool { return apierrors.IsNotFound(err) || meta.IsNoMatchError(err) }

// Get returns a workload with its reference unresolved, or nil if there is none.
func Get(ctx context.Context, reader client.Reader, key workload.Key) (workload.Workload, error) {
	w := kinds.Named(key.Kind).New()
	switch err := reader.Get(ctx, key.ObjectKey(), w.Object()); {
	case Absent(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("read %s: %w", key, err)
	}
	return w, nil
}

// Resolve reads the object that the workload takes its template from, if any.
// The template stays nil if that is missing.
func Resolve(ctx context.Context, reader client.Reader, w workload.Workload) error {
	ref := workload.ReferenceOf(w)
	if ref == nil || ref.Into == nil {
		return nil
	}
	switch err := reader.Get(ctx, client.ObjectKey{Namespace: w.Object().GetNamespace(), Name: ref.Name}, ref.Into); {
	case apierrors.IsNotFound(err):
		return nil
	case err != nil:
		return fmt.Errorf("read the %s that %s refers to: %w", ref.Kind, workload.KeyOf(w), err)
	}
	workload.Resolve(w, ref.Into)
	return nil
}

// ListKind returns the workloads of one kind, with their references unresolved.
func ListKind(
	ctx context.Context, reader client.Reader, kind *workload.Kind, opts ...client.ListOption,
) ([]workload.Workload, error) {
	list := kind.NewList()
	if err := reader.List(ctx, list, opts...); err != nil {
		return nil, fmt.Errorf("list %ss: %w", kind.Kind, err)
	}
	var all []workload.Workload
	err := meta.EachListItem(list, func(item runtime.Object) error {
		obj, _ := item.(workload.Object)
		all = append(all, kind.Wrap(obj))
		return nil
	})
	return all, err
}

// List returns the workloads of every kind that the cluster has. With an error, it returns those that it could read.
func List(ctx context.Context, reader client.Reader, opts ...client.ListOption) ([]workload.Workload, error) {
	var all []workload.Workload
	var errs []error
	for _, kind := range kinds.All {
		some, err := ListKind(ctx, reader, kind, opts...)
		all = append(all, some...)
		if !Absent(err) {
			errs = append(errs, err)
		}
	}
	return all, errors.Join(errs...)
}

// Scheme returns the types of Kubernetes, of Bookend and of every kind of workload, and those that others add.
func Scheme(others ...func(*runtime.Scheme) error) *runtime.Scheme {
	builder := runtime.NewSchemeBuilder(others...)
	builder.Register(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme)
	for _, k := range kinds.All {
		if k.Custom() {
			builder.Register(k.AddToScheme)
		}
	}
	s := runtime.NewScheme()
	utilruntime.Must(builder.AddToScheme(s))
	return s
}

// Connect returns a client for which an object that it cannot read fails no call. See workload.Unreadable.
func Connect(config *rest.Config, scheme *runtime.Scheme) (client.WithWatch, error) {
	config = rest.CopyConfig(config)
	config.Wrap(tolerant.Transport(scheme))
	return client.NewWithWatch(config, client.Options{Scheme: scheme})
}

// User asks the API server for the client's user name. That stores nothing, and every user may ask it.
func User(ctx context.Context, c client.Writer) (string, error) {
	self := &authenticationv1.SelfSubjectReview{}
	if err := c.Create(ctx, self); err != nil {
		return "", fmt.Errorf("ask the cluster for the user's name: %w", err)
	}
	return self.Status.UserInfo.Username, nil
}
