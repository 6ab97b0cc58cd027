package decide

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
)

// DueTask is a task whose next attempt can be requested. The caller gets it ready and offers a Prepared.
type DueTask struct {
	v1alpha1.TaskPlan
	RunID string
	// WaitsFor is the reason of its wait, if it has one.
	WaitsFor string
	// Rerun is set if it has run in this release with another definition.
	Rerun bool
	// Release is the task's, at the time Now.
	Release *v1alpha1.Release
	Now     time.Time
}

// Due returns the tasks whose turn has come. One that has to wait stays due.
func Due(rel *v1alpha1.Release, now time.Time) []DueTask {
	var due []DueTask
	for i := range rel.Status.Tasks {
		if t := &rel.Status.Tasks[i]; isDue(&rel.Status, t, now) {
			due = append(due, DueTask{
				TaskPlan: t.TaskPlan, RunID: NextRunID(rel, t), WaitsFor: ptr.Deref(t.Wait, v1alpha1.TaskWait{}).Reason,
				Rerun: t.Reruns > 0, Release: rel, Now: now,
			})
		}
	}
	return due
}

func isDue(s *v1alpha1.ReleaseStatus, t *v1alpha1.TaskStatus, now time.Time) bool {
	return hasTurn(s, t) && !t.Missing && (t.NotBefore == nil || !now.Before(t.NotBefore.Time))
}

// hasTurn reports whether the task's phase has started and the tasks before it have ended.
func hasTurn(s *v1alpha1.ReleaseStatus, t *v1alpha1.TaskStatus) bool {
	if t.State != v1alpha1.TaskPending || s.Ended != "" {
		return false
	}
	if isManual(t) {
		return true
	}
	// A phase that passed may still have non-blocking tasks to start.
	if p := phase(s, t.Phase); p == nil || p.Outcome == event.Failed || p.Outcome == event.Cancelled {
		return false
	}
	if t.Phase.Holds() && (appComesFirst(s) && !t.Enforced || blocked(s)) {
		return false
	}
	return !slices.ContainsFunc(s.Tasks, func(other v1alpha1.TaskStatus) bool {
		return other.Phase == t.Phase && !over(s, &other) && follows(t, &other)
	})
}

// Before names the tasks of its phase that have to end before this one starts.
func Before(s *v1alpha1.ReleaseStatus, t *v1alpha1.TaskStatus) (names []string) {
	for i := range s.Tasks {
		if other := &s.Tasks[i]; other.Phase == t.Phase && follows(t, other) {
			names = append(names, other.Name)
		}
	}
	return names
}

// follows reports whether t starts only after the other task of its phase has ended.
func follows(t, other *v1alpha1.TaskStatus) bool {
	listed := slices.Contains(t.After, other.Name)
	switch {
	case t.Enforced == other.Enforced:
		return listed
	case t.Enforced:
		return false
	}
	return listed || waitedFor(other)
}

func waitedFor(t *v1alpha1.TaskStatus) bool { return t.Mode != v1alpha1.NonBlocking }

// NextWake returns when the release next needs a Tick or has a task fall due. It is zero if that is never.
func NextWake(rel *v1alpha1.Release) time.Time {
	next := outsideWaitOf(&rel.Status).deadline
	sooner := func(t time.Time) {
		if next.IsZero() || t.Before(next) {
			next = t
		}
	}
	if Unsettled(&rel.Status) {
		sooner(rel.Status.Apply.SettlesBy.Time)
	}
	for _, a := range attempts(rel, &rel.Status) {
		if a.Deadline != nil && (a.State.Active() || hasTurn(&rel.Status, a.TaskStatus)) {
			sooner(a.Deadline.Time)
		}
		if mayReopen(&rel.Status, a.TaskStatus) && rel.Status.Ended == "" {
			sooner(a.ValidUntil.Time)
		}
		if a.NotBefore != nil && !a.Missing && hasTurn(&rel.Status, a.TaskStatus) {
			sooner(a.NotBefore.Time)
		}
	}
	return next
}
