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
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// Apps returns those of a namespace.
func (i *Plans) Apps(ctx context.Context, namespace string, f Freshness) (app.Apps, error) {
	var list v1alpha1.AppList
	if err := i.reader(f).List(ctx, &list, client.InNamespace(namespace)); err != nil {
		return nil, fmt.Errorf("list Apps: %w", err)
	}
	return list.Items, nil
}

// MemberOf returns how the workload appears in an app. Its App is empty if it is in none.
func (i *Plans) MemberOf(ctx context.Context, w workload.Workload) app.Member {
	// An error here is a cache that is starting or closing.
	apps, _ := i.Apps(ctx, w.Object().GetNamespace(), Cached)
	return i.memberAmong(apps, w)
}

func (i *Plans) memberAmong(apps app.Apps, w workload.Workload) app.Member {
	// The workload's plan says if two Apps select it.
	if name, _ := apps.Of(w); name != "" {
		return app.Member{App: name, Name: w.Object().GetName()}
	}
	return i.Dialect.MemberOf(w)
}

// AppWarnings says what is probably wrong with an App, among the workloads of its namespace.
func (i *Plans) AppWarnings(ctx context.Context, a *v1alpha1.App) ([]string, error) {
	apps, appsErr := i.Apps(ctx, a.Namespace, Cached)
	workloads, err := i.Workloads(ctx, a.Namespace)
	return apps.Warnings(a, workloads), errors.Join(appsErr, err)
}

// Members returns the app's workloads, in the order of their keys.
func (i *Plans) Members(ctx context.Context, key workload.Key) ([]app.Workload, error) {
	apps, appsErr := i.Apps(ctx, key.Namespace, Cached)
	all, err := i.Workloads(ctx, key.Namespace)
	if err := errors.Join(appsErr, err); err != nil {
		return nil, err
	}
	referred := workload.Referents(all)
	var members []app.Workload
	for _, w := range all {
		if err := i.Resolve(ctx, w, Cached); err != nil {
			return nil, err
		}
		member := i.memberAmong(apps, w)
		if member.App != key.Name || w.Object().GetDeletionTimestamp() != nil || referred[workload.KeyOf(w)] {
			continue
		}
		view, err := i.View(ctx, w)
		if err != nil {
			return nil, err
		}
		members = append(members, app.Workload{Member: member, View: view})
	}
	slices.SortFunc(members, func(a, b app.Workload) int {
		return strings.Compare(workload.KeyOf(a.Workload).String(), workload.KeyOf(b.Workload).String())
	})
	return members, nil
}

// App returns the app as it is now defined, or nil. A dialect may tell the app's tasks of its members.
func (i *Plans) App(
	ctx context.Context, ns *corev1.Namespace, name string, members []app.Workload, f Freshness,
) (*app.App, error) {
	own := &v1alpha1.App{}
	switch err := i.reader(f).Get(ctx, client.ObjectKey{Namespace: ns.Name, Name: name}, own); {
	case err == nil:
		return app.From(own), nil
	case !lookup.Absent(err):
		return nil, fmt.Errorf("read App %s: %w", name, err)
	}
	present := make([]app.Member, len(members))
	for n, m := range members {
		present[n] = m.Member
	}
	return i.Dialect.App(ctx, i.reader(f), ns, name, present)
}
