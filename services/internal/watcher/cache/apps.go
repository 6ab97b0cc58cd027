package cache

import (
	"context"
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

// MemberOf returns how the workload appears in an app. Its App is empty if it is in none.
func (i *Plans) MemberOf(w workload.Workload) app.Member {
	if own := app.MemberOf(w); own.App != "" {
		return own
	}
	return i.Dialect.MemberOf(w)
}

// Members returns the app's workloads, in the order of their keys.
func (i *Plans) Members(ctx context.Context, key workload.Key) ([]app.Workload, error) {
	all, err := i.Workloads(ctx, key.Namespace)
	if err != nil {
		return nil, err
	}
	referred := workload.Referents(all)
	var members []app.Workload
	for _, w := range all {
		if err := i.Resolve(ctx, w, Cached); err != nil {
			return nil, err
		}
		member := i.MemberOf(w)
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
