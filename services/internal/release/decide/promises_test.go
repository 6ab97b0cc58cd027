package decide_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/replay"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

func TestThePromisesHoldUnderDuplicatedLateAndReorderedFacts(t *testing.T) {
	seen := map[subject.Type]int{}
	for seed := range uint64(300) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			w := newWorld(t, seed)
			for range 120 {
				w.step()
				w.checkTheWaitIsExplained()
			}
			w.checkSilenceEndsIt()
			w.checkReplay()
			for _, e := range w.events {
				seen[e.Type()]++
			}
		})
	}
	// The properties would hold in a world where nothing happens, too.
	for _, want := range []subject.Type{
		subject.ReleasePassed, subject.ReleaseSucceeded, subject.ReleaseFailed, subject.ReleaseSuperseded,
		subject.ReleaseRetried, subject.TaskCancelled,
	} {
		if seen[want] < 100 {
			t.Errorf("only %d %s events", seen[want], want)
		}
	}
}

// checkBlockingBlocks is promise 1: a pass rests on a real success in this release, or on a person's word.
func (w *world) checkBlockingBlocks() {
	rel := w.head()
	if decide.Holding(&rel.Status) {
		return
	}
	for _, task := range w.plan.GetTasks() {
		if task.GetPhase() != "pre" || task.GetMode() != "blocking" {
			continue
		}
		var byPerson bool
		if !slices.ContainsFunc(w.events, func(e event.Event) bool {
			if fact := e.Data.GetFact(); fact != nil {
				byPerson = fact.GetAction().GetType() == "skip" || fact.GetAction().GetType() == "approve"
			}
			run := e.Data.GetRun()
			if e.Data.GetRelease().GetName() != rel.Name || run.GetPhase() != "pre" || run.GetTask() != task.GetName() ||
				e.Data.GetResult() == nil {
				return false
			}
			return byPerson || w.runs[run.GetId()] != nil && w.runs[run.GetId()].outcome == event.Succeeded
		}) {
			w.Fatalf("%s is admitted, but %s has not passed", rel.Name, task.GetName())
		}
	}
}

// checkEvent is promise 3, and the sequence of promise 7.
func (w *world) checkEvent(e event.Event) {
	if got := int(e.Data.GetSequence()); got != len(w.events)+1 {
		w.Fatalf("sequence %d follows %d", got, len(w.events))
	}
	id := e.Data.GetRun().GetId()
	known := w.runs[id]
	switch {
	case e.Type() == subject.TaskRequested && known != nil:
		// Only a Job's name can keep a second request from being a second run.
		mayStartAgain := known.recorded && !e.Data.GetRequest().GetAdoptOnly()
		if !w.streamLost || e.Data.GetRun().GetExecutor() != "job" || mayStartAgain {
			w.Fatalf("attempt %s is requested again", id)
		}
	case e.Type() == subject.TaskRequested:
		w.checkNoRival(e.Data)
		w.runs[id], w.order = &run{request: e.Data}, append(w.order, id)
	case e.Type() == subject.TaskRecorded && e.Data.GetResult() != nil && known != nil:
		if known.recorded {
			w.Fatalf("attempt %s has two results", id)
		}
		known.recorded = true
	}
}

func (w *world) checkNoRival(next *pb.Event) {
	for _, e := range w.events {
		run := e.Data.GetRun()
		if e.Data.GetRelease().GetName() != next.GetRelease().GetName() || run.GetPhase() != next.GetRun().GetPhase() ||
			run.GetTask() != next.GetRun().GetTask() {
			continue
		}
		open := e.Type() == subject.TaskRequested && !w.runs[run.GetId()].recorded
		passed := e.Data.GetResult().GetOutcome() == event.Succeeded && run.GetPhase() != "on-failure"
		if open || passed || run.GetAttempt() >= next.GetRun().GetAttempt() {
			w.Fatalf("%v is requested after %v", next.GetRun(), e.Data)
		}
	}
}

// checkTheWaitIsExplained is one half of promise 4.
func (w *world) checkTheWaitIsExplained() {
	s := &w.head().Status
	if !s.State.Finished() &&
		(s.Reason == "" || s.Message == "" || s.Deadline == nil || decide.NextWake(w.head()).IsZero()) {
		w.Fatalf("it waits in silence or with no deadline: %+v", s)
	}
}

// checkSilenceEndsIt is the other: with no further word from anyone, the deadlines alone end the release.
func (w *world) checkSilenceEndsIt() {
	for range 200 {
		wake := decide.NextWake(w.head())
		if wake.IsZero() {
			break
		}
		w.tick(max(0, wake.Sub(w.now)))
		w.settle()
	}
	if rel := w.head(); !rel.Status.State.Finished() || !decide.Idle(rel) || !decide.NextWake(rel).IsZero() {
		w.Fatalf("it never ends: %+v", rel.Status)
	}
}

// checkReplay is the rest of promise 7: the events as they go over the wire are enough to decide the same again.
func (w *world) checkReplay() {
	var v replay.Verifier
	for _, e := range w.events {
		body, err := e.Encode()
		if err == nil {
			e, err = event.Decode(body)
		}
		if err = errors.Join(err, v.Add(e)); err != nil {
			w.Fatal(err)
		}
	}
	if v.Pending() > 0 || v.Checked != len(w.events) {
		w.Fatalf("replayed %d of %d events, and decided %d more", v.Checked, len(w.events), v.Pending())
	}
}
