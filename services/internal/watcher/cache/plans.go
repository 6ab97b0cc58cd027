package cache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Plans reads the definitions of tasks and apps, and which of them apply to a workload.
type Plans struct {
	*Objects
	PlanSettings
}

// PlanSettings are the watcher's own.
type PlanSettings struct {
	Dialect Dialect
	// DefaultMode is that of tasks that have no other.
	DefaultMode v1alpha1.Mode
	// Defaults are the choices of a workload that leaves them to the watcher.
	Defaults plan.Choices
	// ClusterTasksHidden is set in a dry run by a user who may not read them.
	ClusterTasksHidden bool
}

// Catalog returns the namespace's Tasks and the ClusterTasks.
func (i *Plans) Catalog(ctx context.Context, ns *corev1.Namespace, f Freshness) (plan.Catalog, error) {
	var tasks v1alpha1.TaskList
	if err := i.reader(f).List(ctx, &tasks, client.InNamespace(ns.Name)); err != nil {
		return plan.Catalog{}, fmt.Errorf("list Tasks: %w", err)
	}
	var clusterTasks v1alpha1.ClusterTaskList
	if err := i.reader(f).List(ctx, &clusterTasks); err != nil {
		return plan.Catalog{}, fmt.Errorf("list ClusterTasks: %w", err)
	}
	slices.SortFunc(clusterTasks.Items, func(a, b v1alpha1.ClusterTask) int { return strings.Compare(a.Name, b.Name) })
	return plan.Catalog{
		Namespace: ns, Tasks: tasks.Items, ClusterTasks: clusterTasks.Items, Defaults: i.Defaults,
		ClusterTasksHidden: i.ClusterTasksHidden,
	}, nil
}

// Of returns the tasks that apply to the workload.
func (i *Plans) Of(
	ctx context.Context, w workload.Workload, ns *corev1.Namespace, f Freshness,
) (*plan.Plan, error) {
	apps, appsErr := i.Apps(ctx, ns.Name, f)
	catalog, err := i.Catalog(ctx, ns, f)
	if err := errors.Join(appsErr, err); err != nil {
		return nil, err
	}
	settings, err := i.Dialect.Extend(ctx, i.reader(f), w, ns, apps.SettingsOf(w))
	return plan.Make(w, settings, catalog, i.DefaultMode), err
}

// ExemptAsReferent reports whether a workload whose template another one uses has no releases of its own.
// One with an enforced task keeps them. Anyone could otherwise get past that task by referring to the workload.
func (i *Plans) ExemptAsReferent(ctx context.Context, w workload.Workload) (bool, error) {
	ns, err := i.Namespace(ctx, w.Object().GetNamespace(), Cached)
	if err != nil {
		return false, err
	}
	p, err := i.Of(ctx, w, ns, Cached)
	return err == nil && !p.HasPolicy(), err
}
