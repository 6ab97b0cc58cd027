package mirror

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

var errNotRead = errors.New("the watcher has yet to read this kind")

func (m *Mirror) tableOf(objectOrList runtime.Object) (*table, error) {
	if stored, exists := m.tables.Load(reflect.TypeOf(objectOrList)); exists {
		if t, _ := stored.(*table); pause.Closed(t.filled) {
			return t, nil
		}
	}
	return nil, fmt.Errorf("%T: %w", objectOrList, errNotRead)
}

// Get implements client.Reader. The object shares its maps and lists with the mirror's.
func (m *Mirror) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	t, err := m.tableOf(into)
	if err != nil {
		return err
	}
	obj := t.get(key)
	if obj == nil {
		return apierrors.NewNotFound(schema.GroupResource{Group: t.kind.Group, Resource: t.kind.Kind}, key.Name)
	}
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(obj).Elem())
	return nil
}

// List implements client.Reader, by namespace and by cache.Index.
func (m *Mirror) List(_ context.Context, into client.ObjectList, opts ...client.ListOption) error {
	t, err := m.tableOf(into)
	if err != nil {
		return err
	}
	options := (&client.ListOptions{}).ApplyOptions(opts)
	var value string
	if options.FieldSelector != nil {
		value = options.FieldSelector.Requirements()[0].Value
	}
	var items []runtime.Object
	for _, obj := range t.find(options.Namespace, value) {
		items = append(items, obj)
	}
	return meta.SetList(into, items)
}

// index is the only one. An object is in it under its namespace, and under each of its values with and without that.
const index = "index"

func indexKey(namespace, value string) string { return namespace + "/" + value }

func newIndexer(like client.Object) toolscache.Indexer {
	_, valuesOf := cache.Index(like)
	return toolscache.NewIndexer(toolscache.MetaNamespaceKeyFunc, toolscache.Indexers{
		index: func(stored any) ([]string, error) {
			obj, _ := stored.(client.Object)
			keys := []string{indexKey(obj.GetNamespace(), "")}
			if valuesOf != nil {
				for _, value := range valuesOf(obj) {
					keys = append(keys, indexKey(obj.GetNamespace(), value), indexKey("", value))
				}
			}
			return keys, nil
		},
	})
}

// get returns nil if there is no such object. An indexer in memory has no errors.
func (t *table) get(key client.ObjectKey) client.Object {
	stored, _, _ := t.objects.GetByKey(toolscache.NamespacedNameAsObjectName(key).String())
	obj, _ := stored.(client.Object)
	return obj
}

// find returns the objects of a namespace that have a value in the index. Either may be empty, for any.
func (t *table) find(namespace, value string) (found []client.Object) {
	all, _ := t.objects.ByIndex(index, indexKey(namespace, value))
	if namespace == "" && value == "" {
		all = t.objects.List()
	}
	for _, stored := range all {
		obj, _ := stored.(client.Object)
		found = append(found, obj)
	}
	return found
}
