package cache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Releases reads them, with the writes of this process that the cache has yet to show.
type Releases struct {
	Readers
	written overlay
}

// Histories returns the Releases of each workload that has had this name, with this process's own writes.
func (i *Releases) Histories(ctx context.Context, key workload.Key) (map[types.UID]release.History, error) {
	// The overlay is read first: an entry leaves it only once the cache has caught up.
	all := i.written.of(key)
	found, err := i.list(ctx, client.InNamespace(key.Namespace), client.MatchingFields{byWorkload: key.String()})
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
func (i *Releases) LiveHistories(ctx context.Context, key workload.Key) (map[types.UID]release.History, error) {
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
func (i *Releases) LiveHistory(ctx context.Context, w workload.Workload) (release.History, error) {
	histories, err := i.LiveHistories(ctx, workload.KeyOf(w))
	return histories[w.Object().GetUID()], err
}

// Active returns the cached Releases of one namespace, or of all, but for the superseded ones that are at rest.
func (i *Releases) Active(ctx context.Context, namespace string) ([]v1alpha1.Release, error) {
	return i.list(ctx, client.InNamespace(namespace), client.MatchingFields{byWorkload: active})
}

func (i *Releases) list(ctx context.Context, opts ...client.ListOption) ([]v1alpha1.Release, error) {
	var list v1alpha1.ReleaseList
	if err := i.Source.List(ctx, &list, opts...); err != nil {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	return list.Items, nil
}

// Wrote makes a Release that the API server has just returned visible before the watch brings it.
func (i *Releases) Wrote(rel *v1alpha1.Release) {
	rel.ManagedFields = nil
	i.written.put(rel)
}

// Saw takes news from the cache, which may have caught up with a write.
func (i *Inventory) Saw(c Change) {
	i.Releases.written.catchUp(c)
	i.Webhooks.noteSuspension(c)
}

// Forget undoes Wrote for a Release that is gone.
func (i *Releases) Forget(rel *v1alpha1.Release) { i.written.catchUp(Change{Old: rel}) }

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

// Waiters returns the workloads and apps that have a task which waits for this one.
func (i *Releases) Waiters(ctx context.Context, key workload.Key) ([]workload.Key, error) {
	return i.keysOf(ctx, client.InNamespace(key.Namespace), client.MatchingFields{byWorkload: awaiting(key)})
}

func (i *Releases) keysOf(ctx context.Context, opts ...client.ListOption) ([]workload.Key, error) {
	found, err := i.list(ctx, opts...)
	var keys []workload.Key
	seen := map[workload.Key]bool{}
	for n := range found {
		if key := release.KeyOf(&found[n]); !seen[key] {
			keys, seen[key] = append(keys, key), true
		}
	}
	return keys, err
}

// Queue returns the claims on a lock that the cache shows.
func (i *Releases) Queue(ctx context.Context, name string) (lock.Queue, error) {
	keys, err := i.keysOf(ctx, client.MatchingFields{byWorkload: claiming(name)})
	var all []release.History
	for _, key := range keys {
		histories, err := i.Histories(ctx, key)
		if err != nil {
			return nil, err
		}
		all = slices.AppendSeq(all, maps.Values(histories))
	}
	return lock.QueueOf(name, all...), err
}

// Latest returns the release of a workload or an app that has begun and has not ended, or nil.
func (i *Releases) Latest(ctx context.Context, key workload.Key) *v1alpha1.Release {
	// An error here is a cache that is starting or closing.
	histories, _ := i.Histories(ctx, key)
	for _, history := range histories {
		if head := history.Head(); release.Begun(head) && head.Status.Ended == "" {
			return head
		}
	}
	return nil
}
