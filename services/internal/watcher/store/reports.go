package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/fair"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Report is a runner's message. It is acknowledged only once what follows from it is stored.
type Report struct {
	Fact *pb.Fact
	// Sequence is its place in the stream.
	Sequence uint64
	Ack      func() error
}

// Receive keeps a report for the key's next session.
func (s *Store) Receive(key workload.Key, r Report) {
	s.inbox.put(key, r)
	s.Enqueue(key)
	s.leave(key.Namespace, func(request fair.Request) bool { return request.RunID == r.Fact.GetReport().GetRunId() })
}

// inbox has the reports that no session has taken yet. They are keyed by stream sequence, so redeliveries do not pile
// up.
type inbox struct {
	mu      sync.Mutex
	reports map[workload.Key]map[uint64]Report
}

func (in *inbox) put(key workload.Key, reports ...Report) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, r := range reports {
		if in.reports == nil {
			in.reports = map[workload.Key]map[uint64]Report{}
		}
		if in.reports[key] == nil {
			in.reports[key] = map[uint64]Report{}
		}
		in.reports[key][r.Sequence] = r
	}
}

func (in *inbox) take(key workload.Key) []Report {
	in.mu.Lock()
	defer in.mu.Unlock()
	defer delete(in.reports, key)
	return slices.SortedFunc(maps.Values(in.reports[key]), func(a, b Report) int {
		return cmp.Compare(a.Sequence, b.Sequence)
	})
}

// KeepReports leaves the runners' reports for a later session, because this one has given them to no release. If there
// is no Release at all, they are acknowledged and dropped.
func (l *Ledger) KeepReports() { l.keepReports = len(l.History) > 0 }

func (s *Session) acknowledge(ctx context.Context) error {
	if s.keepReports {
		return nil
	}
	if s.head != nil && slices.ContainsFunc(s.reports, func(r Report) bool { return !knows(s.head, r) }) {
		// Either the report is late, or a new leader's cache has yet to show its request.
		if behind, err := s.reread(ctx, s.head); behind || err != nil {
			s.WakeIn(0)
			return err
		}
	}
	for _, r := range s.reports {
		// If this is lost the report comes again, and then changes nothing.
		_ = r.Ack()
	}
	s.reports = nil
	return nil
}

func knows(rel *v1alpha1.Release, r Report) bool {
	id := r.Fact.GetReport().GetRunId()
	return slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool { return t.RunID == id })
}
