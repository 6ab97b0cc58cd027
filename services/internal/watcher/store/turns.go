package store

import (
	"slices"

	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/fair"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
)

// hasTurn is false for a request that has to wait for its namespace's earlier ones to be claimed.
func (l Publisher) hasTurn(m outbox.Message) bool {
	for _, a := range decide.QueuedAttempts(l.History.LatestBegun()) {
		if a.Subject.String() == m.Subject && l.Clock.Now().Before(a.Deadline) {
			return l.Lines.Join(fair.Request{
				Workload: l.Key, Owner: l.History.Head().Spec.Workload.UID, Pool: a.Subject.Pool(), RunID: a.Subject.RunID(),
				Deadline: a.Deadline,
			})
		}
	}
	return true
}

// leaveLine gives up the places of the ledger's requests that no longer wait for a runner.
func (l Publisher) leaveLine() {
	head := l.History.LatestBegun()
	if head == nil {
		return
	}
	queued, now := decide.QueuedAttempts(head), l.Clock.Now()
	l.leave(l.Key.Namespace, func(r fair.Request) bool {
		waits := slices.ContainsFunc(queued, func(a decide.Outstanding) bool { return a.Subject.RunID() == r.RunID })
		// The deadline frees the place of a Release that was deleted by force.
		return r.Owner == head.Spec.Workload.UID && !waits || now.After(r.Deadline)
	})
}

func (s *Store) leave(namespace string, leaves func(fair.Request) bool) {
	for _, next := range s.Lines.Leave(namespace, leaves) {
		s.Enqueue(next.Workload)
	}
}
