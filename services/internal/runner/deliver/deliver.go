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

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"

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

	stores []cache.Store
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
	watch := func(source cache.ListerWatcher, of runtime.Object) {
		store, informer := cache.NewInformerWithOptions(cache.InformerOptions{
			ListerWatcher: source, ObjectType: of, Handler: cache.ResourceEventHandlerFuncs{
				AddFunc: func(any) { pause.Wake(changed) }, UpdateFunc: func(_, _ any) { pause.Wake(changed) },
				DeleteFunc: func(any) { pause.Wake(changed) },
			},
		})
		s.stores = append(s.stores, store)
		work.Go(func() { informer.RunWithContext(ctx) })
	}
	for _, namespace := range kube.Scopes(s.Namespaces) {
		watch(s.Kube.WatchSubscriptions(namespace), &v1alpha1.Subscription{})
	}
	if len(s.Namespaces) == 0 {
		watch(s.Kube.WatchClusterSubscriptions(), &v1alpha1.ClusterSubscription{})
	}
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
	for _, store := range s.stores {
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
