// Package cache is the watcher's view of the cluster. What it returns is shared, and must not be changed.
package cache

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	// Follow returns nil once it has the namespace's workloads, revisions and pods. It keeps them at least until the
	// context ends. Of a namespace that nobody follows, it may have none.
	Follow(ctx context.Context, namespace string) error
}

// Change is news of one object. Old is nil when it is first seen, and New when it is gone.
type Change struct {
	Old, New client.Object
	// Initial is set for an object that existed when its watch began.
	Initial bool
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

// Inventory is all that the watcher reads. Each of its parts reads one kind of thing.
type Inventory struct {
	*Objects
	Pods      *Pods
	Plans     *Plans
	Templates *Templates
	TaskPods  *TaskPods
	Waits     *Waits
	Applies   *Applies
	Webhooks  *Webhooks
}

// Readers are the cache, and the API server for where the cache may be behind.
type Readers struct {
	Source Source
	Live   client.Reader
	Mapper meta.RESTMapper
}

// NewInventory returns one that makes plans with these settings.
func NewInventory(r Readers, settings PlanSettings) *Inventory {
	o := &Objects{Readers: r, Releases: &Releases{Readers: r}}
	pods, plans := &Pods{o}, &Plans{Objects: o, PlanSettings: settings}
	return &Inventory{
		Objects: o, Pods: pods, Plans: plans, Templates: &Templates{o}, TaskPods: &TaskPods{o},
		Waits: &Waits{Objects: o, Pods: pods, Plans: plans}, Applies: &Applies{Objects: o}, Webhooks: &Webhooks{Readers: r},
	}
}

// Objects reads namespaces and workloads, and joins a workload with its revisions and its Releases.
type Objects struct {
	Readers
	Releases *Releases
}

// Freshness says where to read from.
type Freshness bool

// The choices.
const (
	Cached Freshness = false
	Live   Freshness = true
)

func (i *Objects) reader(f Freshness) client.Reader {
	if f == Live {
		return i.Live
	}
	return i.Source
}

// Namespace returns a namespace, however new.
func (i *Objects) Namespace(ctx context.Context, name string, f Freshness) (*corev1.Namespace, error) {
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
func (i *Objects) Namespaces(ctx context.Context) ([]corev1.Namespace, error) {
	var list corev1.NamespaceList
	err := i.Source.List(ctx, &list)
	return list.Items, err
}
