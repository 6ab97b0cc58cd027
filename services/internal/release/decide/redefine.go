package decide

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

// An attempt counts only for the definition that it ran. If the task changes before its phase has passed, the new
// definition runs once the old attempt has ended. A pre task also runs again if the release's own apply
// changes it after the pass. A release that has failed goes on only when a person asks.

// maxReruns ends a task whose definition changes during every attempt.
const maxReruns = 10

// reasonRedefined is that of a release that goes on after its success, and of a task that changed too often.
const reasonRedefined = "Redefined"

// followsDefinition reports whether the task has an attempt or a result that came from its definition, and not from a
// person who skipped it.
func followsDefinition(t *v1alpha1.TaskStatus) bool {
	ended := t.State == v1alpha1.TaskSucceeded || t.State == v1alpha1.TaskFailed
	wasNotNeeded := t.State == v1alpha1.TaskSkipped && (t.Reason == ReasonConditionFalse || t.Reason == ReasonReused)
	return t.State.Active() || ended || wasNotNeeded
}

// differs compares generations for a Release that was stored before tasks had a digest.
func differs(ran, now v1alpha1.TaskPlan) bool {
	if ran.Definition == "" {
		return ran.Generation != 0 && now.Generation > ran.Generation
	}
	return now.Definition != ran.Definition
}

// redefine takes the definition that a task has now.
func (d planner) redefine(t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan) {
	if t.State == v1alpha1.TaskAwaiting && definition.Executor == v1alpha1.ExecutorApproval {
		redefineApproval(t, definition)
	}
	if t.State.Active() && !d.closed(t.Phase) && (!waitedFor(t) || definition.Mode == v1alpha1.Blocking) {
		// The apply that makes a task blocking may come after its attempt has started.
		t.Mode = cmp.Or(definition.Mode, t.Mode)
	}
	switch {
	case d.noteRedefinition(t, definition):
	case d.replannable(t):
		t.TaskPlan = definition
		if !t.Missing && t.Wait == nil {
			t.Deadline = nil
		}
	case t.Reason == reasonUnlisted && !d.closed(t.Phase):
		t.TaskPlan = definition
		reset(t)
	}
}

// noteRedefinition reports whether the task is to run again with this definition.
func (d planner) noteRedefinition(t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan) bool {
	if definition.Missing {
		// A tool may replace a Task by deleting it first.
		return t.Redefined != nil
	}
	isOutdated := followsDefinition(t) && differs(t.TaskPlan, definition)
	if !isOutdated || t.Redefined == nil && !takesRedefinition(d.ReleaseStatus, t, definition, d.now) {
		t.Redefined = nil
		return false
	}
	if t.Redefined == nil && t.State.Active() && t.Executor == v1alpha1.ExecutorJob {
		// The change may be the mend for what keeps its pod from starting.
		d.cancel(d.own(t), true)
	}
	t.Redefined = &definition
	return true
}

// takesRedefinition reports whether a task that has run would run again by itself, with this definition.
//
// After the pass, only the release's own apply can have it run again. After a failure nothing can: the deploy tool has
// reported that failure, and a Task that is changed back must not let the failed template out.
func takesRedefinition(
	s *v1alpha1.ReleaseStatus, t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan, now time.Time,
) bool {
	hasFailed := s.State == v1alpha1.StateFailed
	if !closed(s, t.Phase) {
		return !hasFailed || t.State != v1alpha1.TaskFailed
	}
	sameApply := definition.InApply && now.Before(s.StartedAt.Add(ApplyBound))
	// A person's answer stands, and a window or a wait can stop nothing once the pods are out.
	isWork := t.Phase == v1alpha1.PhasePre && definition.Executor.NeedsRunner()
	return sameApply && isWork && !hasFailed
}

// Consequence is what a change of a task's definition does to a release that the task has decided already.
type Consequence int

// The consequences.
const (
	NoConsequence Consequence = iota
	// RunsAgain is for a change that is taken as a late part of the release's apply.
	RunsAgain
	// NeedsRetry is for a release that has failed on the task, and stays failed.
	NeedsRetry
)

// ConsequenceOf says what would come of giving a task a definition that has this digest.
func ConsequenceOf(s *v1alpha1.ReleaseStatus, task, digest string, now time.Time) Consequence {
	for i := range s.Tasks {
		t := &s.Tasks[i]
		switch {
		case s.Ended != "" || t.Name != task || t.Definition == digest || !followsDefinition(t):
		case s.State == v1alpha1.StateFailed && failsRelease(t):
			return NeedsRetry
		case closed(s, t.Phase) && takesRedefinition(s, t, t.TaskPlan, now):
			return RunsAgain
		}
	}
	return NoConsequence
}

// rerunRedefined gives each redefined task its turn again, once its attempt has ended.
func (d machine) rerunRedefined() {
	for i := range d.Tasks {
		t := &d.Tasks[i]
		if t.Redefined == nil || t.State.Active() {
			continue
		}
		if d.closed(t.Phase) && (Unsettled(d.ReleaseStatus) || d.Blocker.Reason == WaitMembers) {
			// The change may belong to the next apply. That one's template, or its members, then end this release.
			continue
		}
		d.forgetWarning(describeFailure(t))
		t.TaskPlan, t.Redefined = *t.Redefined, nil
		reset(t)
		if d.closed(t.Phase) && waitedFor(t) {
			d.reopen(t)
		}
		t.Reruns++
		if t.Reruns >= maxReruns {
			d.open(t)
			message := fmt.Sprintf("its definition changed during each of %d attempts", t.Reruns)
			d.settle(d.own(t), &pb.Result{Outcome: event.Failed, Reason: reasonRedefined, Message: message}, final)
		}
	}
}

// reopen has the release follow the result of a task that had passed. Pods that are out are not held again.
func (d machine) reopen(t *v1alpha1.TaskStatus) {
	d.Phases = slices.DeleteFunc(d.Phases, func(p v1alpha1.PhaseStatus) bool { return p.Name == t.Phase })
	if d.State == v1alpha1.StateSucceeded {
		message := fmt.Sprintf("the apply has changed %s task %s", t.Phase, t.Name)
		d.resume(&pb.Event{Reason: reasonRedefined, Message: message})
	}
}

// AwaitsRerun reports whether a task that the release waits for is going to run again.
func AwaitsRerun(s *v1alpha1.ReleaseStatus) bool {
	return s.Ended == "" && slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Redefined != nil && t.Redefined.Mode != v1alpha1.NonBlocking
	})
}

// PodsAreAhead reports whether the release's pods may run already, while it still depends on a pre task. Either the
// task runs again after the pass, or the template has passed in an earlier release and this is no rollback.
func PodsAreAhead(s *v1alpha1.ReleaseStatus) bool {
	if s.PassedAt == nil {
		return s.Admitted && !s.ObserveOnly && !slices.Contains(s.Causes, v1alpha1.CauseRollback) && MayWaitToPass(s)
	}
	pre := phase(s, v1alpha1.PhasePre)
	return AwaitsRerun(s) || pre != nil && pre.Outcome == ""
}
