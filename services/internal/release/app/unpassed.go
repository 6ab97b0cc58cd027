package app

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// A migration's own member may stop waiting for it before it has passed: a person unholds that member, takes its
// template back, or has paused it. This file keeps the migration from counting as done for the other members.

// unpassed returns the releases that were to run a blocking task, since it last passed or a person skipped it.
func (v View) unpassed(t *pb.PlannedTask) (tries release.History) {
	if !holds(t) || t.GetMode() != string(v1alpha1.Blocking) || !v1alpha1.Executor(t.GetExecutor()).NeedsRunner() {
		return nil
	}
	for _, app := range slices.Backward(v.History) {
		if app.Status.Ended == decide.EndUnmanaged {
			return tries
		}
		isDue := false
		for _, was := range app.Status.Tasks {
			switch {
			case was.Name != t.GetName() || was.Reason == decide.ReasonReused:
			case was.Phase == v1alpha1.PhaseManual && was.State != v1alpha1.TaskSucceeded:
			case was.State == v1alpha1.TaskSucceeded || decide.SkippedByPerson(was) || app.Status.PassedAt != nil:
				return tries
			default:
				isDue = true
			}
		}
		if isDue {
			tries = append(tries, app)
		}
	}
	return tries
}

// brought reports whether the entry is for a template that came with its release of the app, and was held by it.
func brought(m v1alpha1.Member) bool { return !m.Exempt && !m.Carried }

// wentWithout reports whether the member was let out with a template for which the task has not passed, and has kept
// that but for restarts.
func (v View) wentWithout(w Workload, t *pb.PlannedTask) bool {
	tries, letOut := v.unpassed(t), false
	for _, rel := range slices.Backward(w.History) {
		if w.release() == nil || !decide.SameButRestart(rel.Spec.Template, w.release().Spec.Template) {
			break
		}
		letOut = letOut || rel.Status.PassedAt != nil
		isEntry := func(m v1alpha1.Member) bool { return m.Release == rel.Name && brought(m) }
		if slices.ContainsFunc(tries, func(try *v1alpha1.Release) bool {
			return slices.ContainsFunc(try.Status.Members, isEntry)
		}) {
			return letOut
		}
	}
	return false
}

// missed names the tasks that a member went without. The app warns of them until they have passed.
func (v View) missed() (names []string) {
	for _, t := range v.Plan.Tasks {
		if slices.ContainsFunc(v.Workloads, func(w Workload) bool { return v.wentWithout(w, t) }) {
			names = append(names, t.GetName())
		}
	}
	return names
}

// reuseBlocker names a member that must not go on, although the release reuses a migration's last pass.
// It is nil if there is none.
func (v View) reuseBlocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	for _, c := range v.migrations() {
		isReused := func(t v1alpha1.TaskStatus) bool { return t.Name == c.GetName() && t.Reason == decide.ReasonReused }
		if c.GetMode() != string(v1alpha1.Blocking) || !slices.ContainsFunc(s.Tasks, isReused) {
			continue
		}
		source := c.source
		for _, w := range v.changedIn(s) {
			switch {
			case !w.awaitsApp():
			case source.release() == nil && workload.Paused(source.Workload) && !source.TemplateAdmitted():
				return ahead(w, c, "be resumed", "has yet to run for its new template")
			case v.isStranded(w, c):
				return ahead(w, c, "get a new template again", "did not pass for its last one")
			}
		}
	}
	return nil
}

// isStranded reports whether the member came in one apply with a migration that has not passed, and has been held ever
// since. An edit does not end that, nor does deleting the member and creating it again.
func (v View) isStranded(w Workload, c copied) bool {
	return slices.ContainsFunc(v.unpassed(c.PlannedTask), func(try *v1alpha1.Release) bool {
		passedSince := slices.ContainsFunc(w.History, func(rel *v1alpha1.Release) bool {
			return try.Status.StartedAt.Before(rel.Status.PassedAt)
		})
		// The app remembers that too, if the member has lost its Releases.
		exemptSince := slices.ContainsFunc(v.History, func(app *v1alpha1.Release) bool {
			return app.Spec.Number >= try.Spec.Number && w.hasEntry(app, func(m v1alpha1.Member) bool { return m.Exempt })
		})
		return w.hasEntry(try, brought) && c.source.hasEntry(try, brought) && !passedSince && !exemptSince
	})
}

// hasEntry reports whether this release of the app has such an entry for the member, of whichever release.
func (w Workload) hasEntry(app *v1alpha1.Release, is func(v1alpha1.Member) bool) bool {
	return slices.ContainsFunc(app.Status.Members, func(m v1alpha1.Member) bool {
		return m.Workload == w.target() && is(m)
	})
}
