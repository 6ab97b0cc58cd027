package app

import (
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// Start is a new release of an app.
type Start struct {
	// Template is that of the lead, the first of the members. The app's tasks get its image.
	Template v1alpha1.Template
	Version  string
	Changed  []string
	Members  []*pb.Member
	// Reused are pre tasks that have run for this version already.
	Reused []string
}

// Beginning returns the fact that begins the app's latest Release.
func (v View) Beginning(start *Start, p *plan.Plan, settings lifecycle.Settings) *pb.Begin {
	// Whether a template has passed before is for each member to say, with its causes.
	b := decide.Handover(v.History.Head(), v.History.Earlier(), func(*v1alpha1.Release) bool { return false })
	settings.Fill(b, p)
	b.Members, b.Reused, b.Release.Version = start.Members, start.Reused, start.Version
	b.Changed = start.Changed
	lifecycle.SetLabels(b, v.sharedLabels(), v.History.Earlier().Head())
	var status v1alpha1.ReleaseStatus
	for _, m := range start.Members {
		status.Members = append(status.Members, decide.MemberFromProto(m))
	}
	b.Blocker = v.blocker(&status)
	return b
}

// fact returns the member's current release, with the flags of the entry.
func (v View) fact(w Workload, entry v1alpha1.Member) *pb.Member {
	rel := w.release()
	fact := &pb.Member{Workload: w.target(), Release: rel.Name, Carried: entry.Carried, Exempt: entry.Exempt}
	fact.Deployers = decide.Deployers(&rel.Status)
	for _, cause := range rel.Status.Causes {
		fact.Causes = append(fact.Causes, string(cause))
	}
	for _, cause := range v.unverified(w) {
		fact.Unverified = append(fact.Unverified, string(cause))
	}
	return fact
}

func (v View) startWith(lead Workload) *Start {
	return &Start{
		Template: lead.release().Spec.Template, Version: v.versionOf(lead), Changed: lead.release().Status.Changed,
		Members: []*pb.Member{v.fact(lead, v1alpha1.Member{})},
	}
}

// startAfter starts a release that runs every task. Members that still wait for the one before it, which may be nil,
// are carried over if a pass with the new lead would count for them.
func (v View) startAfter(before *v1alpha1.Release, lead Workload) Step {
	start := v.startWith(lead)
	if before == nil || before.Status.PassedAt != nil {
		return Step{Start: start}
	}
	for _, p := range v.participants(&before.Status) {
		needs := v.needsPreTasks(p.Workload)
		earns := p.awaitsApp() && v.needsPreTasks(lead) && v.mayFollow(p.Workload, start.Template)
		if p.target() != lead.target() && !failedByItself(&p.release().Status) && (earns || !needs) {
			entry := v1alpha1.Member{Carried: true, Exempt: !needs && v.needsPreTasks(lead)}
			start.Members = append(start.Members, v.fact(p.Workload, entry))
		}
	}
	return Step{Start: start}
}

// reuse starts a release of the same version, in which the pre tasks that have run do not run again.
func (v View) reuse(before *v1alpha1.Release, lead Workload) Step {
	start := v.startWith(lead)
	for _, p := range v.participants(&before.Status) {
		if p.target() != lead.target() {
			start.Members = append(start.Members, v.fact(p.Workload, p.entry))
		}
	}
	for _, t := range before.Status.Tasks {
		// An approval, a window, a wait and a condition each speak of one release only.
		ran := t.State != v1alpha1.TaskPending && t.Executor.NeedsRunner() && t.Reason != decide.ReasonConditionFalse
		if t.Phase == v1alpha1.PhasePre && ran {
			start.Reused = append(start.Reused, t.Name)
		}
	}
	return Step{Start: start}
}
