package cache

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Histories returns the Releases of each workload that has had this name, with this process's own writes.
func (i *Inventory) Histories(ctx context.Context, key workload.Key) (map[types.UID]release.History, error) {
	// The overlay is read first: an entry leaves it only once the cache has caught up.
	all := i.written.of(key)
	found, err := i.releases(ctx, client.InNamespace(key.Namespace), client.MatchingFields{byWorkload: key.String()})
	if err != nil {
		return nil, err
	}
	for n := range found {
		cached := &found[n]
		switch at := slices.IndexFunc(all, func(rel *v1alpha1.Release) bool { return rel.Name == cached.Name }); {
		case at < 0:
			all = append(all, cached)
		case !newer(all[at], cached):
			all[at] = cached
			i.written.catchUp(Change{New: cached})
		}
	}
	return release.Histories(all), nil
}

// LiveHistories is Histories as the API server has them.
func (i *Inventory) LiveHistories(ctx context.Context, key workload.Key) (map[types.UID]release.History, error) {
	var list v1alpha1.ReleaseList
	ofName := client.MatchingFields{"spec.workload.name": key.Name}
	if err := i.Live.List(ctx, &list, client.InNamespace(key.Namespace), ofName); err != nil {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	var all []*v1alpha1.Release
	for n := range list.Items {
		if rel := &list.Items[n]; release.KeyOf(rel) == key {
			all = append(all, rel)
		}
	}
	return release.Histories(all), nil
}

// LiveHistory reads the workload's Releases from the API server.
func (i *Inventory) LiveHistory(ctx context.Context, w workload.Workload) (release.History, error) {
	histories, err := i.LiveHistories(ctx, workload.KeyOf(w))
	return histories[w.Object().GetUID()], err
}

// ActiveReleases returns the cached Releases of one namespace, or of all, but for the superseded ones that are at rest.
func (i *Inventory) ActiveReleases(ctx context.Context, namespace string) ([]v1alpha1.Release, error) {
	return i.releases(ctx, client.InNamespace(namespace), client.MatchingFields{byWorkload: active})
}

func (i *Inventory) releases(ctx context.Context, opts ...client.ListOption) ([]v1alpha1.Release, error) {
	var list v1alpha1.ReleaseList
	if err := i.Source.List(ctx, &list, opts...); err != nil {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	return list.Items, nil
}

// Wrote makes a Release that the API server has just returned visible before the watch brings it.
func (i *Inventory) Wrote(rel *v1alpha1.Release) {
	rel.ManagedFields = nil
	i.written.put(rel)
}

// Saw takes news from the cache, which may have caught up with a write.
func (i *Inventory) Saw(c Change) {
	i.written.catchUp(c)
	i.noteSuspension(c)
}

// Forget undoes Wrote for a Release that is gone.
func (i *Inventory) Forget(rel *v1alpha1.Release) { i.written.catchUp(Change{Old: rel}) }

// overlay holds the Releases that are newer than the cache's.
type overlay struct {
	mu       sync.Mutex
	releases map[workload.Key][]*v1alpha1.Release
}

func (o *overlay) of(key workload.Key) []*v1alpha1.Release {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.releases[key])
}

func (o *overlay) put(rel *v1alpha1.Release) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.releases == nil {
		o.releases = map[workload.Key][]*v1alpha1.Release{}
	}
	key := release.KeyOf(rel)
	o.releases[key] = append(slices.DeleteFunc(o.releases[key], func(r *v1alpha1.Release) bool {
		return r.Name == rel.Name
	}), rel)
}

func (o *overlay) catchUp(c Change) {
	seen, ok := cmp.Or(c.New, c.Old).(*v1alpha1.Release)
	if !ok {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	key := release.KeyOf(seen)
	rest := slices.DeleteFunc(o.releases[key], func(r *v1alpha1.Release) bool {
		return r.UID == seen.UID && (c.New == nil || !newer(r, seen))
	})
	if len(rest) == 0 {
		delete(o.releases, key)
	} else {
		o.releases[key] = rest
	}
}

func newer(a, b *v1alpha1.Release) bool {
	order, err := resourceversion.CompareResourceVersion(a.ResourceVersion, b.ResourceVersion)
	return err == nil && order > 0
}
