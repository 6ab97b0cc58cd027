package app

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// A release of an app is for the members that wait when it starts. Any that changes later is for the next release.
// Only a restart or a rollback joins one that is under way, since it waits for none of its tasks.

// Step is what has to be done about an app's releases. At most one field is set.
type Step struct {
	// Join is a member to add to the latest release.
	Join *pb.Member
	// Start is a release that replaces the latest.
	Start *Start
	// End is set if no member is left for the latest release.
	End bool
}

// Next returns the next step. head is the latest release with the steps so far applied, or nil.
func (v View) Next(head *v1alpha1.Release) Step {
	if head == nil || head.Status.Ended != "" {
		return v.afterEnd(head)
	}
	s := &head.Status
	newcomers := v.newcomers(s)
	for _, w := range newcomers {
		if v.mayJoin(s, w) {
			return Step{Join: v.fact(w, v1alpha1.Member{Exempt: true})}
		}
	}
	failed, waiting := s.State == v1alpha1.StateFailed, slices.ContainsFunc(v.Workloads, Workload.awaitsApp)
	// Where the app has a version of its own, a new one is a second try.
	secondTry := failed && waiting && v.Versioned && s.Version != v.Version
	switch {
	case v.awaitsResult(s):
	case s.State == v1alpha1.StateDeploying && v.failedMember(s) != "":
		// It first fails with that member, so that the failure is told and counted.
	case len(newcomers) > 0 || secondTry:
		return Step{Start: v.start(head)}
	case s.PassedAt != nil || v.outdatedBy(s) == "":
	case failed && waiting:
		// Only a retry or a fix runs the tasks again. In a rollback, the turn of those that wait is about to come.
	case len(v.participants(s)) > 0:
		return Step{Start: v.start(head)}
	default:
		return Step{End: !failed && !v.IsChanging()}
	}
	return Step{}
}

// afterEnd also covers a watcher that stopped between ending one release and starting the next. last may be nil.
func (v View) afterEnd(last *v1alpha1.Release) Step {
	isOwed := last != nil && last.Status.Ended == decide.EndSuperseded && len(v.leftOver(last)) > 0
	if isOwed || len(v.newcomers(&v1alpha1.ReleaseStatus{})) > 0 {
		return Step{Start: v.start(last)}
	}
	return Step{}
}

// newcomers returns the members that wait for the app, and have no place in this release of it.
func (v View) newcomers(s *v1alpha1.ReleaseStatus) []Workload {
	return slices.DeleteFunc(slices.Clone(v.Workloads), func(w Workload) bool {
		if !w.awaitsApp() || w.release().Status.App != v.Owner.Name || !v.Admits(w.Member) {
			return true
		}
		return decide.HasMember(s, w.release().Name) || clearedBy(v.History, w.release().Name) != nil
	})
}

func (v View) mayJoin(s *v1alpha1.ReleaseStatus, w Workload) bool {
	if v.needsTasks(w) || w.History.InOutage() && runsMidTask(s) {
		return false
	}
	// After the pass, the post tasks of a change that it takes back must not run.
	tookPart := slices.ContainsFunc(s.Members, func(m v1alpha1.Member) bool { return m.Workload == w.target() })
	return s.PassedAt == nil || s.LiveAt == nil && !tookPart
}

func runsMidTask(s *v1alpha1.ReleaseStatus) bool {
	runs := func(t v1alpha1.TaskStatus) bool { return t.Phase == v1alpha1.PhaseMid && t.State.Active() }
	return slices.ContainsFunc(s.Tasks, runs) ||
		slices.ContainsFunc(s.Inherited, func(t v1alpha1.InheritedTask) bool { return runs(t.TaskStatus) })
}

// outdatedBy names a member that no longer has what the release's tasks were to run for, or is empty.
// Such a release starts no task and does not pass.
func (v View) outdatedBy(s *v1alpha1.ReleaseStatus) string {
	current := v.participants(s)
	for _, m := range s.Members {
		if !m.Exempt && !slices.ContainsFunc(current, func(p participant) bool { return p.entry.Release == m.Release }) {
			return m.Workload
		}
	}
	for _, c := range v.migrations() {
		if v.hasMovedOn(s, *c.source) {
			return c.source.target()
		}
	}
	if len(current) == 0 {
		return s.Members[0].Workload
	}
	return ""
}

// hasMovedOn reports whether the member has a change that this release of the app is not for.
func (v View) hasMovedOn(s *v1alpha1.ReleaseStatus, w Workload) bool {
	if w.release() == nil {
		return w.isChanging()
	}
	wasReplaced := slices.ContainsFunc(s.Members, func(m v1alpha1.Member) bool {
		return m.Workload == w.target() && !m.Exempt && m.Release != w.release().Name
	})
	return wasReplaced || w.awaitsApp() && v.needsTasks(w) && !decide.HasMember(s, w.release().Name)
}

// awaitsResult reports whether to let a task end before another release starts, because that would run it again.
func (v View) awaitsResult(s *v1alpha1.ReleaseStatus) bool {
	migrations := v.migrations()
	return s.PassedAt == nil && slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		isOut := t.State == v1alpha1.TaskRunning || t.State == v1alpha1.TaskQueued
		if !isOut || !t.Phase.Holds() || t.Mode == v1alpha1.NonBlocking {
			return false
		}
		if at := slices.IndexFunc(migrations, func(c copied) bool { return c.GetName() == t.Name }); at >= 0 {
			return !v.hasMovedOn(s, *migrations[at].source)
		}
		return v.outdatedBy(s) == ""
	})
}

// AwaitsSuccessor reports whether the app's next release is about to begin, for a reader that has only the Releases of
// the namespace. It is if a member waits for that, or if this release has not passed and holds nobody any more.
func AwaitsSuccessor(app *v1alpha1.Release, all []*v1alpha1.Release) bool {
	var hasMember, holdsMember, lostMember bool
	for _, rel := range all {
		s := &rel.Status
		switch waits := decide.AwaitsApp(s); {
		case s.App != app.Spec.Workload.Name:
		case !decide.HasMember(&app.Status, rel.Name):
			if waits && s.State != v1alpha1.StateFailed {
				return true
			}
		case s.Ended != "":
			lostMember = true
		default:
			hasMember, holdsMember = true, holdsMember || waits
		}
	}
	return app.Status.PassedAt == nil && lostMember && hasMember && !holdsMember
}
