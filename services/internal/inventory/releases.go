package inventory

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
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// History is the Releases of one workload UID, oldest first.
type History []*v1alpha1.Release

// Head returns the current release, or nil.
func (h History) Head() *v1alpha1.Release {
	if len(h) == 0 {
		return nil
	}
	return h[len(h)-1]
}

// Admits reports whether pods with this hash may run.
func (h History) Admits(hash string) bool {
	return hash != "" && slices.ContainsFunc(h, func(rel *v1alpha1.Release) bool {
		return rel.Status.Admitted && rel.Status.PodHash == hash || slices.Contains(rel.Status.RunningHashes, hash)
	})
}

// ReleaseKey returns the key of the Release's workload.
func ReleaseKey(rel *v1alpha1.Release) workload.Key {
	return workload.Key{Namespace: rel.Namespace, Kind: rel.Spec.Workload.Kind, Name: rel.Spec.Workload.Name}
}

// Histories returns the Releases of each workload that has had this name, with this process's own writes.
func (i *Inventory) Histories(ctx context.Context, key workload.Key) (map[types.UID]History, error) {
	// The overlay is read first: an entry leaves it only once the cache has caught up.
	all := i.written.of(key)
	var list v1alpha1.ReleaseList
	if err := i.cache.List(ctx, &list, client.InNamespace(key.Namespace), client.MatchingFields{byWorkload: key.String()}); err != nil {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	for n := range list.Items {
		cached := &list.Items[n]
		switch at := slices.IndexFunc(all, func(rel *v1alpha1.Release) bool { return rel.Name == cached.Name }); {
		case at < 0:
			all = append(all, cached)
		case !newer(all[at], cached):
			all[at] = cached
			i.written.catchUp(Change{New: cached})
		}
	}
	slices.SortFunc(all, func(a, b *v1alpha1.Release) int { return cmp.Compare(a.Spec.Number, b.Spec.Number) })
	histories := map[types.UID]History{}
	for _, rel := range all {
		histories[rel.Spec.Workload.UID] = append(histories[rel.Spec.Workload.UID], rel)
	}
	return histories, nil
}

// AllReleases returns the cached Releases of one namespace, or of all.
func (i *Inventory) AllReleases(ctx context.Context, namespace string) ([]v1alpha1.Release, error) {
	var list v1alpha1.ReleaseList
	if err := i.cache.List(ctx, &list, client.InNamespace(namespace)); err != nil {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	return list.Items, nil
}

// Wrote makes a Release that the API server has just returned visible before the watch brings it.
func (i *Inventory) Wrote(rel *v1alpha1.Release) {
	rel.ManagedFields = nil
	i.written.put(rel)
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
	key := ReleaseKey(rel)
	o.releases[key] = append(slices.DeleteFunc(o.releases[key], func(r *v1alpha1.Release) bool { return r.Name == rel.Name }), rel)
}

func (o *overlay) catchUp(c Change) {
	seen, ok := cmp.Or(c.New, c.Old).(*v1alpha1.Release)
	if !ok {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	key := ReleaseKey(seen)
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
