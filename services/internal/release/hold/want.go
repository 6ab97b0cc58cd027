package hold

import (
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// outlook says whether a template's pods have to wait. Admission works it out from the plan, because there is no
// release yet. The watcher works it out from the release.
type outlook struct {
	// admitted is set if the template's pods may run.
	admitted bool
	// waits is set if they may be kept back for longer than it takes the watcher to see them.
	waits bool
}

// annotations decides whether to pin. Even a new workload is pinned, because it may adopt pods that are serving.
func (o outlook) annotations(v release.View) Annotations {
	if o.admitted || !o.waits {
		return Annotations{Status: string(v1alpha1.StateDeploying)}
	}
	return Annotations{}.withHold(v)
}

// withHold returns the annotations with a hold for the view's template.
func (m Annotations) withHold(v release.View) Annotations {
	m.Status, m.Hold, m.Passed = string(v1alpha1.StateHeld), v.Digest, passedHashes(v)
	return m
}

// passedHashes lists the revisions that may run, for a workload whose controller creates pods itself. An admission
// policy refuses any other pod that has no gate, so the hold lasts while no watcher answers.
func passedHashes(v release.View) string {
	if _, createsPods := v.Workload.(workload.PodOwner); !createsPods {
		return ""
	}
	fallback, _ := passedBefore(v)
	candidates := []string{fallback.Hash}
	for _, rel := range slices.Backward(v.History) {
		candidates = append(append(candidates, rel.Status.PodHash), rel.Status.RunningHashes...)
	}
	var hashes []string
	for _, hash := range candidates {
		if v.History.Admits(hash) && !slices.Contains(hashes, hash) {
			hashes = append(hashes, hash)
		}
	}
	return strings.Join(hashes, " ")
}

// HeldUntilSeen keeps the hold that a StatefulSet or a DaemonSet had before, until its controller has seen the new
// template. That controller may still ask for pods of the template that was held. If the pod webhook fails, only the
// admission policy stops those, and it applies only during a hold.
func (m Annotations) HeldUntilSeen(v release.View, before Annotations) Annotations {
	_, createsPods := v.Workload.(workload.PodOwner)
	seen := before.Hold == v.Digest && v.Workload.Observed()
	if createsPods && before.Hold != "" && !seen {
		return m.withHold(v)
	}
	return m
}

// ForNewTemplate returns the annotations that admission sets in the write that brings the view's template.
func ForNewTemplate(v release.View, p *plan.Plan) Annotations {
	head := v.History.Head()
	hasAttemptOut := head != nil && !decide.Idle(head)
	waits := p.WaitsFor(v1alpha1.PhasePre) || p.App != "" || p.Problem != "" || hasAttemptOut || v.Blocker() != nil
	waits = waits || p.WaitsFor(v1alpha1.PhaseMid) || v.History.InOutage()
	// The pin keeps the old revision from being pruned.
	waits = waits || p.Rollback && rollback.NeedsCopy(v.History)
	annotations := outlook{admitted: v.TemplateAdmitted(), waits: waits}.annotations(v)
	annotations.Awaits = awaits(p, p.WaitsFor(v1alpha1.PhasePost) || p.Problem != "" || p.App != "")
	if waits && stepsForward(v) {
		annotations.Awaits = plan.DoneAfterPost
	}
	return annotations
}

// stepsForward reports whether the workload returns to a template that it has only just stepped back from.
// Pods of that template may still serve, so it is not held. Its pre tasks run again, and deploy tools wait for them.
func stepsForward(v release.View) bool {
	return v.TemplateAdmitted() && !slices.ContainsFunc(decide.Lineage(v.History), v.HasTemplateOf)
}

// awaits returns the annotation that has deploy tools wait for the post tasks. p is nil for a release that is over.
func awaits(p *plan.Plan, hasPostTask bool) string {
	if p == nil || !hasPostTask || p.Settings.DoneAfter != plan.DoneAfterPost {
		return ""
	}
	return plan.DoneAfterPost
}

// ForRelease returns the annotations that the workload should have for its current release. Admission has usually set
// the pin already. This also covers a task that was added later, and a change that got past admission.
func ForRelease(v release.View, p *plan.Plan) Annotations {
	head, have := v.History.Head(), AnnotationsOf(v.Workload.Object())
	if head.Spec.Adopted && have == (Annotations{}) {
		return have
	}
	s, alreadyHeld := &head.Status, have.Hold != ""
	want := outlook{admitted: s.Admitted, waits: alreadyHeld || decide.MayWaitToPass(s)}.annotations(v)
	want = want.HeldUntilSeen(v, have)
	want.Strategy, want.Deployers = have.Strategy, have.Deployers
	if !s.Admitted {
		want.Orphans = have.Orphans
	}
	switch s.State {
	case v1alpha1.StateSucceeded:
		want.Status = string(s.State)
	case v1alpha1.StateFailed:
		want.Status, want.Reason = string(s.State), withLogsHint(s.Message, head)
	default:
		want.Awaits = awaits(p, decide.WaitsForPost(s) || s.App != "")
	}
	if decide.PodsAreAhead(s) && s.State != v1alpha1.StateFailed {
		want.Awaits = plan.DoneAfterPost
	}
	if failed := rollback.Latest(v.History); failed != nil {
		// Only a write of the template sets them, so with a workloadRef they are on the referent.
		holder := AnnotationsOf(workload.TemplateHolder(v.Workload))
		if holder.Status == string(v1alpha1.StateFailed) || holder.ShowRefusal() {
			// The current release's own failure has overwritten the reason, and may be over by now.
			holder.Reason = reasonAfterRollback(failed, p)
		}
		want = want.WithRollbackOf(holder)
	}
	return want
}

// WithApp returns the annotations of a member that has succeeded, while this release of its app has not.
// Deploy tools know only the workloads, so those have to tell of the app.
func (m Annotations) WithApp(app *v1alpha1.Release, p *plan.Plan) Annotations {
	waits := awaits(p, true)
	switch failed := app.Status.State == v1alpha1.StateFailed; {
	case m.RolledBack != "":
	case failed && (waits != "" || app.Status.Reason == decide.ReasonTaskFailed):
		m.Status, m.Awaits = string(v1alpha1.StateFailed), ""
		m.Reason = withLogsHint(text.Message(release.KeyOf(app).String()+" failed: "+app.Status.Message), app)
	case waits != "":
		m.Status, m.Awaits = string(v1alpha1.StateDeploying), waits
	}
	return m
}

// NeedsWrite reports whether the workload has to be written to get the wanted annotations, or to lose a pin.
func NeedsWrite(w workload.Workload, want Annotations) bool {
	return want != AnnotationsOf(w.Object()) || want.Hold == "" && HasPin(w) || rollback.HasOldEdits(w.Object())
}

// LacksPin reports whether a held workload has yet to get its pin, or a part of it.
// Any write of the workload mends that.
func LacksPin(w workload.Workload) bool {
	if AnnotationsOf(w.Object()).Hold == "" {
		return false
	}
	// If the saved strategy is damaged, admission pins the default.
	user, _ := UserStrategy(w)
	return !HasPin(w) || w.Pin(user).PausesFirst && !w.Strategy().PausesFirst
}

// refused is the status of a workload for which the API server stores no Release.
const refused = "Refused"

// ShowRefusal reports whether Reason says why the workload has no Release.
func (m Annotations) ShowRefusal() bool { return m.Status == refused }

// WithRefusal returns the annotations of a workload for which the API server stores no Release.
func (m Annotations) WithRefusal(refusal error) Annotations {
	m.Status = refused
	m.Reason = text.Message("its new template waits until a Release can be created: " + refusal.Error())
	return m
}

// CanDefer reports whether the write of these annotations can wait. Only a change of the status annotation to Deploying
// or Succeeded can.
func CanDefer(v release.View, want Annotations) bool {
	// If only the controller knows that the template is the release's, `bookend wait` depends on the annotation.
	if !release.NewView(v.Workload, nil, nil).HasTemplateOf(v.History.Head()) {
		return false
	}
	return OnlyProgress(AnnotationsOf(v.Workload.Object()), want)
}

// OnlyProgress reports whether the only change is that of the status annotation, to Deploying or Succeeded.
func OnlyProgress(have, want Annotations) bool {
	return have.saysOnly(v1alpha1.StateHeld, v1alpha1.StateDeploying) &&
		want.saysOnly(v1alpha1.StateDeploying, v1alpha1.StateSucceeded)
}

func (m Annotations) saysOnly(states ...v1alpha1.State) bool {
	return m == Annotations{Status: m.Status, Deployers: m.Deployers} && slices.Contains(states, v1alpha1.State(m.Status))
}

// PinnedAhead reports whether the workload is pinned for a template that its referent has yet to get.
// Admission pins it before that change is stored, and the change may still be refused.
func PinnedAhead(v release.View) bool {
	held := AnnotationsOf(v.Workload.Object()).Hold
	return workload.ReferenceOf(v.Workload) != nil && held != "" && held != v.Digest
}
