package mirror

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

const (
	retryDelay = time.Second
	// pageSize bounds how many objects are in memory whole at a time.
	pageSize = 500
)

// scope says which objects of a kind are kept.
type scope int

const (
	everyNamespace scope = iota
	followedNamespaces
	// optionalKind is followedNamespaces, for a kind that may be taken out of the cluster.
	optionalKind
)

// table has the objects of one kind.
type table struct {
	*Mirror
	scope
	kind       schema.GroupVersionKind
	objectType reflect.Type
	objects    toolscache.Indexer
	filled     chan struct{}
	failure    atomic.Pointer[error]

	// writing is held for a whole list, so that the watch drops no change that comes after it.
	writing sync.Mutex
	// listedAt has the resourceVersion of each namespace's list. With everyNamespace, it has that of the empty name.
	listedAt sync.Map
}

func newTable(m *Mirror, like client.Object, s scope) *table {
	kind, err := apiutil.GVKForObject(like, m.Client.Scheme())
	utilruntime.Must(err)
	return &table{
		Mirror: m, scope: s, kind: kind, objectType: reflect.TypeOf(like), objects: newIndexer(like),
		filled: make(chan struct{}),
	}
}

func (t *table) newList() client.ObjectList {
	listKind := t.kind.GroupVersion().WithKind(t.kind.Kind + "List")
	if t.objectType == reflect.TypeFor[*metav1.PartialObjectMetadata]() {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(listKind)
		return list
	}
	// newTable has found the kind in the scheme.
	empty, _ := t.Client.Scheme().New(listKind)
	list, _ := empty.(client.ObjectList)
	return list
}

// wanted leaves out the objects that the watcher never reads.
func (t *table) wanted() client.ListOption {
	switch t.kind.Kind {
	case "Event":
		return client.MatchingFields{"type": corev1.EventTypeWarning}
	case webhooks.Mutating, webhooks.Validating:
		return client.MatchingFields{metav1.ObjectNameField: webhooks.ConfigName}
	}
	return &client.ListOptions{}
}

// run keeps the table up to date until ctx ends.
func (t *table) run(ctx context.Context) {
	for version, lasts := "", true; lasts; lasts = pause.For(ctx, retryDelay) {
		var err error
		if version == "" {
			version, err = t.listAll(ctx)
		}
		if err == nil {
			version, err = t.watchFrom(ctx, version)
		}
		switch {
		case apierrors.IsResourceExpired(err) || apierrors.IsGone(err) || t.isRemoved(err) ||
			apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge):
			version = ""
		case err != nil && ctx.Err() == nil:
			err = fmt.Errorf("cannot watch %ss: %w", t.kind.Kind, err)
			if t.failure.Swap(&err) == nil {
				slog.Error("lost sight of the cluster", "error", err)
			}
		}
	}
}

func (t *table) isRemoved(err error) bool { return t.scope == optionalKind && lookup.Absent(err) }

// listAll reads everything afresh, and returns a resourceVersion from before that.
func (t *table) listAll(ctx context.Context) (version string, _ error) {
	probe := t.newList()
	err := t.Client.List(ctx, probe, t.wanted(), client.InNamespace(metav1.NamespaceDefault), client.Limit(1))
	if err != nil {
		return "", err
	}
	names := []string{metav1.NamespaceAll}
	if t.scope != everyNamespace {
		listing, done := context.WithCancel(ctx)
		defer done()
		names = t.namespaces.keepAll(listing)
	}
	for _, namespace := range names {
		t.writing.Lock()
		err := t.list(ctx, namespace)
		t.writing.Unlock()
		if err != nil {
			return "", err
		}
	}
	if !pause.Closed(t.filled) {
		close(t.filled)
	}
	return probe.GetResourceVersion(), nil
}

// listOnce reads a namespace, unless the table has it.
func (t *table) listOnce(ctx context.Context, namespace string) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	if t.has(namespace) {
		return nil
	}
	return t.list(ctx, namespace)
}

func (t *table) has(namespace string) bool {
	_, listed := t.listedAt.Load(namespace)
	return listed
}

// list replaces the objects of a namespace. Its caller holds writing.
func (t *table) list(ctx context.Context, namespace string) error {
	initial, exists := !t.has(namespace), map[client.ObjectKey]bool{}
	page := t.newList()
	for more := true; more; more = page.GetContinue() != "" {
		next := client.Continue(page.GetContinue())
		page = t.newList()
		err := t.Client.List(ctx, page, t.wanted(), client.InNamespace(namespace), client.Limit(pageSize), next)
		if err != nil && !t.isRemoved(err) {
			return err
		}
		// With its own allocation, an object does not keep its whole page in memory. The list is one, so this cannot fail.
		_ = meta.EachListItemWithAlloc(page, func(item runtime.Object) error {
			obj, _ := item.(client.Object)
			exists[client.ObjectKeyFromObject(obj)] = true
			t.put(obj, initial)
			return nil
		})
	}
	for _, obj := range t.find(namespace, "") {
		if !exists[client.ObjectKeyFromObject(obj)] {
			t.remove(obj)
		}
	}
	t.listedAt.Store(namespace, page.GetResourceVersion())
	return nil
}

// watchFrom takes changes until the watch ends, and returns how far it has come.
func (t *table) watchFrom(ctx context.Context, version string) (string, error) {
	from := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version, AllowWatchBookmarks: true}}
	changes, err := t.Client.Watch(ctx, t.newList(), from, t.wanted())
	if err != nil {
		return version, err
	}
	defer changes.Stop()
	t.failure.Store(nil)
	for change := range changes.ResultChan() {
		obj, isObject := change.Object.(client.Object)
		if !isObject {
			return version, apierrors.FromObject(change.Object)
		}
		version = obj.GetResourceVersion()
		if change.Type != watch.Bookmark {
			t.take(change.Type, obj)
		}
	}
	return version, nil
}

// take passes over a change in a namespace that is not followed, and one that its list has had already.
func (t *table) take(change watch.EventType, obj client.Object) {
	t.writing.Lock()
	defer t.writing.Unlock()
	namespace := obj.GetNamespace()
	if t.scope == everyNamespace {
		namespace = metav1.NamespaceAll
	}
	stored, listed := t.listedAt.Load(namespace)
	listedAt, _ := stored.(string)
	switch order, err := resourceversion.CompareResourceVersion(obj.GetResourceVersion(), listedAt); {
	case !listed || err == nil && order <= 0:
	case change == watch.Deleted:
		t.remove(obj)
	default:
		t.put(obj, false)
	}
}

func (t *table) put(obj client.Object, initial bool) {
	old := t.get(client.ObjectKeyFromObject(obj))
	if old != nil && old.GetResourceVersion() == obj.GetResourceVersion() {
		return
	}
	if old != nil && old.GetUID() != obj.GetUID() {
		t.remove(old)
		old = nil
	}
	cache.Slim(obj)
	_ = t.objects.Update(obj)
	t.Notify(cache.Change{Old: old, New: obj, Initial: initial})
	if _, isNamespace := obj.(*corev1.Namespace); isNamespace {
		pause.Wake(t.namespaces.changed)
	}
}

func (t *table) remove(obj client.Object) {
	cache.Slim(obj)
	_ = t.objects.Delete(obj)
	t.Notify(cache.Change{Old: obj})
}

// forget drops a namespace, and tells nobody.
func (t *table) forget(namespace string) {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.listedAt.Delete(namespace)
	for _, obj := range t.find(namespace, "") {
		_ = t.objects.Delete(obj)
	}
}
