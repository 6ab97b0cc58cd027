package inventory

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/app"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Member is a workload of an app.
type Member struct {
	app.Member
	Workload workload.Workload
}

// MemberOf returns how the workload appears in an app. Its App is empty if it is in none.
func (i *Inventory) MemberOf(w workload.Workload) app.Member {
	if own := app.MemberOf(w); own.App != "" {
		return own
	}
	return i.keptn.MemberOf(w)
}

// Members returns the app's workloads.
func (i *Inventory) Members(ctx context.Context, key workload.Key) ([]Member, error) {
	all, err := i.Workloads(ctx, key.Namespace)
	if err != nil {
		return nil, err
	}
	var members []Member
	referred := map[workload.Key]bool{}
	for _, w := range all {
		if r, ok := w.(*argo.Rollout); ok {
			referred[workload.Key{Namespace: key.Namespace, Kind: workload.KindDeployment, Name: r.ReferredDeployment()}] = true
			err = cmp.Or(err, i.Resolve(ctx, r))
		}
		if m := i.MemberOf(w); m.App == key.Name && w.Object().GetDeletionTimestamp() == nil {
			members = append(members, Member{Member: m, Workload: w})
		}
	}
	members = slices.DeleteFunc(members, func(m Member) bool { return referred[workload.KeyOf(m.Workload)] })
	slices.SortFunc(members, func(a, b Member) int {
		return strings.Compare(workload.KeyOf(a.Workload).String(), workload.KeyOf(b.Workload).String())
	})
	return members, err
}

// App returns the app as it is now defined, or nil. With live set it asks the API server.
func (i *Inventory) App(ctx context.Context, ns *corev1.Namespace, name string, members []Member, live bool) (*app.App, error) {
	var reader client.Reader = i.cache
	if live {
		reader = i.Live
	}
	own := &v1alpha1.App{}
	if err := reader.Get(ctx, client.ObjectKey{Namespace: ns.Name, Name: name}, own); !kinds.Absent(err) {
		return app.From(own), err
	}
	present := make([]app.Member, len(members))
	for n, m := range members {
		present[n] = m.Member
	}
	return i.keptn.App(ctx, reader, ns, name, present)
}

// AppPlan returns the tasks that apply to the app.
func (i *Inventory) AppPlan(ctx context.Context, a *app.App, ns *corev1.Namespace, mode v1alpha1.Mode) (plan.Plan, error) {
	catalog, err := plan.ReadCatalog(ctx, i.cache, ns)
	if err != nil {
		return plan.Plan{}, err
	}
	return plan.ForApp(a.Settings, catalog, mode), nil
}
