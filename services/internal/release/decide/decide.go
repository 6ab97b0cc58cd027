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
const Rules = 3

// Apply moves the release's status on by one fact and returns the events that follow. The first event carries the fact.
//
// Every fact that changes the status leads to an event, so the events alone rebuild it. What a fact means depends on
// how far the release has come, so facts about the workload and its tasks must be offered again until they lead to
// nothing.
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
	d := newMachine(rel, now)
	learn(d, fact)
	d.Inherited = append(d.Inherited, d.dismissed...)
	d.advance()
	d.dropLostWaits()
	explainer{d.draft}.explainWait()
	arbiter{d}.showSteps()
	switch {
	case len(d.events) > 0:
	case fact.GetEnd() != nil:
		// Nothing follows a finished release's end, so it needs no event to be replayed.
		rel.Status.Ended = d.Ended
		return nil
	case !d.changed():
		return nil
	default:
		d.noteChange()
	}
	d.events[0].Data.Fact = fact
	rel.Status = *d.ReleaseStatus
	return d.events
}

// learn gives a fact to the part that takes its kind.
func learn(d machine, fact *pb.Fact) {
	switch kind := fact.GetKind().(type) {
	case *pb.Fact_Begin:
		planner{d}.begin(kind.Begin)
	case *pb.Fact_Plan:
		planner{d}.replan(kind.Plan)
	case *pb.Fact_Observation:
		observer{d}.observe(kind.Observation)
	case *pb.Fact_Prepared:
		d.request(kind.Prepared)
	case *pb.Fact_Report:
		d.report(kind.Report)
	case *pb.Fact_Action:
		arbiter{d}.act(kind.Action)
	case *pb.Fact_Tick:
		d.expire()
	case *pb.Fact_End:
		d.end(kind.End)
	case *pb.Fact_Abandon:
		d.abandon()
	case *pb.Fact_Join:
		planner{d}.join(kind.Join)
	case *pb.Fact_Usage:
		observer{d}.observeUsage(kind.Usage)
	case *pb.Fact_StreamLost:
		d.recoverAttempts()
	case *pb.Fact_Settled:
		if kind.Settled.GetDefinitions() == d.Apply.Definitions {
			d.settleApply()
		}
	}
}

// Holding reports whether the release's pods are to be gated and its workload pinned.
func Holding(s *v1alpha1.ReleaseStatus) bool { return !s.Admitted }

// MayWaitToPass reports whether anything but the making of its revision may keep the release from passing.
func MayWaitToPass(s *v1alpha1.ReleaseStatus) bool {
	hasTasks := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase.Holds() && waitedFor(&t)
	})
	waitsForOthers := len(s.Inherited) > 0 || awaitsApp(s) || blocked(s) || awaitsApply(s, v1alpha1.PhasePre)
	return hasTasks || waitsForOthers || s.State == v1alpha1.StateFailed || s.Outage != ""
}

// WaitsForPost reports whether the release waits for a post task, or cannot tell because its settings are invalid.
func WaitsForPost(s *v1alpha1.ReleaseStatus) bool {
	hasTasks := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhasePost && waitedFor(&t)
	})
	return hasTasks || s.Problem != "" || awaitsApply(s, v1alpha1.PhasePost)
}
