package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// checkPass is promises 1 and 9: a release passes only on what really happened, for its own image.
func (c *Checker) checkPass(rel *release) {
	if c.suspended {
		return
	}
	if rel.ofApp() {
		c.checkMembersPolicy(rel, "passes")
		c.checkDefinition(rel, story.AppMigrate)
		return
	}
	a := c.asked(rel)
	c.cleared[named{rel.Spec.Workload.Name, rel.version()}] = true
	if a.letThrough {
		return
	}
	if !c.policyMet(rel) {
		c.violate("9: a release passes before its enforced task", "%s", rel)
	}
	for _, task := range a.tasks[v1alpha1.PhasePre] {
		if c.blocks(task) && !c.satisfiedForImage(rel, task) {
			c.violate("1: a release passes before its pre task", "%s, before %s", rel, task)
		}
		if c.blocks(task) {
			c.checkDefinition(rel, task)
		}
	}
	if a.inApp && c.isStepForward(rel) && !c.appPassedFor(rel, a) {
		c.violate("1: a member passes on a migration that was not earned for it", "%s", rel)
	}
}

func (c *Checker) policyMet(rel *release) bool {
	_, enforced := c.cast.Task(story.Policy)
	return !enforced || c.satisfied(rel, story.Policy) || c.asked(rel).letThrough
}

func (c *Checker) checkMembersPolicy(app *release, does string) {
	for _, member := range c.members(app) {
		if !c.policyMet(member) {
			c.violate("9: an app goes on before a member's enforced task", "%s %s before that of %s", app, does, member)
		}
	}
}

// appPassedFor reports whether the app's migration passed for this member, or a person passed over it.
// A pass with another image counts only if the migration had not been tried with the member's own.
func (c *Checker) appPassedFor(member *release, a *asked) bool {
	image := member.version().Image
	if slices.ContainsFunc(member.Spec.Actions, func(a v1alpha1.Action) bool { return a.Type == v1alpha1.ActionUnhold }) {
		return true
	}
	for _, app := range c.releases {
		sameVersion := slices.Contains(a.versions, app.Status.Version)
		// The app's release may still have been under way when the member came.
		overlaps := app.Status.PassedAt == nil || !app.Status.PassedAt.Time.Before(a.since.Add(-c.Lag))
		if !app.ofApp() || !sameVersion && !overlaps || !c.satisfied(app, story.AppMigrate) {
			continue
		}
		if app.version().Image == image || !c.failedBefore(app, image) {
			return true
		}
	}
	return false
}

// failedBefore reports whether, before this release of the app, its migration had run with the image and never passed.
func (c *Checker) failedBefore(app *release, image string) bool {
	var tried bool
	for _, earlier := range c.siblings(app) {
		// A release that a crash kept from beginning is dropped, and the runs of its name are those of the next one.
		if earlier.Status.State == "" || earlier.Spec.Number >= app.Spec.Number || earlier.version().Image != image {
			continue
		}
		if c.satisfied(earlier, story.AppMigrate) {
			return false
		}
		tried = tried || slices.ContainsFunc(c.runs, func(r *Run) bool {
			return r.Release == earlier.Name && r.Task == story.AppMigrate
		})
	}
	return tried
}
