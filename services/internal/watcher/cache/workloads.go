package cache

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// Workload returns the workload with its reference resolved, or nil if there is none.
func (i *Objects) Workload(ctx context.Context, key workload.Key, f Freshness) (workload.Workload, error) {
	w, err := lookup.Get(ctx, i.reader(f), key)
	if w == nil {
		return nil, err
	}
	return w, i.Resolve(ctx, w, f)
}

// Resolve gives a workload the template that it refers to. Only a referent that is a workload itself is cached whole.
func (i *Objects) Resolve(ctx context.Context, w workload.Workload, f Freshness) error {
	if ref := workload.ReferenceOf(w); ref != nil && kinds.Named(ref.Kind) == nil {
		f = Live
	}
	return lookup.Resolve(ctx, i.reader(f), w)
}

// Workloads returns those of one namespace or of all, with their references unresolved.
func (i *Objects) Workloads(ctx context.Context, namespace string) ([]workload.Workload, error) {
	return i.list(ctx, client.InNamespace(namespace))
}

// Referrers returns the workloads that take their template from this one.
func (i *Objects) Referrers(ctx context.Context, key workload.Key) ([]workload.Workload, error) {
	return i.list(ctx, client.InNamespace(key.Namespace), client.MatchingFields{byReferent: key.String()})
}

func (i *Objects) list(ctx context.Context, opts ...client.ListOption) ([]workload.Workload, error) {
	var all []workload.Workload
	for _, kind := range kinds.All {
		if !i.Source.Watches(kind) {
			continue
		}
		some, err := lookup.ListKind(ctx, i.Source, kind, opts...)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// Keys returns every workload that exists, and every workload and app with an active Release, in one namespace or all.
func (i *Objects) Keys(ctx context.Context, namespace string) ([]workload.Key, error) {
	workloads, err := i.Workloads(ctx, namespace)
	if err != nil {
		return nil, err
	}
	releases, err := i.Releases.Active(ctx, namespace)
	if err != nil {
		return nil, err
	}
	keys := make([]workload.Key, 0, len(workloads)+len(releases))
	for _, w := range workloads {
		keys = append(keys, workload.KeyOf(w))
	}
	for n := range releases {
		keys = append(keys, release.KeyOf(&releases[n]))
	}
	return keys, nil
}

// View returns the workload with all that the rules look at, but for its pods.
func (i *Objects) View(ctx context.Context, w workload.Workload) (release.View, error) {
	v, err := i.ownView(ctx, w)
	if workload.ReferenceOf(w) == nil || err != nil {
		return v, err
	}
	if referent := kinds.Wrap(workload.TemplateHolder(w)); referent != nil {
		referred, err := i.ownView(ctx, referent)
		v.Referent = &referred
		return v, err
	}
	return v, nil
}

func (i *Objects) ownView(ctx context.Context, w workload.Workload) (release.View, error) {
	histories, err := i.Releases.Histories(ctx, workload.KeyOf(w))
	if err != nil {
		return release.View{}, err
	}
	uid := w.Object().GetUID()
	revisions, err := i.revisions(ctx, kinds.Named(w.Kind()).Revisions, w.Object())
	v := release.NewView(w, revisions, histories[uid])
	v.Predecessors = release.PredecessorsOf(uid, histories)
	return v, err
}

func (i *Objects) revisions(
	ctx context.Context, kind workload.RevisionKind, owner client.Object,
) (workload.Revisions, error) {
	list := kind.NewList()
	if err := i.Source.List(ctx, list, client.InNamespace(owner.GetNamespace()), ownedBy(owner.GetUID())); err != nil {
		return nil, fmt.Errorf("list %ss: %w", kind, err)
	}
	var revisions workload.Revisions
	err := meta.EachListItem(list, func(item runtime.Object) error {
		revision, _ := item.(client.Object)
		revisions = append(revisions, revisionOf(revision))
		return nil
	})
	return revisions, err
}
