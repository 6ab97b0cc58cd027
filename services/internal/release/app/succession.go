package app

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
)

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
	// If the latest is superseded, the watcher may have stopped before it started the next. That must change nothing.
	var superseded *v1alpha1.Release
	if head != nil && head.Status.Ended == decide.EndSuperseded {
		superseded = head
	}
	if head != nil && head.Status.Ended != "" {
		head = nil
	}
	for _, w := range v.newcomers(head) {
		if superseded != nil && superseded.Status.PassedAt != nil {
			if step := v.receive(superseded, w); step.Start != nil {
				return step
			}
		}
		if step := v.receive(head, w); step != (Step{}) {
			return step
		}
	}
	switch {
	case head != nil:
		return v.review(head)
	case superseded != nil && superseded.Status.PassedAt == nil:
		return v.startForExempt(superseded)
	}
	return Step{}
}

// startForExempt starts a release for a member that needed none of the pre tasks of the one before, so that the app's
// later tasks still run. The step is empty if there is no such member.
func (v View) startForExempt(before *v1alpha1.Release) Step {
	for _, p := range v.participants(&before.Status) {
		if !v.needsPreTasks(p.Workload) {
			return v.startAfter(before, p.Workload)
		}
	}
	return Step{}
}

// newcomers returns the members that wait for the app and have no place in its open release, oldest first.
func (v View) newcomers(head *v1alpha1.Release) []Workload {
	newcomers := slices.DeleteFunc(slices.Clone(v.Workloads), func(w Workload) bool {
		if !w.awaitsApp() || w.release().Status.App != v.Owner.Name || !v.Admits(w.Member) {
			return true
		}
		rel := w.release()
		placed := head != nil && decide.HasMember(&head.Status, rel.Name) || clearedBy(v.History, rel.Name) != nil
		return placed || awaitsRetry(v.History, rel)
	})
	slices.SortStableFunc(newcomers, func(a, b Workload) int {
		return a.release().Status.StartedAt.Compare(b.release().Status.StartedAt.Time)
	})
	return newcomers
}

// receive has a newcomer join the open release, or start another. The step is empty if it has to wait for its turn.
func (v View) receive(head *v1alpha1.Release, w Workload) Step {
	if head == nil {
		return v.startAfter(v.History.Head(), w)
	}
	s := &head.Status
	preparing := s.PassedAt == nil
	if preparing && hasPreTasks(s) && !v.needsPreTasks(w) {
		// A restart or a rollback neither waits for another member's tasks nor gives them a second try.
		return Step{Join: v.fact(w, v1alpha1.Member{Exempt: true})}
	}
	belongs := v.belongsTo(head, w)
	switch {
	case belongs && preparing && (hasPreTasks(s) || !v.needsPreTasks(w)):
		return Step{Join: v.fact(w, v1alpha1.Member{})}
	case preparing && s.State != v1alpha1.StateFailed && tookPart(v.History, w.release().Name):
		// This release replaced its own, and it must not do the same in return.
		return Step{}
	case preparing && v.waitsItsTurn(head, w):
		return Step{}
	case !belongs || preparing || s.Version == "":
		// Without a version, nothing says that the tasks that ran were meant for it.
		return v.startAfter(head, w)
	case s.LiveAt != nil || v.lacksPreTask(s, w):
		return v.reuse(head, w)
	}
	return Step{Join: v.fact(w, v1alpha1.Member{})}
}

// belongsTo reports whether the member's release is part of the same change as the app's.
func (v View) belongsTo(head *v1alpha1.Release, w Workload) bool {
	changesAgain := slices.ContainsFunc(head.Status.Members, func(m v1alpha1.Member) bool {
		return m.Workload == w.target() && !m.Carried
	})
	return !changesAgain && v.versionOf(w) == head.Status.Version && v.mayFollow(w, head.Spec.Template)
}

// review replaces an open release whose pre tasks have lost their purpose.
func (v View) review(head *v1alpha1.Release) Step {
	s := &head.Status
	failed := s.State == v1alpha1.StateFailed
	lead, intact := v.lead(s)
	// Where the app has a version of its own, a new one is a second try.
	secondTry := failed && v.Versioned && s.Version != v.Version
	if intact && secondTry {
		return v.startAfter(head, lead)
	}
	if intact || s.PassedAt != nil || !hasPreTasks(s) || v.isChanging(s) {
		return Step{}
	}
	left := v.participants(s)
	waiting := slices.IndexFunc(left, func(p participant) bool { return !p.entry.Exempt && p.awaitsApp() })
	switch {
	case waiting >= 0 && failed && !secondTry:
		// Only a retry or a fix runs the tasks again. In a rollback, this member's turn is about to come.
		return Step{}
	case waiting >= 0:
		return v.startAfter(head, left[waiting].Workload)
	}
	if step := v.startForExempt(head); step != (Step{}) {
		return step
	}
	return Step{End: !failed}
}

// isChanging reports whether a member that takes part has a new template, whose release the watcher has yet to begin.
func (v View) isChanging(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(v.Workloads, func(w Workload) bool {
		takesPart := slices.ContainsFunc(s.Members, func(m v1alpha1.Member) bool { return m.Workload == w.target() })
		return takesPart && w.release() == nil && lifecycle.Next(w.View) != lifecycle.Continue && w.Digest != ""
	})
}

func (v View) versionOf(w Workload) string {
	if v.Versioned {
		return v.Version
	}
	return w.release().Status.Version
}
