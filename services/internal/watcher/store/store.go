// Package store keeps the Releases of workloads and apps alike: it offers them facts, stores the decisions, and
// publishes their events.
package store

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/record"
	"k8s.io/utils/clock"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/fair"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Stream is the events' stream in NATS.
type Stream interface {
	// Epoch identifies the stream. It is empty while the stream is out of reach.
	Epoch() string
	// Trouble says why events are not being stored, once that has lasted for some seconds.
	Trouble() string
	Publish(ctx context.Context, m outbox.Message) error
	// Last returns the last event that matches the filter, or nil.
	Last(ctx context.Context, filter string) (*event.Event, error)
}

// Store is what every reconcile works with.
type Store struct {
	Settings lifecycle.Settings
	// Namespace is the watcher's own, which is never held.
	Namespace string

	Inventory *cache.Inventory
	Cluster   Cluster
	Stream    Stream
	Clock     clock.PassiveClock
	Recorder  record.EventRecorder
	// Decided hears of each event once, when its decision is stored.
	Decided func(event.Event)
	// Enqueue asks for a reconcile of another workload or app.
	Enqueue func(workload.Key)
	// Lines has the requests that no runner has claimed yet.
	Lines *fair.Lines

	inbox inbox
	memos Memos[memo]
	usage atomic.Pointer[Usage]
}

// Session is one reconcile of one workload or app. It starts from what is stored, so it may be cut short or repeated.
type Session struct {
	*Store
	Key workload.Key

	memo *memo
	// reports are from runners. Those left at the end were not acknowledged, and go back in the inbox.
	reports []Report
	// keepReports is set when what follows from them may not be stored yet.
	keepReports bool
	// head is the latest Release that the session saw.
	head *v1alpha1.Release
	wake time.Time
}

// Reconcile runs one session. It returns when the key next needs one, if nothing else happens.
// Two sessions must not have the same key at the same time.
func (s *Store) Reconcile(
	ctx context.Context, key workload.Key, reconcile func(context.Context, *Session) error,
) (wake time.Time, err error) {
	session := &Session{Store: s, Key: key, memo: s.memos.Take(key), reports: s.inbox.take(key)}
	defer func() { s.inbox.put(key, session.reports...) }()
	if err = session.checkReadable(ctx); err == nil {
		err = reconcile(ctx, session)
	}
	if err == nil {
		err = session.acknowledge(ctx)
	}
	// After a panic the memo is left behind, as after a restart.
	s.memos.Keep(key, session.memo, session.memo.isEmpty())
	return session.wake, err
}

// WakeAt asks for another session at this time, unless it is zero.
func (s *Session) WakeAt(t time.Time) {
	if !t.IsZero() && (s.wake.IsZero() || t.Before(s.wake)) {
		s.wake = t
	}
}

// WaitsUntil reports whether this time is still to come, and if so asks for a session then.
func (s *Session) WaitsUntil(t time.Time) bool {
	waits := s.Clock.Now().Before(t)
	if waits {
		s.WakeAt(t)
	}
	return waits
}

// WakeIn asks for another session after this long.
func (s *Session) WakeIn(d time.Duration) { s.WakeAt(s.Clock.Now().Add(d)) }

// Scope returns what decides whether Bookend manages the session's namespace.
func (s *Session) Scope(ctx context.Context, f cache.Freshness) (lifecycle.Scope, error) {
	ns, err := s.Inventory.Namespace(ctx, s.Key.Namespace, f)
	if err != nil {
		return lifecycle.Scope{}, err
	}
	webhooks, err := s.Inventory.Webhooks.Config(ctx)
	return lifecycle.Scope{Namespace: ns, OwnNamespace: s.Namespace, Webhooks: webhooks}, err
}

// UnmanagedReason returns nil if Bookend manages the scope. Lifting a hold cannot be undone, so for a workload that was
// managed it asks the API server, in case the cache has yet to show the namespace's label.
func (s *Session) UnmanagedReason(
	ctx context.Context, scope *lifecycle.Scope, wasManaged bool,
) (lifecycle.UnmanagedReason, error) {
	if !plan.Enabled(scope.Namespace) && wasManaged {
		live, err := s.Scope(ctx, cache.Live)
		if err != nil {
			return nil, err
		}
		*scope = live
	}
	return scope.UnmanagedReason(), nil
}
