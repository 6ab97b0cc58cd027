package unused

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

const pageSize = 500

// snapshot lists each kind once, however many rules read it.
type snapshot struct {
	ctx    context.Context //nolint:containedctx // It lasts for one scan.
	client client.Client
	// namespace is the only one that is reported. It is empty if there are more.
	namespace string
	lists     map[listKey]listed
	// err is the first list that failed for the rule at work. That rule then calls nothing unused.
	err error
}

type listKey struct {
	schema.GroupVersionKind
	namespace string
}

type listed struct {
	objects []client.Object
	err     error
}

// object is a pointer to an API type.
type object[T any] interface {
	*T
	client.Object
}

// list returns the objects of a namespace, or of all. A kind that the cluster lacks has none.
func list[T any, P object[T]](s *snapshot, namespace string) []P {
	kind, err := s.client.GroupVersionKindFor(P(new(T)))
	if err != nil {
		s.err = err
		return nil
	}
	var typed []P
	for _, obj := range s.objects(kind, namespace, func() (client.ObjectList, error) {
		empty, err := s.client.Scheme().New(kind.GroupVersion().WithKind(kind.Kind + "List"))
		page, _ := empty.(client.ObjectList)
		return page, err
	}) {
		if p, ok := obj.(P); ok {
			typed = append(typed, p)
		}
	}
	return typed
}

func (s *snapshot) objects(
	kind schema.GroupVersionKind, namespace string, newPage func() (client.ObjectList, error),
) []client.Object {
	key := listKey{kind, namespace}
	l, known := s.lists[key]
	if !known {
		l.objects, l.err = s.fetch(namespace, newPage)
		s.lists[key] = l
	}
	if l.err != nil && !lookup.Absent(l.err) && s.err == nil {
		s.err = fmt.Errorf("list %ss: %w", kind.Kind, l.err)
	}
	return l.objects
}

func (s *snapshot) fetch(namespace string, newPage func() (client.ObjectList, error)) ([]client.Object, error) {
	pages := pager.New(func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		page, err := newPage()
		if err != nil {
			return nil, err
		}
		return page, s.client.List(ctx, page, client.InNamespace(namespace), client.Limit(opts.Limit),
			client.Continue(opts.Continue))
	})
	var all []client.Object
	err := pages.EachListItem(s.ctx, metav1.ListOptions{Limit: pageSize}, func(item runtime.Object) error {
		obj, _ := item.(client.Object)
		obj.SetManagedFields(nil)
		all = append(all, obj)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// absent reports whether a list of this kind found that the cluster lacks it.
func (s *snapshot) absent(kind string) bool {
	for key, l := range s.lists {
		if key.Kind == kind && lookup.Absent(l.err) {
			return true
		}
	}
	return false
}
