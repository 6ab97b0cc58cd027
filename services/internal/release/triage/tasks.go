package triage

import (
	"fmt"
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Label is like "pre task migrate".
func Label(t v1alpha1.TaskStatus) string { return fmt.Sprintf("%s task %s", t.Phase, t.Name) }

// Tasks returns those of the release's tasks that the function picks, in the order of their phases.
func Tasks(rel *v1alpha1.Release, is func(v1alpha1.TaskStatus) bool) []v1alpha1.TaskStatus {
	tasks := slices.DeleteFunc(slices.Clone(rel.Status.Tasks), func(t v1alpha1.TaskStatus) bool { return !is(t) })
	slices.SortStableFunc(tasks, func(a, b v1alpha1.TaskStatus) int { return release.ComparePhases(a.Phase, b.Phase) })
	return tasks
}

// taskEnded is only shown, for an attempt whose result is in the events and in no Release.
const taskEnded v1alpha1.TaskState = "Ended"

// UpToDate returns a Release with what its successor knows of the attempts that were out when it was superseded.
func UpToDate(rel *v1alpha1.Release, all release.History) *v1alpha1.Release {
	latest := all.LatestBegun()
	if rel.Status.Ended != decide.EndSuperseded || latest.Name == rel.Name {
		return rel
	}
	rel, stillOut := rel.DeepCopy(), latest.Status.Inherited
	for i, t := range rel.Status.Tasks {
		at := slices.IndexFunc(stillOut, func(out v1alpha1.InheritedTask) bool { return out.RunID == t.RunID })
		if at >= 0 {
			rel.Status.Tasks[i] = stillOut[at].TaskStatus
		} else if t.State.Active() {
			rel.Status.Tasks[i].State, rel.Status.Tasks[i].Message = taskEnded, "`bookend events` has its result"
		}
	}
	return rel
}

// Awaits reports whether the task waits for an approval.
func Awaits(t v1alpha1.TaskStatus) bool { return t.State == v1alpha1.TaskAwaiting }

// Failed reports whether the task's latest attempt failed, also if it is about to be tried again.
func Failed(t v1alpha1.TaskStatus) bool {
	return t.State == v1alpha1.TaskFailed || t.State == v1alpha1.TaskPending && t.NotBefore != nil
}

// HasOutput reports whether the task's latest attempt was sent to a runner, or has found Jobs to wait for.
func HasOutput(t v1alpha1.TaskStatus) bool {
	if len(t.Jobs) > 0 {
		return true
	}
	neverSent := []string{
		decide.ReasonInvalidTask, decide.WaitTaskMissing, decide.ReasonNoRunner, decide.WaitParameter, decide.WaitLock,
		decide.WaitNoMember, decide.WaitOldPods, decide.WaitMembers, decide.WaitEarlierTask,
	}
	// A skip of an attempt that is not out begins and ends in one moment.
	skippedWhileOut := decide.SkippedByPerson(t) && t.RequestedAt.Before(t.FinishedAt)
	return t.RunID != "" && t.Executor.NeedsRunner() && !t.Missing && (t.Outcome != event.Skipped || skippedWhileOut) &&
		!slices.Contains(neverSent, t.Reason)
}

// Suspects returns the tasks that failed, or else those that are running.
func Suspects(rel *v1alpha1.Release) []v1alpha1.TaskStatus {
	if failed := Tasks(rel, Failed); len(failed) > 0 {
		return failed
	}
	return Tasks(rel, func(t v1alpha1.TaskStatus) bool { return (t.State.Active() || t.Wait != nil) && HasOutput(t) })
}

// Step is something that has happened in a release.
type Step struct {
	At   time.Time
	What string
}

// Steps returns what the release's status shows to have happened, oldest first.
func Steps(rel *v1alpha1.Release) (steps []Step) {
	s := &rel.Status
	for _, t := range Tasks(rel, func(t v1alpha1.TaskStatus) bool { return t.FinishedAt != nil }) {
		what := Label(t) + " " + t.Outcome
		if t.Message != "" {
			what += ": " + t.Message
		}
		steps = append(steps, Step{t.FinishedAt.Time, what})
	}
	if s.PassedAt != nil && !rel.Spec.Adopted {
		steps = append(steps, Step{s.PassedAt.Time, "passed: the new pods may start"})
	}
	if s.LiveAt != nil {
		steps = append(steps, Step{s.LiveAt.Time, "live: every replica is updated and available"})
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return a.At.Compare(b.At) })
	return steps
}

// LastRun returns a task that was skipped after it had failed as that failure, whose output is still of use.
func LastRun(t v1alpha1.TaskStatus) v1alpha1.TaskStatus {
	if t.SkippedRunID != "" {
		t.RunID, t.Outcome, t.Reason = t.SkippedRunID, event.Failed, ""
	}
	return t
}
