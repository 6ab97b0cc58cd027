package app

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// The app's pre tasks run with the template of one member, the lead, and their pass lets the others on too.
// But a template that they were tried with and did not pass with has to earn a pass of its own.

// mayFollow reports whether a pass with the lead's template would count for the member.
func (v View) mayFollow(w Workload, lead v1alpha1.Template) bool {
	tried := v.lastTry(w)
	if tried == nil || tried.Status.PassedAt != nil {
		return true
	}
	return !led(w, tried) && imageOf(lead) == imageOf(tried.Spec.Template)
}

// lastTry returns the latest release of the app whose pre tasks ran with the member's own template.
// If there is none it returns the latest in which they ran with its image, or nil.
func (v View) lastTry(w Workload) *v1alpha1.Release {
	var withImage *v1alpha1.Release
	for _, rel := range slices.Backward(v.History) {
		ran := slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool {
			return t.Phase == v1alpha1.PhasePre && t.Attempt > 0
		})
		switch {
		case !ran || imageOf(rel.Spec.Template) != imageOf(w.History.Head().Spec.Template):
		case led(w, rel):
			return rel
		case withImage == nil:
			withImage = rel
		}
	}
	return withImage
}

// led reports whether the member led this release of the app with the template that it has now, restarts aside.
func led(w Workload, app *v1alpha1.Release) bool {
	sameTemplate := decide.SameButRestart(w.History.Head().Spec.Template, app.Spec.Template)
	return app.Status.Members[0].Workload == w.target() && sameTemplate
}

// imageOf returns the image that a task gets by default.
func imageOf(t v1alpha1.Template) string {
	if len(t.Images) == 0 {
		return ""
	}
	return t.Images[0].Image
}

// DependsOn reports whether a member that waits still needs this release of the app, to go on or to stay held.
func (v View) DependsOn(rel *v1alpha1.Release) bool {
	return slices.ContainsFunc(v.Workloads, func(w Workload) bool {
		return w.awaitsApp() && (decide.HasMember(&rel.Status, w.release().Name) || v.lastTry(w) == rel)
	})
}

// preTasksFor returns the app's pre tasks that the member's causes call for.
func (v View) preTasksFor(w Workload) []string {
	var names []string
	for _, t := range v.Plan.GetTasks() {
		calledFor := slices.ContainsFunc(w.release().Status.Causes, func(c v1alpha1.Cause) bool {
			return slices.Contains(t.GetCauses(), string(c))
		})
		if t.GetPhase() == string(v1alpha1.PhasePre) && (calledFor || t.GetMissing()) {
			names = append(names, t.GetName())
		}
	}
	return names
}

// needsPreTasks is false for a restart or a rollback, unless a pre task asks to run for those.
func (v View) needsPreTasks(w Workload) bool { return len(v.preTasksFor(w)) > 0 }

// lacksPreTask reports whether the member calls for a pre task that the app's release does not have,
// or whose pass cannot count for it: an approval, a window or a wait speaks only of those who were there.
func (v View) lacksPreTask(s *v1alpha1.ReleaseStatus, w Workload) bool {
	return slices.ContainsFunc(v.preTasksFor(w), func(name string) bool {
		return !slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
			return t.Phase == v1alpha1.PhasePre && t.Name == name && t.Executor.NeedsRunner()
		})
	})
}

// unverified returns the causes for which the app's later tasks never passed while the member last had its template.
// They run for a restart of it or a return to it, which so cannot turn a failed smoke test green.
func (v View) unverified(w Workload) []v1alpha1.Cause {
	for _, app := range slices.Backward(v.History) {
		hadTemplate := slices.ContainsFunc(w.History.Earlier(), func(rel *v1alpha1.Release) bool {
			return decide.HasMember(&app.Status, rel.Name) && decide.SameButRestart(rel.Spec.Template, w.release().Spec.Template)
		})
		switch {
		case !hadTemplate || app.Status.PassedAt == nil:
		case app.Status.State == v1alpha1.StateSucceeded:
			return nil
		default:
			return slices.Concat(app.Status.Causes, app.Status.UnverifiedCauses)
		}
	}
	return nil
}

// waitsItsTurn reports whether a newcomer would cut short pre tasks whose result another member needs.
// They would have to run again for that member, and so after those of the newer change.
func (v View) waitsItsTurn(head *v1alpha1.Release, w Workload) bool {
	if head.Status.State == v1alpha1.StateFailed {
		// A member that has not heard of the failure yet would take the next release as its own second try.
		return slices.ContainsFunc(v.participants(&head.Status), func(p participant) bool {
			return !p.entry.Exempt && p.awaitsApp() && p.release().Status.State != v1alpha1.StateFailed
		})
	}
	lead, intact := v.lead(&head.Status)
	running := slices.ContainsFunc(head.Status.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhasePre && (t.State == v1alpha1.TaskQueued || t.State == v1alpha1.TaskRunning)
	})
	return intact && running && lead.awaitsApp() && !v.mayFollow(lead, w.release().Spec.Template)
}
