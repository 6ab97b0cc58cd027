package app

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// Step is what has to be done about an app's releases. At most one field is set.
type Step struct {
	// Join is a member to add to the latest release.
	Join *pb.Member
	// Start is a release that replaces the latest.
	Start *Start
}

// Start is a new release of an app.
type Start struct {
	// Template is that of the lead, the first of the members. The app's tasks get its image.
	Template v1alpha1.Template
	Version  string
	Members  []*pb.Member
	// Reused are pre tasks that have run for this version already.
	Reused []string
}

// Beginning returns the fact that begins the latest Release of the history.
func (s *Start) Beginning(history release.History, p *plan.Plan, settings lifecycle.Settings) *pb.Begin {
	// Whether a template has passed before is for each member to say, with its causes.
	b := decide.Handover(history.Head(), history.Earlier(), func(*v1alpha1.Release) bool { return false })
	settings.Fill(b, p)
	b.Members, b.Reused, b.Release.Version = s.Members, s.Reused, s.Version
	return b
}

// Next returns the next step. head is the latest release with the steps so far applied, or nil.
func (v View) Next(head *v1alpha1.Release) Step {
	waiting := v.waiting()
	if head == nil {
		if len(waiting) == 0 {
			return Step{}
		}
		return v.start(nil, waiting[0], false)
	}
	s := &head.Status
	for _, w := range waiting {
		if s.Ended == "" && decide.HasMember(s, w.release().Name) {
			continue
		}
		again := slices.ContainsFunc(s.Members, func(m v1alpha1.Member) bool { return m.Workload == w.target() && !m.Carried })
		switch {
		case s.Ended != "" || again || v.versionOf(w) != s.Version:
			return v.start(s, w, false)
		case s.PassedAt == nil:
		case s.Version == "":
			return v.start(s, w, false)
		case s.LiveAt != nil || v.lacksPreTask(s, w):
			return v.start(s, w, true)
		}
		return Step{Join: w.fact(false)}
	}
	if lead, found := v.lead(s); found && v.Versioned && s.State == v1alpha1.StateFailed && s.Version != v.Version {
		return v.start(s, lead, false)
	}
	return Step{}
}

func (v View) lacksPreTask(s *v1alpha1.ReleaseStatus, w Workload) bool {
	return slices.ContainsFunc(v.preTasksFor(w), func(name string) bool {
		return !slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.Phase == v1alpha1.PhasePre && t.Name == name })
	})
}

// preTasksFor returns the app's pre tasks that the member's causes call for.
func (v View) preTasksFor(w Workload) []string {
	var names []string
	for _, t := range v.Plan.GetTasks() {
		calledFor := slices.ContainsFunc(w.History.Head().Status.Causes, func(c v1alpha1.Cause) bool {
			return slices.Contains(t.GetCauses(), string(c))
		})
		if t.GetPhase() == string(v1alpha1.PhasePre) && (calledFor || t.GetMissing()) {
			names = append(names, t.GetName())
		}
	}
	return names
}

// waiting returns the members that no release of the app has let on, oldest first.
func (v View) waiting() []Workload {
	waiting := slices.DeleteFunc(slices.Clone(v.Workloads), func(w Workload) bool {
		rel := w.release()
		if rel == nil || !decide.AwaitsApp(&rel.Status) || rel.Status.App != v.Owner.Name {
			return true
		}
		return clearedBy(v.History, rel.Name) != nil || !v.Admits(w.Member)
	})
	slices.SortStableFunc(waiting, func(a, b Workload) int {
		return a.release().Status.StartedAt.Compare(b.release().Status.StartedAt.Time)
	})
	return waiting
}

func (v View) versionOf(w Workload) string {
	if v.Versioned {
		return v.Version
	}
	return w.History.Head().Status.Version
}

func (v View) start(before *v1alpha1.ReleaseStatus, lead Workload, reuse bool) Step {
	start := &Start{Template: lead.History.Head().Spec.Template, Version: v.versionOf(lead), Members: []*pb.Member{lead.fact(false)}}
	if before == nil {
		return Step{Start: start}
	}
	for _, w := range v.Workloads {
		at := slices.IndexFunc(before.Members, func(m v1alpha1.Member) bool { return w.History.Head() != nil && m.Release == w.History.Head().Name })
		if at >= 0 && w.target() != lead.target() && (before.PassedAt == nil || reuse) {
			start.Members = append(start.Members, w.fact(before.Members[at].Carried || !reuse))
		}
	}
	for _, t := range before.Tasks {
		if reuse && t.Phase == v1alpha1.PhasePre && t.State != v1alpha1.TaskPending {
			start.Reused = append(start.Reused, t.Name)
		}
	}
	return Step{Start: start}
}
