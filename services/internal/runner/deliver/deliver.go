// Package deliver sends the events of Subscriptions and ClusterSubscriptions to their endpoints.
//
// Every runner of a pool follows each of the pool's subscriptions. They share one durable consumer for it, which has
// one event out at a time. So the order holds, and another runner goes on when one dies.
package deliver

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
	"github.com/bookend-dev/bookend/services/internal/runner/egress"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
)

// Service delivers the subscriptions of a runner's pools.
type Service struct {
	Bus     *bus.Conn
	Kube    *kube.Client
	Allow   egress.AllowList
	Cluster string
	Pools   []string
	// Namespaces limits the runner to their Subscriptions. With none it delivers all, and ClusterSubscriptions too.
	Namespaces []string
	// Guard turns a panic into an error.
	Guard func(func() error) error

	// stores has one for each watch.
	stores atomic.Pointer[[]cache.Store]
	// running is only used by Run's own goroutine.
	running map[types.UID]*delivery
	// deleted hears when a consumer may have lost its subscription.
	deleted chan struct{}
}

// Run delivers until ctx ends.
func (s *Service) Run(ctx context.Context) {
	s.running, s.deleted = map[types.UID]*delivery{}, make(chan struct{}, 1)
	changed := make(chan struct{}, 1)
	var work sync.WaitGroup
	defer work.Wait()
	var stores []cache.Store
	watch := func(source cache.ListerWatcher, of runtime.Object) {
		store, informer := cache.NewInformerWithOptions(cache.InformerOptions{
			ListerWatcher: source, ObjectType: of, Handler: cache.ResourceEventHandlerFuncs{
				AddFunc: func(any) { pause.Wake(changed) }, UpdateFunc: func(_, _ any) { pause.Wake(changed) },
				DeleteFunc: func(any) { pause.Wake(changed) },
			},
		})
		stores = append(stores, store)
		work.Go(func() { informer.RunWithContext(ctx) })
	}
	for _, namespace := range kube.Scopes(s.Namespaces) {
		watch(s.Kube.WatchSubscriptions(namespace), &v1alpha1.Subscription{})
	}
	if len(s.Namespaces) == 0 {
		watch(s.Kube.WatchClusterSubscriptions(), &v1alpha1.ClusterSubscription{})
	}
	s.stores.Store(&stores)
	work.Go(func() { s.keepSweeping(ctx) })
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
			s.follow(ctx, &work)
		}
	}
}

// known returns the subscriptions of every pool, as far as the watches have come.
func (s *Service) known() map[types.UID]*subscription.Object {
	all := map[types.UID]*subscription.Object{}
	for _, store := range ptr.Deref(s.stores.Load(), nil) {
		for _, obj := range store.List() {
			switch o := obj.(type) {
			case *v1alpha1.Subscription:
				all[o.UID] = subscription.From(o)
			case *v1alpha1.ClusterSubscription:
				all[o.UID] = o
			}
		}
	}
	return all
}

// All gives each known subscription with its kind.
func (s *Service) All(yield func(string, metav1.Object) bool) {
	for _, obj := range s.known() {
		kind := "Subscription"
		if obj.Namespace == "" {
			kind = "ClusterSubscription"
		}
		if !yield(kind, obj) {
			return
		}
	}
}

func (s *Service) serves(obj *subscription.Object) bool {
	return slices.Contains(s.Pools, cmp.Or(obj.Spec.Pool, v1alpha1.DefaultPool))
}

// follow has one delivery run for each subscription of the pools, as its spec is now.
func (s *Service) follow(ctx context.Context, work *sync.WaitGroup) {
	known := s.known()
	for uid, d := range s.running {
		if now := known[uid]; now != nil && now.Generation == d.spec.Generation {
			d.seen.Store(now)
			continue
		}
		d.stop()
		delete(s.running, uid)
		if now := known[uid]; now != nil && !s.serves(now) {
			moved := &delivery{Service: s, spec: now}
			moved.seen.Store(now)
			work.Go(func() { moved.report(ctx, subscription.HandedOver) })
		}
	}
	for uid, obj := range known {
		if s.running[uid] != nil || !s.serves(obj) {
			continue
		}
		ctx, stop := context.WithCancel(ctx)
		d := &delivery{Service: s, spec: obj, stop: stop}
		d.seen.Store(obj)
		s.running[uid] = d
		work.Go(func() {
			defer stop()
			d.run(ctx)
			pause.Wake(s.deleted)
		})
	}
}
