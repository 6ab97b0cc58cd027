package app

import (
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// A member can leave a release of the app before its migration has passed: a person unholds it, or takes its template
// back. That says nothing of the other members, so this file keeps the migration from counting as done for them.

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

// cameWith reports whether the member has kept a template that came with this release of the app, but for restarts.
// It also reports whether that template has been let out since.
func (w Workload) cameWith(app *v1alpha1.Release) (came, letOut bool) {
	for _, rel := range slices.Backward(w.History) {
		if w.release() == nil || !decide.SameButRestart(rel.Spec.Template, w.release().Spec.Template) {
			break
		}
		letOut = letOut || rel.Status.PassedAt != nil
		isEntry := func(m v1alpha1.Member) bool { return m.Release == rel.Name && brought(m) }
		if slices.ContainsFunc(app.Status.Members, isEntry) {
			return true, letOut
		}
	}
	return false, false
}

// wentWithout reports whether the member was let out with a template for which the task has not passed.
func (v View) wentWithout(w Workload, t *pb.PlannedTask) bool {
	return slices.ContainsFunc(v.unpassed(t), func(try *v1alpha1.Release) bool {
		_, letOut := w.cameWith(try)
		return letOut
	})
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

// strandedBlocker names a member that came in one apply with a migration, whose own member went back before it had
// passed. The release reuses the pass before that one, which was not for this template. It is nil if there is none.
func (v View) strandedBlocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	for _, c := range v.migrations() {
		isReused := func(t v1alpha1.TaskStatus) bool { return t.Name == c.GetName() && t.Reason == decide.ReasonReused }
		if !slices.ContainsFunc(s.Tasks, isReused) {
			continue
		}
		for _, try := range v.unpassed(c.PlannedTask) {
			broughtSource := slices.ContainsFunc(try.Status.Members, func(m v1alpha1.Member) bool {
				return m.Workload == c.source.target() && brought(m)
			})
			for _, w := range v.changedIn(s) {
				if came, letOut := w.cameWith(try); broughtSource && came && !letOut {
					return &pb.Blocker{
						Reason: decide.WaitMemberAhead, Workload: w.target(),
						Message: text.Message(fmt.Sprintf("%s to get a new template again, because task %s did not pass for the "+
							"one that came with %s, which must not get ahead", c.source.target(), c.GetName(), w.target())),
					}
				}
			}
		}
	}
	return nil
}
