package decide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

// An attempt counts only for the definition that it ran. If the task changes before its phase has passed, the new
// definition runs once the old attempt has ended. It also runs if the release's own apply changes it after the pass.

// maxReruns ends a task whose definition changes during every attempt.
const maxReruns = 10

// reasonRedefined is that of a release that goes on after its success, and of a task that changed too often.
const reasonRedefined = "Redefined"

// followsDefinition reports whether the task has an attempt or a result that came from its definition, and not from a
// person who skipped it.
func followsDefinition(t *v1alpha1.TaskStatus) bool {
	ended := t.State == v1alpha1.TaskSucceeded || t.State == v1alpha1.TaskFailed
	return t.State.Active() || ended || t.State == v1alpha1.TaskSkipped && t.Reason == ReasonConditionFalse
}

// differs compares generations for a Release that was stored before tasks had a digest.
func differs(ran, now v1alpha1.TaskPlan) bool {
	if ran.Definition == "" {
		return ran.Generation != 0 && now.Generation > ran.Generation
	}
	return now.Definition != ran.Definition
}

// redefine takes the definition that a task has now.
func (d *decision) redefine(t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan) {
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
		if t.TaskPlan = definition; !t.Missing && t.Wait == nil {
			t.Deadline = nil
		}
	case t.Reason == reasonUnlisted && !d.closed(t.Phase):
		t.TaskPlan = definition
		reset(t)
	}
}

// noteRedefinition reports whether the task is to run again with this definition.
func (d *decision) noteRedefinition(t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan) bool {
	if definition.Missing {
		// A tool may replace a Task by deleting it first.
		return t.Redefined != nil
	}
	isOutdated := followsDefinition(t) && differs(t.TaskPlan, definition)
	if isOutdated && (t.Redefined != nil || d.takesRedefinition(t, definition)) {
		t.Redefined = &definition
	} else {
		t.Redefined = nil
	}
	return t.Redefined != nil
}

// takesRedefinition is false for the task that has failed the release. Only a person has that one run again: a Task
// that is changed back, ahead of its workload, must not let the failed template out.
func (d *decision) takesRedefinition(t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan) bool {
	failed := d.State == v1alpha1.StateFailed
	if !d.closed(t.Phase) {
		return !failed || t.State != v1alpha1.TaskFailed
	}
	sameApply := definition.InApply && d.now.Before(d.StartedAt.Add(ApplyBound))
	canReopen := t.Phase == v1alpha1.PhasePre || t.Phase == v1alpha1.PhasePost
	// An approval, a window or a wait can stop nothing once the pods are out.
	return sameApply && canReopen && !failed && definition.Executor.NeedsRunner()
}

// rerunRedefined gives each redefined task its turn again, once its attempt has ended.
func (d *decision) rerunRedefined() {
	for i := range d.Tasks {
		t := &d.Tasks[i]
		// After the pass, the change may be the start of the next apply. That one's template then ends this release.
		if t.Redefined == nil || t.State.Active() || d.closed(t.Phase) && Unsettled(d.ReleaseStatus) {
			continue
		}
		d.Warnings = slices.DeleteFunc(d.Warnings, func(w string) bool { return w == describeFailure(t) })
		t.TaskPlan, t.Redefined = *t.Redefined, nil
		reset(t)
		if d.closed(t.Phase) && waitedFor(t) {
			d.reopen(t)
		}
		if t.Reruns++; t.Reruns >= maxReruns {
			d.open(t)
			message := fmt.Sprintf("its definition changed during each of %d attempts", t.Reruns)
			d.settle(d.own(t), &pb.Result{Outcome: event.Failed, Reason: reasonRedefined, Message: message}, final)
		}
	}
}

// reopen has the release follow the result of a task whose phase had passed. Its pods are not held again.
func (d *decision) reopen(t *v1alpha1.TaskStatus) {
	d.Phases = slices.DeleteFunc(d.Phases, func(p v1alpha1.PhaseStatus) bool { return p.Name == t.Phase })
	if d.State == v1alpha1.StateSucceeded {
		d.resume(&pb.Event{Reason: reasonRedefined, Message: fmt.Sprintf("the apply has changed %s task %s", t.Phase, t.Name)})
	}
}

// awaitsRerun reports whether a task that the release waits for is going to run again.
func awaitsRerun(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Redefined != nil && t.Redefined.Mode != v1alpha1.NonBlocking
	})
}

// RerunsAfterPass reports whether the release has let its pods out, and now depends on a task that runs again.
func RerunsAfterPass(s *v1alpha1.ReleaseStatus) bool {
	pre := phase(s, v1alpha1.PhasePre)
	return s.PassedAt != nil && (awaitsRerun(s) || pre != nil && pre.Outcome == "")
}
