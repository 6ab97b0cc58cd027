package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// This file checks the four rules of an app.

// sourceOf returns the release that a task of the app is copied from, if that waited for this release of the app.
func (c *Checker) sourceOf(app *release, task story.Task) *release {
	for _, m := range app.Status.Members {
		if rel := c.release(m.Release); !m.Exempt && rel.Spec.Workload.Name == task.Member {
			return rel
		}
	}
	return nil
}

func takesPart(app, member *release) bool {
	return slices.ContainsFunc(app.Status.Members, func(m v1alpha1.Member) bool { return m.Release == member.Name })
}

func wasUnheld(rel *release) bool {
	return slices.ContainsFunc(rel.Spec.Actions, func(a v1alpha1.Action) bool { return a.Type == v1alpha1.ActionUnhold })
}

// appPassedFor reports whether a release of the app has let this member on, with the task as it had to be.
func (c *Checker) appPassedFor(member *release, name string) bool {
	task, _ := c.cast.Task(name)
	return wasUnheld(member) || slices.ContainsFunc(c.releases, func(app *release) bool {
		if !takesPart(app, member) || app.Status.PassedAt == nil {
			return false
		}
		if task.Member != "" {
			source := c.sourceOf(app, task)
			if source == nil || wasUnheld(source) {
				return !c.isStranded(member, task)
			}
			return !c.isStepForward(source) || c.excused(app, name) || c.passedWith(source, name)
		}
		return slices.ContainsFunc(c.siblings(app), func(other *release) bool {
			sameVersion := app.Status.Version != "" && other.Status.Version == app.Status.Version
			return (other == app || sameVersion) && c.satisfied(other, name)
		})
	})
}

// isStranded reports whether the member came in one apply with a new image of the task's own member, and the task has
// neither passed nor been skipped since.
func (c *Checker) isStranded(member *release, task story.Task) bool {
	var waited []*release
	for _, rel := range c.siblings(member) {
		switch {
		case rel.Spec.Number > member.Spec.Number:
		case rel == member || rel.Status.PassedAt == nil && rel.version().Image == member.version().Image:
			waited = append(waited, rel)
		default:
			waited = nil
		}
	}
	isStranded := false
	for _, app := range c.releases {
		source, came := c.sourceOf(app, task), func(rel *release) bool { return cameWith(app, rel) }
		if source != nil && came(source) && slices.ContainsFunc(waited, came) {
			isStranded = c.isStepForward(source)
		}
		passed := slices.ContainsFunc(c.runs, func(r *Run) bool {
			return r.Release == app.Name && r.Task == task.Name && r.passed
		})
		if len(app.Status.Members) > 0 && (passed || c.satisfied(app, task.Name) || app.Status.Ended == "Unmanaged") {
			isStranded = false
		}
	}
	return isStranded
}

func cameWith(app, member *release) bool {
	return slices.ContainsFunc(app.Status.Members, func(m v1alpha1.Member) bool {
		return m.Release == member.Name && !m.Carried && !m.Exempt
	})
}

// passedWith reports whether the app's task has passed with this member's image, for this release of the member.
func (c *Checker) passedWith(member *release, task string) bool {
	return slices.ContainsFunc(c.runs, func(r *Run) bool {
		return r.Task == task && r.passed && r.PodImage == member.version().Image && takesPart(c.release(r.Release), member)
	})
}

// checkAppRequest takes a pre or a mid task of the app as it is requested.
func (c *Checker) checkAppRequest(app *release, t *v1alpha1.TaskStatus) {
	task, _ := c.cast.Task(t.Name)
	isNew := func(m v1alpha1.Member) bool { return !c.isReturn(c.release(m.Release)) }
	if !slices.ContainsFunc(app.Status.Members, isNew) {
		c.violate("3: an app migrates with a good template", "%s", app)
	}
	// A chart's Task also runs when its own definition changes.
	if task.Member == "" || task.Tool != "" {
		return
	}
	source := c.sourceOf(app, task)
	wentWithout := slices.ContainsFunc(c.siblings(app), func(earlier *release) bool {
		held := c.sourceOf(earlier, task)
		return held != nil && wasUnheld(held) && earlier.Status.PassedAt == nil
	})
	if source == nil && c.workloads[task.Member] != nil && t.Wait == nil && !app.lackedMember && !wentWithout {
		c.violate("3: an app migrates for a member that has not changed", "%s", app)
	}
	for _, earlier := range c.siblings(app) {
		hasPassed := slices.ContainsFunc(earlier.Status.Tasks, func(was v1alpha1.TaskStatus) bool {
			return was.Name == t.Name && was.State == v1alpha1.TaskSucceeded
		})
		if source != nil && hasPassed && takesPart(earlier, source) {
			c.violate("3: an app migrates twice for one change", "%s, after %s", app, earlier)
		}
	}
}

// checkNoMemberIsAhead takes a release of the app as it passes. A member that ran the image of the migration's own
// member may go on only to an image that this one has had.
func (c *Checker) checkNoMemberIsAhead(app *release) {
	task, _ := c.cast.Task(story.AppMigrate)
	source := c.workloads[task.Member]
	if source == nil || !story.InApp(source) || source.GetDeletionTimestamp() != nil {
		return
	}
	for _, member := range c.members(app) {
		steps := c.stepsTo(member, false)
		wasLetOn := slices.ContainsFunc(c.siblings(app), func(earlier *release) bool {
			return earlier != app && earlier.Status.PassedAt != nil && takesPart(earlier, member)
		})
		if member.Status.PassedAt != nil || wasLetOn || !c.isStepForward(member) || len(steps) == 0 {
			continue
		}
		if steps[len(steps)-1] == source.version.Image && source.asked[member.version().Image] == nil {
			c.violate("1: a member gets ahead of the migration", "%s", member)
		}
	}
}

// checkToolsWaitForApp is promise 8, for a member that looks done although it has asked tools to wait for post tasks.
func (c *Checker) checkToolsWaitForApp(w *workload) {
	for _, rel := range c.open() {
		if rel.Spec.Workload.UID != w.GetUID() || !c.isLatest(rel) || !c.isStepForward(rel) || wasUnheld(rel) {
			continue
		}
		if !slices.ContainsFunc(c.releases, func(app *release) bool {
			return takesPart(app, rel) && (c.satisfied(app, story.AppSmoke) || app.Status.Ended == "Unmanaged")
		}) {
			c.violate("8: a member looks done before its app's post tasks", "%s", rel)
		}
	}
}

// waitsForApp reports whether a member's status may rightly tell of its app.
func (c *Checker) waitsForApp(member *release) bool {
	return slices.ContainsFunc(c.open(), func(app *release) bool {
		return takesPart(app, member) && app.Status.State != v1alpha1.StateSucceeded
	})
}
