package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// Subscribers has the namespaces that each limited subscriber may read.
//
// The watcher makes their consumers. NATS cannot let a user make one without letting it choose where the events go.
type Subscribers map[string][]string

// ParseSubscribers reads entries like team=shop+cart.
func ParseSubscribers(entries []string) (Subscribers, error) {
	all := Subscribers{}
	for _, entry := range entries {
		name, namespaces, found := strings.Cut(entry, "=")
		if !found {
			return nil, fmt.Errorf("--subscribers: %q is not written like team=shop+cart", entry)
		}
		for _, word := range append(strings.Split(namespaces, "+"), name) {
			if err := bus.CheckName("--subscribers", word); err != nil {
				return nil, err
			}
		}
		all[name] = slices.Compact(slices.Sorted(slices.Values(append(all[name], strings.Split(namespaces, "+")...))))
	}
	return all, nil
}

// subscriberAckWait is that of the package subscriber, which says that it is still at work three times as often.
const subscriberAckWait = 10 * time.Second

const provideRetry = 10 * time.Second

// keepTryingToProvide runs beside the engine, because no release may wait for a subscriber.
func (j *JetStream) keepTryingToProvide(ctx context.Context, cluster string) {
	for {
		err := j.provideConsumers(ctx, cluster)
		if err == nil || ctx.Err() != nil {
			return
		}
		slog.Warn("cannot set up the consumers of --subscribers", "error", err)
		pause.For(ctx, provideRetry)
	}
}

// provideConsumers leaves the stream with one consumer for each limited subscriber, and none of an earlier one.
func (j *JetStream) provideConsumers(ctx context.Context, cluster string) error {
	var errs []error
	for name, namespaces := range j.Subscribers {
		config := jetstream.ConsumerConfig{
			Durable: subject.SubscriberConsumer(cluster, name), AckWait: subscriberAckWait, MaxAckPending: 1,
		}
		for _, namespace := range namespaces {
			filter := subject.Subject{Cluster: cluster, Namespace: namespace}.Filter()
			config.FilterSubjects = append(config.FilterSubjects, filter)
		}
		_, err := j.EnsureConsumer(ctx, config)
		errs = append(errs, err)
	}
	consumers, err := j.ConsumerNames(ctx)
	for _, consumer := range consumers {
		name, ours := strings.CutPrefix(consumer, subject.SubscriberConsumer(cluster, ""))
		if ours && j.Subscribers[name] == nil {
			errs = append(errs, j.JS.DeleteConsumer(ctx, subject.Stream, consumer))
		}
	}
	return errors.Join(append(errs, err)...)
}
