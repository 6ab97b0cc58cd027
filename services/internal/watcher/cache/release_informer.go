package cache

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	toolscache "k8s.io/client-go/tools/cache"
	ctrlcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// releaseInformer holds each Release as it is, or archived. The library's own reader knows only the first form.
type releaseInformer struct {
	toolscache.SharedIndexInformer
	archive archive
}

func (r *releaseInformer) transform(obj any) (any, error) {
	rel, isWhole := obj.(*v1alpha1.Release)
	if !isWhole {
		return obj, nil
	}
	if Slim(rel); !atRest(rel) {
		return rel, nil
	}
	return r.archive.put(rel)
}

// atRest reports whether a Release is of interest to nobody but its own workload.
// While it has an owner, the garbage collector says when that workload is gone.
func atRest(rel *v1alpha1.Release) bool {
	isKept := rel.DeletionTimestamp == nil && len(rel.OwnerReferences) > 0
	isOver := rel.Status.Ended == decide.EndSuperseded && decide.Idle(rel) && len(rel.Status.Outbox) == 0
	return isKept && isOver && len(waitKeys(rel)) == 0
}

// indexKeys has each key of a whole Release twice: for its own namespace, and for a search of all.
func indexKeys(obj any) ([]string, error) {
	if kept, isArchived := obj.(*archived); isArchived {
		return []string{kept.Namespace + "/" + kept.workload}, nil
	}
	rel, _ := obj.(*v1alpha1.Release)
	var keys []string
	for _, key := range releaseKeys(rel) {
		keys = append(keys, rel.Namespace+"/"+key, "/"+key)
	}
	return keys, nil
}

func (r *releaseInformer) watch(ctx context.Context, c ctrlcache.Cache, notify func(Change)) error {
	informer, err := c.GetInformer(ctx, &v1alpha1.Release{}, ctrlcache.BlockUntilSynced(false))
	if err != nil {
		return fmt.Errorf("watch Releases: %w", err)
	}
	r.SharedIndexInformer, _ = informer.(toolscache.SharedIndexInformer)
	if err := r.AddIndexers(toolscache.Indexers{byWorkload: indexKeys}); err != nil {
		return fmt.Errorf("index Releases: %w", err)
	}
	_, err = r.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(obj any, initial bool) {
			if _, isArchived := obj.(*archived); !isArchived || !initial {
				notify(Change{New: r.object(obj), Initial: initial})
			}
		},
		UpdateFunc: func(old, obj any) { notify(Change{Old: r.object(old), New: r.object(obj)}) },
		DeleteFunc: func(obj any) { notify(Change{Old: r.object(obj)}) },
	})
	return err
}

// object is whole for a handler, which has nobody to return an error to.
func (r *releaseInformer) object(obj any) client.Object {
	rel, err := r.whole(obj)
	if err != nil {
		slog.Error("cannot pass on a change", "error", err)
		return nil
	}
	return rel
}

func (r *releaseInformer) whole(obj any) (*v1alpha1.Release, error) {
	switch o := obj.(type) {
	case toolscache.DeletedFinalStateUnknown:
		return r.whole(o.Obj)
	case *archived:
		return r.archive.open(o)
	case *v1alpha1.Release:
		return o, nil
	}
	return nil, fmt.Errorf("the cache of Releases holds a %T", obj)
}

// list selects only by the index by workload, because opening every archived Release would take the memory back.
func (r *releaseInformer) list(into *v1alpha1.ReleaseList, options *client.ListOptions) error {
	if r.SharedIndexInformer == nil || !r.HasSynced() {
		return &ctrlcache.ErrCacheNotStarted{}
	}
	if options.FieldSelector == nil {
		return errors.New("the cache lists Releases only by its index")
	}
	key, _ := options.FieldSelector.RequiresExactMatch(byWorkload)
	found, err := r.GetIndexer().ByIndex(byWorkload, options.Namespace+"/"+key)
	into.Items = make([]v1alpha1.Release, len(found))
	for n, obj := range found {
		rel, err := r.whole(obj)
		if err != nil {
			return err
		}
		into.Items[n] = *rel
	}
	return err
}
