package app

import (
	"cmp"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
)

// This file says which pre and mid tasks a release of the app has to run.

// callsFor reports whether the causes of the member's release are among the task's.
func (w Workload) callsFor(t *pb.PlannedTask) bool {
	return t.GetMissing() || slices.ContainsFunc(w.release().Status.Causes, func(c v1alpha1.Cause) bool {
		return slices.Contains(t.GetCauses(), string(c))
	})
}

// needsTasks is false for a restart or a rollback, unless a task asks to run for those. Any other change may come with
// tasks that the app does not have yet.
func (v View) needsTasks(w Workload) bool {
	return isChange(w.release()) ||
		slices.ContainsFunc(v.Plan.Tasks, func(t *pb.PlannedTask) bool { return holds(t) && w.callsFor(t) })
}

func isChange(rel *v1alpha1.Release) bool {
	return slices.ContainsFunc(rel.Status.Causes, func(c v1alpha1.Cause) bool {
		return slices.Contains(v1alpha1.DefaultCauses, c)
	})
}

// reused names the tasks that need not run for these members, in a release that has this template and version.
func (v View) reused(waiting []Workload, start *Start) (names []string) {
	migrations := v.copies()
	for _, t := range v.Plan.Tasks {
		if !holds(t) || !v1alpha1.Executor(t.GetExecutor()).NeedsRunner() {
			// An approval, a window or a wait speaks of one release only.
			continue
		}
		at := slices.IndexFunc(migrations, func(c copied) bool { return c.PlannedTask == t })
		if at >= 0 && v.isUnchanged(migrations[at]) || at < 0 && v.hasRunForVersion(t, waiting, start) {
			names = append(names, t.GetName())
		}
	}
	return names
}

// lastPass returns the latest release in which the task passed or was reused, or nil. It also reports whether the task
// still has that definition.
func (v View) lastPass(t *pb.PlannedTask) (last *v1alpha1.Release, sameDefinition bool) {
	for _, rel := range slices.Backward(v.History) {
		for _, was := range rel.Status.Tasks {
			counts := was.State == v1alpha1.TaskSucceeded || was.Reason == decide.ReasonReused
			if counts && string(was.Phase) == t.GetPhase() && was.Name == t.GetName() {
				// A Release that was stored before tasks had a digest says nothing of a change.
				return rel, cmp.Or(was.Definition, t.GetDefinition()) == t.GetDefinition()
			}
		}
	}
	return nil, false
}

// isUnchanged reports whether the pod of a task that names its member would be the one that last passed.
func (v View) isUnchanged(c copied) bool {
	if c.source == nil {
		return false
	}
	last, sameDefinition := v.lastPass(c.PlannedTask)
	if w := *c.source; w.awaitsApp() && w.callsFor(c.PlannedTask) {
		return sameDefinition && decide.HasMember(&last.Status, w.release().Name)
	}
	if v.wentWithout(*c.source, c.PlannedTask) {
		return false
	}
	installsOnly := slices.Equal(c.GetCauses(), []string{string(v1alpha1.CauseInstall)})
	return last == nil || sameDefinition || installsOnly
}

// hasRunForVersion is for any other task. It runs once for members that come one by one and name the same version.
func (v View) hasRunForVersion(t *pb.PlannedTask, waiting []Workload, start *Start) bool {
	last, sameDefinition := v.lastPass(t)
	if !sameDefinition || start.Version == "" || last.Status.Version != start.Version {
		return false
	}
	def, _ := v.Plan.Definition(v1alpha1.Phase(t.GetPhase()), t.GetName())
	if from := def.FromWorkload(); from != nil &&
		taskpod.Image(from, last.Spec.Template.Images) != taskpod.Image(from, start.Template.Images) {
		return false
	}
	return !slices.ContainsFunc(waiting, func(w Workload) bool {
		return v.versionOf(w) != start.Version || v.changesAgain(w, start.Version)
	})
}

// changesAgain reports whether the member has had another template in a release of this version.
func (v View) changesAgain(w Workload, version string) bool {
	return slices.ContainsFunc(v.History, func(rel *v1alpha1.Release) bool {
		return rel.Status.Version == version && slices.ContainsFunc(rel.Status.Members, func(m v1alpha1.Member) bool {
			return m.Workload == w.target() && m.Release != w.release().Name && !m.Exempt
		})
	})
}

func (v View) versionOf(w Workload) string {
	if v.Versioned {
		return v.Version
	}
	return w.release().Status.Version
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
