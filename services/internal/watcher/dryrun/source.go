package dryrun

import (
	"context"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// source stands in for the watcher's cache. It shows the cluster with the applied objects in place of their namesakes.
type source struct {
	cluster client.Reader
	applied []client.Object
	// lists has each kind read only once in each namespace.
	lists map[listKey][]client.Object
}

type listKey struct {
	list      reflect.Type
	namespace string
}

func (*source) Watches(*workload.Kind) bool                         { return true }
func (*source) StartWatching(context.Context, *workload.Kind) error { return nil }
func (*source) Follow(context.Context, string) error                { return nil }

func (s *source) Get(ctx context.Context, key client.ObjectKey, into client.Object, opts ...client.GetOption) error {
	for _, obj := range slices.Backward(s.applied) {
		if reflect.TypeOf(obj) == reflect.TypeOf(into) && client.ObjectKeyFromObject(obj) == key {
			reflect.ValueOf(into).Elem().Set(reflect.ValueOf(obj).Elem())
			return nil
		}
	}
	return s.cluster.Get(ctx, key, into, opts...)
}

func (s *source) List(ctx context.Context, into client.ObjectList, opts ...client.ListOption) error {
	options := (&client.ListOptions{}).ApplyOptions(opts)
	all, err := s.all(ctx, into, options.Namespace)
	var items []runtime.Object
	for _, obj := range all {
		if options.FieldSelector != nil {
			index, keysOf := cache.Index(obj)
			if want, _ := options.FieldSelector.RequiresExactMatch(index); !slices.Contains(keysOf(obj), want) {
				continue
			}
		}
		items = append(items, obj)
	}
	if err != nil {
		return err
	}
	return meta.SetList(into, items)
}

func (s *source) all(ctx context.Context, like client.ObjectList, namespace string) ([]client.Object, error) {
	key := listKey{reflect.TypeOf(like), namespace}
	if all, read := s.lists[key]; read {
		return all, nil
	}
	list, _ := like.DeepCopyObject().(client.ObjectList)
	if err := s.cluster.List(ctx, list, client.InNamespace(namespace)); err != nil && !lookup.Absent(err) {
		return nil, err
	}
	items, err := meta.ExtractList(list)
	var all []client.Object
	for _, item := range items {
		obj, _ := item.DeepCopyObject().(client.Object)
		cache.Slim(obj)
		all = append(all, obj)
	}
	itemType, _ := key.list.Elem().FieldByName("Items")
	for _, obj := range s.applied {
		if reflect.TypeOf(obj).Elem() == itemType.Type.Elem() && (namespace == "" || obj.GetNamespace() == namespace) {
			all = append(slices.DeleteFunc(all, func(old client.Object) bool {
				return client.ObjectKeyFromObject(old) == client.ObjectKeyFromObject(obj)
			}), obj)
		}
	}
	if s.lists == nil {
		s.lists = map[listKey][]client.Object{}
	}
	s.lists[key] = all
	return all, err
}

func clearObject(obj client.Object) { reflect.ValueOf(obj).Elem().SetZero() }

// keepUnstated leaves an object the labels and annotations that its manifest does not mention.
func keepUnstated(obj, live client.Object) {
	obj.SetLabels(labels.Merge(live.GetLabels(), obj.GetLabels()))
	obj.SetAnnotations(labels.Merge(live.GetAnnotations(), obj.GetAnnotations()))
}
