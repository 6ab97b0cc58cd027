package deliver

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"

	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

const (
	checkInterval = 10 * time.Second
	checkRetry    = time.Second
	// reportTimeout bounds how long a status that cannot be written holds the next event up.
	reportTimeout = 5 * time.Second

	outcomeDelivered = "delivered"
	outcomeFailed    = "failed"
	outcomeRejected  = "rejected"
	outcomeNoCommit  = "no-commit"
)

var (
	behind = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "bookend_subscription_behind_events", Help: "Events that wait for a subscription.",
	}, []string{"subscription"})
	deliveries = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "bookend_subscription_deliveries_total",
		Help: "Tries to deliver an event. One that failed is tried again, and one that was rejected is not.",
	}, []string{"subscription", "outcome"})
)

func (d *delivery) count(outcome string) {
	deliveries.WithLabelValues(subscription.Name(d.spec), outcome).Inc()
}

// keepChecking reports how far behind the subscription is, and what is wrong with it even while it has no event.
func (d *delivery) keepChecking(ctx context.Context) {
	own := prometheus.Labels{"subscription": subscription.Name(d.spec)}
	defer behind.DeletePartialMatch(own)
	defer deliveries.DeletePartialMatch(own)
	// A counter has to be at 0 first, or Prometheus sees no increase in the first rejection.
	deliveries.WithLabelValues(subscription.Name(d.spec), outcomeRejected)
	for wait := time.Duration(0); pause.For(ctx, wait); {
		wait = checkInterval
		info, err := d.Bus.ConsumerInfo(ctx, d.consumer())
		if errors.Is(err, jetstream.ErrConsumerNotFound) {
			// It is about to be made. If it cannot be, run reports why.
			wait = checkRetry
			continue
		}
		if err != nil {
			d.report(ctx, subscription.Failed(subscription.ReasonStreamUnreachable, err))
			continue
		}
		waiting := bus.Behind(info)
		behind.With(own).Set(float64(waiting))
		change := subscription.Checked(waiting)
		if _, err = d.endpoint(ctx); err != nil {
			change = subscription.Unusable(waiting, err)
		}
		d.report(ctx, change)
		if failure := d.failure.Load(); failure != nil && err == nil {
			// A look at the consumer from just before the failure, by any runner, may have overwritten it.
			d.report(ctx, *failure)
		}
	}
}

// report writes the change to the status, if it is news. An error is only logged: events matter more than their status.
func (d *delivery) report(ctx context.Context, change subscription.Change) {
	apply := func(s *subscription.Object) (*subscription.Object, bool) {
		next := s.DeepCopy()
		change(next, time.Now())
		return next, !equality.Semantic.DeepEqual(s.Status, next.Status)
	}
	if _, isNews := apply(d.seen.Load()); !isNews || ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		live, err := d.Kube.Subscription(ctx, d.spec.Namespace, d.spec.Name)
		if err != nil || live.UID != d.spec.UID || live.Generation != d.spec.Generation {
			return err
		}
		next, isNews := apply(live)
		if isNews {
			err = d.Kube.WriteStatus(ctx, next)
		}
		if err == nil {
			// The next change may come before the watch shows this one.
			d.seen.Store(next)
		}
		return err
	})
	if err != nil && !apierrors.IsNotFound(err) && !errors.Is(err, context.Canceled) {
		slog.Warn("cannot write a subscription's status", "subscription", subscription.Name(d.spec), "error", err)
	}
}
