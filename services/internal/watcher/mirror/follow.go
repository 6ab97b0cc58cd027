package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// linger is how long a namespace that is not enabled stays followed. Bookend takes its marks off in that time.
const linger = time.Minute

// namespaces are those that the mirror follows.
type namespaces struct {
	mu       sync.Mutex
	followed map[string]*following
	changed  chan struct{}
}

type following struct {
	// readers is how many callers of Follow are still at work.
	readers int
	// wantedAt is when it was first followed, or last seen to be enabled.
	wantedAt time.Time
}

// keepAll returns those that are followed, and keeps them until ctx ends.
func (n *namespaces) keepAll(ctx context.Context) []string {
	n.mu.Lock()
	names := slices.Collect(maps.Keys(n.followed))
	n.mu.Unlock()
	for _, name := range names {
		n.keep(ctx, name)
	}
	return names
}

// keep has the namespace followed at least until ctx ends.
func (n *namespaces) keep(ctx context.Context, name string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	f := cmp.Or(n.followed[name], &following{wantedAt: time.Now()})
	n.followed[name] = f
	f.readers++
	context.AfterFunc(ctx, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		f.readers--
	})
}

// Follow implements cache.Source.
func (m *Mirror) Follow(ctx context.Context, namespace string) error {
	m.namespaces.keep(ctx, namespace)
	var lists errgroup.Group
	for t := range m.all {
		if t.scope != everyNamespace && !t.has(namespace) {
			lists.Go(func() error { return t.listOnce(ctx, namespace) })
		}
	}
	if err := lists.Wait(); err != nil {
		return fmt.Errorf("read namespace %s: %w", namespace, err)
	}
	return nil
}

// keepFollowing follows each namespace as soon as it is enabled.
func (m *Mirror) keepFollowing(ctx context.Context) {
	for {
		wait := linger / 2
		if m.followEnabled(ctx) != nil {
			wait = retryDelay
		}
		select {
		case <-ctx.Done():
			return
		case <-m.namespaces.changed:
		case <-time.After(wait):
		}
	}
}

// followEnabled also forgets the namespaces that are no longer wanted.
func (m *Mirror) followEnabled(ctx context.Context) error {
	ctx, done := context.WithCancel(ctx)
	defer done()
	var all corev1.NamespaceList
	errs, enabled := []error{m.List(ctx, &all)}, map[string]bool{}
	for i := range all.Items {
		if ns := &all.Items[i]; plan.Enabled(ns) {
			enabled[ns.Name] = true
			errs = append(errs, m.Follow(ctx, ns.Name))
		}
	}
	m.forgetAllBut(enabled)
	err := errors.Join(errs...)
	if err != nil && ctx.Err() == nil {
		slog.Error("cannot read every enabled namespace", "error", err)
	}
	return err
}

func (m *Mirror) forgetAllBut(enabled map[string]bool) {
	m.namespaces.mu.Lock()
	defer m.namespaces.mu.Unlock()
	for name, f := range m.namespaces.followed {
		if enabled[name] {
			f.wantedAt = time.Now()
		}
		if f.readers > 0 || time.Since(f.wantedAt) < linger {
			continue
		}
		delete(m.namespaces.followed, name)
		for t := range m.all {
			if t.scope != everyNamespace {
				t.forget(name)
			}
		}
	}
}
