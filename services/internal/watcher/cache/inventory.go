// Package cache is the watcher's view of the cluster. What it returns is shared, and must not be changed.
package cache

import (
	"context"
	"fmt"
	"sync/atomic"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Source is a reader that may be behind the API server.
// Its objects are as Slim leaves them, and it has Index's indexes.
type Source interface {
	client.Reader
	// Watches reports whether it has the workloads of this kind.
	Watches(*workload.Kind) bool
	// StartWatching returns nil once it has them, or why it cannot.
	StartWatching(context.Context, *workload.Kind) error
}

// Dialect reads another tool's manifests as Bookend's own settings.
type Dialect interface {
	// Extend adds to a workload's own settings.
	Extend(context.Context, client.Reader, workload.Workload, *corev1.Namespace, plan.Settings) (plan.Settings, error)
	// MemberOf returns how the workload appears in an app. Its App is empty if it is in none.
	MemberOf(workload.Workload) app.Member
	// App returns the app of this name that has these members, or nil.
	App(context.Context, client.Reader, *corev1.Namespace, string, []app.Member) (*app.App, error)
}

// Inventory reads from the cache, and from the API server where the cache may be behind.
type Inventory struct {
	Source Source
	// Live reads from the API server.
	Live    client.Reader
	Mapper  meta.RESTMapper
	Dialect Dialect
	// DefaultMode is that of tasks that have no other.
	DefaultMode v1alpha1.Mode
	// Defaults are the choices of a workload that leaves them to the watcher.
	Defaults plan.Choices
	// ObserveOnly is set if there is no webhook configuration to read.
	ObserveOnly bool

	written overlay
	applied changeLog
	// suspended is the webhook configuration as it was last seen, if Bookend was suspended then.
	suspended atomic.Pointer[registrationv1.MutatingWebhookConfiguration]
}

// Freshness says where to read from.
type Freshness bool

// The choices.
const (
	Cached Freshness = false
	Live   Freshness = true
)

func (i *Inventory) reader(f Freshness) client.Reader {
	if f == Live {
		return i.Live
	}
	return i.Source
}

// Namespace returns a namespace, however new.
func (i *Inventory) Namespace(ctx context.Context, name string, f Freshness) (*corev1.Namespace, error) {
	ns := &corev1.Namespace{}
	switch err := i.reader(f).Get(ctx, client.ObjectKey{Name: name}, ns); {
	case f == Cached && apierrors.IsNotFound(err):
		return i.Namespace(ctx, name, Live)
	case err != nil:
		return nil, fmt.Errorf("read namespace %s: %w", name, err)
	}
	return ns, nil
}

// Namespaces returns the cached namespaces.
func (i *Inventory) Namespaces(ctx context.Context) ([]corev1.Namespace, error) {
	var list corev1.NamespaceList
	err := i.Source.List(ctx, &list)
	return list.Items, err
}
