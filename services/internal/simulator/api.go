package simulator

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

// objects are those of one reader, by kind and in the order of their names. A stored object is never changed.
type objects map[string][]client.Object

func kindOf(obj runtime.Object) string {
	return strings.TrimSuffix(reflect.TypeOf(obj).Elem().Name(), "List")
}

func (all objects) index(kind, name string) (int, bool) {
	return slices.BinarySearchFunc(all[kind], name, func(obj client.Object, name string) int {
		return strings.Compare(obj.GetName(), name)
	})
}

func (all objects) find(kind, name string) client.Object {
	if at, found := all.index(kind, name); found {
		return all[kind][at]
	}
	return nil
}

// replace stores obj under the name, or with nil removes what has it. It returns what was there.
func (all objects) replace(kind, name string, obj client.Object) (old client.Object) {
	at, found := all.index(kind, name)
	if found {
		old = all[kind][at]
		all[kind] = slices.Delete(all[kind], at, at+1)
	}
	if obj != nil {
		all[kind] = slices.Insert(all[kind], at, obj)
	}
	return old
}

// Get implements client.Reader. Like the watcher's cache, it shares what it returns.
func (all objects) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	obj := all.find(kindOf(into), key.Name)
	if obj == nil {
		return apierrors.NewNotFound(schema.GroupResource{Resource: kindOf(into)}, key.Name)
	}
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(obj).Elem())
	return nil
}

// List implements client.Reader, with the cache's indexes.
func (all objects) List(_ context.Context, into client.ObjectList, opts ...client.ListOption) error {
	options := (&client.ListOptions{}).ApplyOptions(opts)
	var items []runtime.Object
	for _, obj := range all[kindOf(into)] {
		hasLabels := options.LabelSelector == nil || options.LabelSelector.Matches(labels.Set(obj.GetLabels()))
		if hasLabels && (options.FieldSelector == nil || indexed(obj, options.FieldSelector)) {
			items = append(items, obj)
		}
	}
	if len(items) == 0 {
		return nil
	}
	return meta.SetList(into, items)
}

func indexed(obj client.Object, selector fields.Selector) bool {
	name, keys := cache.Index(obj)
	want, usesIndex := selector.RequiresExactMatch(name)
	// The watcher checks what the API server selects for it once more.
	return !usesIndex || slices.Contains(keys(obj), want)
}

// apiServer stores the objects, and tells the checker, the controllers and the watcher of each change.
type apiServer struct {
	*world
	objects
	version int
}

func clone[T client.Object](obj T) T {
	copied, _ := obj.DeepCopyObject().(T)
	return copied
}

// put creates or replaces an object. The caller must not change it afterwards.
func (a *apiServer) put(obj client.Object) {
	a.version, a.idle = a.version+1, false
	obj.SetResourceVersion(strconv.Itoa(a.version))
	if obj.GetUID() == "" {
		obj.SetUID(types.UID(fmt.Sprint("uid-", a.version)))
		obj.SetCreationTimestamp(metav1.NewTime(a.now.Truncate(time.Second)))
		obj.SetGeneration(1)
	}
	a.replace(kindOf(obj), obj.GetName(), obj)
	a.checker.Saw(obj)
	a.changed(obj, obj)
}

func (a *apiServer) remove(obj client.Object) {
	a.idle = false
	a.replace(kindOf(obj), obj.GetName(), nil)
	a.checker.Gone(obj)
	a.changed(obj, nil)
}

func (a *apiServer) changed(about, now client.Object) {
	// The watcher polls the Jobs that it waits for.
	if a.watcher != nil && kindOf(about) != "Job" {
		a.watcher.hear(kindOf(about), about.GetName(), now)
	}
	for _, c := range a.controllers {
		c.hasWork = c.hasWork || about.GetName() == c.manifest.Name || about.GetLabels()[story.NameLabel] == c.manifest.Name
	}
}

// unchanged returns the stored object if it is still as it was read.
func (a *apiServer) unchanged(read client.Object) (client.Object, error) {
	resource := schema.GroupResource{Resource: kindOf(read)}
	switch stored := a.find(kindOf(read), read.GetName()); {
	case stored == nil:
		return nil, apierrors.NewNotFound(resource, read.GetName())
	case stored.GetResourceVersion() != read.GetResourceVersion():
		return nil, apierrors.NewConflict(resource, read.GetName(), errors.New("it has changed"))
	default:
		return stored, nil
	}
}

// labelled returns a workload's objects of one kind, whoever owns them.
func labelled[T client.Object](a *apiServer, kind, workload string) []T {
	var found []T
	for _, obj := range a.objects[kind] {
		if typed, ok := obj.(T); ok && obj.GetLabels()[story.NameLabel] == workload {
			found = append(found, typed)
		}
	}
	return found
}
