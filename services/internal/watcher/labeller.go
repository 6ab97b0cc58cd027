package watcher

import (
	"context"
	"errors"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

// labeller has Bookend's label follow Keptn's annotation on the namespaces that admission does not see.
type labeller struct {
	client    client.Client
	inventory *cache.Inventory
	changed   chan struct{}
}

func (l *labeller) notify(c cache.Change) {
	if _, ok := c.New.(*corev1.Namespace); ok {
		pause.Wake(l.changed)
	}
}

// Start implements manager.Runnable.
func (l *labeller) Start(ctx context.Context) error {
	for {
		var retry <-chan time.Time
		if err := l.relabel(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("cannot label Keptn's namespaces", "error", err)
			retry = time.After(time.Second)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-l.changed:
		case <-retry:
		}
	}
}

func (l *labeller) relabel(ctx context.Context) error {
	namespaces, err := l.inventory.Namespaces(ctx)
	for i := range namespaces {
		if next := namespaces[i].DeepCopy(); keptn.Relabel(next) {
			err = errors.Join(err,
				l.client.Patch(ctx, next, client.MergeFromWithOptions(&namespaces[i], client.MergeFromWithOptimisticLock{})))
		}
	}
	return err
}
