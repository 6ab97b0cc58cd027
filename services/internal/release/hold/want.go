package hold

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// outlook is what says whether a template's pods have to wait. Admission reads it from the plan, before there is a
// release, and the watcher reads it from the release.
type outlook struct {
	// admitted is set if the template's pods may run.
	admitted bool
	// waits is set if they may be kept back for longer than it takes the watcher to see them.
	waits bool
}

// marks is the one rule on whether to pin. Even a new workload is pinned, because it may adopt pods that serve.
func (o outlook) marks(digest string) Marks {
	if o.admitted || !o.waits {
		return Marks{Status: string(v1alpha1.StateDeploying)}
	}
	return Marks{Status: string(v1alpha1.StateHeld), Hold: digest}
}

// ForNewTemplate returns the marks that admission sets in the write that brings a template. The view has that template.
func ForNewTemplate(v release.View, p *plan.Plan) Marks {
	head := v.History.Head()
	hasAttemptOut := head != nil && !decide.Idle(head)
	waits := p.WaitsFor(v1alpha1.PhasePre) || p.App != "" || p.Problem != "" || hasAttemptOut || v.Blocker() != nil
	marks := outlook{admitted: v.TemplateAdmitted(), waits: waits}.marks(v.Digest)
	marks.Awaits = awaits(p, p.WaitsFor(v1alpha1.PhasePost) || p.Problem != "")
	return marks
}

// awaits returns the mark that has deploy tools wait for the post tasks. The plan is nil for a release that is over.
func awaits(p *plan.Plan, hasPostTask bool) string {
	if p == nil || !hasPostTask || p.Settings.DoneAfter != plan.DoneAfterPost {
		return ""
	}
	return plan.DoneAfterPost
}

// ForRelease returns the marks that the workload should have for its current release.
// Admission pins first. This catches a task that came later, or a change that got past admission.
func ForRelease(v release.View, p *plan.Plan) Marks {
	head, have := v.History.Head(), MarksOf(v.Workload.Object())
	if head.Spec.Adopted && have == (Marks{}) {
		return have
	}
	s, alreadyHeld := &head.Status, have.Hold != ""
	want := outlook{admitted: s.Admitted, waits: alreadyHeld || decide.MayWaitToPass(s)}.marks(v.Digest)
	want.Strategy, want.Deployers = have.Strategy, have.Deployers
	if !s.Admitted {
		want.Orphans = have.Orphans
	}
	switch s.State {
	case v1alpha1.StateSucceeded:
		want.Status = string(s.State)
	case v1alpha1.StateFailed:
		want.Status, want.Reason = string(s.State), s.Message
	default:
		want.Awaits = awaits(p, decide.WaitsForPost(s))
	}
	if decide.RerunsAfterPass(s) && s.State != v1alpha1.StateFailed {
		want.Awaits = plan.DoneAfterPost
	}
	if failed := RolledBack(v); failed != nil {
		want.RolledBack = decide.RolledBackOf(failed).GetMessage()
	}
	return want
}

// RolledBack returns the failed release whose template was last asked for, if the workload has another in its place.
// Only a write of the template sets that mark, so with a workloadRef it is on the referent.
func RolledBack(v release.View) *v1alpha1.Release {
	return rollback.Marked(v.History, MarksOf(v.Workload.TemplateHolder()).RolledBack)
}

// NeedsWrite reports whether the workload has to be written to get the wanted marks, or to lose a pin.
func NeedsWrite(w workload.Workload, want Marks) bool {
	return want != MarksOf(w.Object()) || want.Hold == "" && HasPin(w)
}

// CanDefer reports whether the marks may be written later. They may if they are only good news.
func CanDefer(v release.View, want Marks) bool {
	// Where only the controller knows two templates to be the same, the annotation is what tells `bookend wait` so.
	if !release.NewView(v.Workload, nil, nil).HasTemplateOf(v.History.Head()) {
		return false
	}
	return OnlyGoodNews(MarksOf(v.Workload.Object()), want)
}

// OnlyGoodNews reports whether the change of marks says that a release has moved on, and nothing else.
func OnlyGoodNews(have, want Marks) bool {
	return have.saysOnly(v1alpha1.StateHeld, v1alpha1.StateDeploying) &&
		want.saysOnly(v1alpha1.StateDeploying, v1alpha1.StateSucceeded)
}

func (m Marks) saysOnly(states ...v1alpha1.State) bool {
	return m == Marks{Status: m.Status, Deployers: m.Deployers} && slices.Contains(states, v1alpha1.State(m.Status))
}

// PinnedAhead reports whether the workload is pinned for a template that its referent has yet to get.
// Admission pins it before that change is stored, and the change may still be refused.
func PinnedAhead(v release.View) bool {
	held := MarksOf(v.Workload.Object()).Hold
	return v.Workload.Reference() != nil && held != "" && held != v.Digest
}
