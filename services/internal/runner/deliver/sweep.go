package deliver

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

const (
	sweepInterval = 5 * time.Minute
	sweepRetry    = 5 * time.Second
)

// keepSweeping deletes the consumers of subscriptions that are gone, also of those that went while no runner was up.
// A finalizer would do it too, but would keep a namespace from ending while NATS or Bookend is away.
func (s *Service) keepSweeping(ctx context.Context) {
	var last string
	for {
		wait := sweepInterval
		if err := s.sweep(ctx); err != nil && ctx.Err() == nil {
			wait = sweepRetry
			if err.Error() != last {
				last = err.Error()
				slog.Warn("cannot look for the consumers of deleted subscriptions", "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-s.deleted:
		case <-time.After(wait):
		}
	}
}

func (s *Service) sweep(ctx context.Context) error {
	names, err := s.Bus.ConsumerNames(ctx)
	if err != nil {
		return err
	}
	used := map[string]bool{}
	for _, obj := range s.known() {
		used[subscription.Consumer(obj, s.Cluster)] = true
	}
	for _, name := range names {
		namespace, ours := subscription.NamespaceOf(name, s.Cluster)
		if visible := len(s.Namespaces) == 0 || slices.Contains(s.Namespaces, namespace); !ours || !visible || used[name] {
			continue
		}
		// Another runner may know of a subscription that this one's watch has yet to show.
		live, err := s.Kube.Subscriptions(ctx, namespace)
		if err != nil {
			return err
		}
		for i := range live {
			used[subscription.Consumer(&live[i], s.Cluster)] = true
		}
		if used[name] {
			continue
		}
		if err := s.Bus.JS.DeleteConsumer(ctx, subject.Stream, name); err != nil &&
			!errors.Is(err, jetstream.ErrConsumerNotFound) {
			return err
		}
	}
	return nil
}
