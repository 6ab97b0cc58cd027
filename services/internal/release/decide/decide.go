// Package decide makes every decision about a release: state, a fact and the time in; events out.
// It does no I/O and reads no clock, so replay and the property tests run the code that production runs.
package decide

import (
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

// Rules is the version of the decisions. Raise it when the same facts would lead to other events, wording aside.
const Rules = 2

// Apply moves the release's status on by one fact and returns the events that follow. The first event carries the fact.
//
// A fact that leads to no event leaves the status as it was, so the events alone rebuild it. Facts about the workload
// and its tasks must therefore be offered again until they lead to nothing.
func Apply(rel *v1alpha1.Release, fact *pb.Fact, now time.Time) []event.Event {
	begun, begins := rel.Status.State != "", fact.GetBegin() != nil
	if begun && begins {
		// A release begins only once.
		return nil
	}
	if !begun && !begins {
		// It takes no other fact before it has begun.
		return nil
	}
	d := &decision{rel: rel, ReleaseStatus: rel.Status.DeepCopy(), now: now.UTC().Truncate(time.Microsecond)}
	d.learn(fact)
	d.advance()
	d.explainWait()
	if len(d.events) == 0 {
		// Nothing follows a finished release's end, so it needs no event to be replayed.
		rel.Status.Ended = d.Ended
		return nil
	}
	d.events[0].Data.Fact = fact
	rel.Status = *d.ReleaseStatus
	return d.events
}

// decision is one call of Apply: a working copy of the status, and the events so far.
type decision struct {
	*v1alpha1.ReleaseStatus
	rel    *v1alpha1.Release
	now    time.Time
	events []event.Event
	// live is set only by an observation, so that a stale one can never start the post tasks.
	live bool
}

func (d *decision) learn(fact *pb.Fact) {
	switch kind := fact.GetKind().(type) {
	case *pb.Fact_Begin:
		d.begin(kind.Begin)
	case *pb.Fact_Plan:
		d.replan(kind.Plan)
	case *pb.Fact_Observation:
		d.observe(kind.Observation)
	case *pb.Fact_Prepared:
		d.request(kind.Prepared)
	case *pb.Fact_Report:
		d.report(kind.Report)
	case *pb.Fact_Action:
		d.act(kind.Action)
	case *pb.Fact_Tick:
		d.expire()
	case *pb.Fact_End:
		d.end(kind.End)
	case *pb.Fact_Join:
		d.join(kind.Join)
	case *pb.Fact_Usage:
		d.observeUsage(kind.Usage)
	case *pb.Fact_StreamLost:
		d.recoverAttempts()
	}
}

// Holding reports whether the release's pods are to be gated and its workload pinned.
func Holding(s *v1alpha1.ReleaseStatus) bool { return !s.Admitted }

// MayWaitToPass reports whether anything but the making of its revision may keep the release from passing.
func MayWaitToPass(s *v1alpha1.ReleaseStatus) bool {
	hasTasks := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhasePre && waitedFor(&t)
	})
	return hasTasks || s.State == v1alpha1.StateFailed || len(s.Inherited) > 0
}
