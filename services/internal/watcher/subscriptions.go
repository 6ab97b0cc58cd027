package watcher

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

const (
	subscriptionLook = 10 * time.Second
	// idleLooks outlast a request to a slow endpoint, during which a runner asks for nothing.
	idleLooks = 4
)

// abandoned finds the subscriptions that say Ready although no runner delivers them. Runners write that status, and
// cannot take it back once they are gone.
type abandoned struct {
	client  client.Client
	conn    *bus.Conn
	cluster string
	// idle has, for each consumer with no runner, how far it had come and for how many looks.
	idle map[string]idleness
}

type idleness struct {
	delivered uint64
	looks     int
}

func (a *abandoned) Start(ctx context.Context) error {
	for pause.For(ctx, subscriptionLook) {
		if err := a.look(ctx); err != nil && ctx.Err() == nil {
			slog.Debug("cannot look for subscriptions that have no runner", "error", err)
		}
	}
	return nil
}

func (a *abandoned) look(ctx context.Context) error {
	var namespaced v1alpha1.SubscriptionList
	var clusterWide v1alpha1.ClusterSubscriptionList
	errs := []error{a.client.List(ctx, &namespaced), a.client.List(ctx, &clusterWide)}
	before := a.idle
	a.idle = map[string]idleness{}
	for i := range namespaced.Items {
		s := &namespaced.Items[i]
		errs = append(errs, a.check(ctx, s, subscription.From(s), &s.Status, before))
	}
	for i := range clusterWide.Items {
		s := &clusterWide.Items[i]
		errs = append(errs, a.check(ctx, s, s, &s.Status, before))
	}
	return errors.Join(errs...)
}

// check takes the stored object of either kind, the same as an Object, and its status.
func (a *abandoned) check(
	ctx context.Context, stored client.Object, s *subscription.Object, status *v1alpha1.SubscriptionStatus,
	before map[string]idleness,
) error {
	if subscription.Ready(s).Status != metav1.ConditionTrue {
		return nil
	}
	name := subscription.Consumer(s, a.cluster)
	info, err := a.conn.ConsumerInfo(ctx, name)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		info, err = &jetstream.ConsumerInfo{}, nil
	}
	if err != nil || info.NumWaiting > 0 {
		return err
	}
	now := idleness{delivered: info.Delivered.Consumer, looks: 1}
	if before[name].delivered == now.delivered {
		now.looks += before[name].looks
	}
	a.idle[name] = now
	if now.looks < idleLooks {
		return nil
	}
	was, _ := stored.DeepCopyObject().(client.Object)
	subscription.Abandoned(s, time.Now())
	*status = s.Status
	return a.client.Status().Patch(ctx, stored, client.MergeFromWithOptions(was, client.MergeFromWithOptimisticLock{}))
}
