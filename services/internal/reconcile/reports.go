package reconcile

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/bus"
	"github.com/bookend-dev/bookend/services/internal/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// report is a runner's message. It is acknowledged only once what follows from it is stored.
type report struct {
	fact     *pb.Fact
	msg      jetstream.Msg
	sequence uint64
}

// inbox keeps reports for the next pass. It is keyed by stream sequence, so redeliveries do not pile up.
type inbox struct {
	mu      sync.Mutex
	reports map[workload.Key]map[uint64]report
}

func (in *inbox) put(key workload.Key, reports ...report) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, r := range reports {
		if in.reports == nil {
			in.reports = map[workload.Key]map[uint64]report{}
		}
		if in.reports[key] == nil {
			in.reports[key] = map[uint64]report{}
		}
		in.reports[key][r.sequence] = r
	}
}

func (in *inbox) take(key workload.Key) []report {
	in.mu.Lock()
	defer in.mu.Unlock()
	defer delete(in.reports, key)
	return slices.SortedFunc(maps.Values(in.reports[key]), func(a, b report) int { return cmp.Compare(a.sequence, b.sequence) })
}

func (e *Engine) receive(msg jetstream.Msg) {
	received, err := bus.Decode(msg.Subject(), msg.Data())
	if err != nil {
		bus.SetAside(msg, err)
		return
	}
	fact, factErr := reportFact(received)
	kind, kindErr := workload.ParseKind(received.Subject.Kind)
	meta, metaErr := msg.Metadata()
	if err := errors.Join(factErr, kindErr, metaErr); err != nil {
		bus.SetAside(msg, err)
		return
	}
	key := workload.Key{Namespace: received.Subject.Namespace, Kind: kind, Name: received.Subject.Name}
	e.inbox.put(key, report{fact: fact, msg: msg, sequence: meta.Sequence.Stream})
	e.queue.Add(key)
}

// reportFact takes the pool and the attempt from the subject, which is what NATS permissions vouch for.
func reportFact(e event.Event) (*pb.Fact, error) {
	r := &pb.Report{RunId: e.Subject.RunID(), Pool: e.Subject.Pool()}
	switch result := e.Data.GetResult(); e.Type() {
	case subject.TaskWaiting:
		r.Waiting = text.Message(e.Data.GetMessage())
	case subject.TaskSucceeded, subject.TaskFailed:
		if result.GetOutcome() == "" || (result.GetOutcome() == event.Succeeded) != (e.Type() == subject.TaskSucceeded) {
			return nil, errors.New("result.outcome is missing, or does not fit the event's type")
		}
		// Output stays out of the Release.
		r.Result = &pb.Result{
			Outcome: text.Head(result.GetOutcome(), 63), Reason: text.Head(result.GetReason(), 63), Message: text.Message(result.GetMessage()),
			ExitCode: result.ExitCode, Duration: result.GetDuration(), Job: text.Head(result.GetJob(), 63), HttpStatus: result.GetHttpStatus(),
			Value: result.Value,
		}
	}
	return &pb.Fact{Kind: &pb.Fact_Report{Report: r}}, nil
}

func (p *pass) acknowledge(ctx context.Context) error {
	if p.keepReports {
		return nil
	}
	if head := p.history.Head(); head != nil && slices.ContainsFunc(p.reports, func(r report) bool { return !knows(head, r) }) {
		// Either the report is late, or a new leader's cache has yet to show its request.
		if behind, err := p.reread(ctx, head); behind || err != nil {
			p.wakeIn(0)
			return err
		}
	}
	for _, r := range p.reports {
		// If this is lost the report comes again, and then changes nothing.
		_ = r.msg.Ack()
	}
	p.reports = nil
	return nil
}

func knows(rel *v1alpha1.Release, r report) bool {
	return slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool { return t.RunID == r.fact.GetReport().GetRunId() })
}
