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
		c.checkNoMemberIsAhead(rel)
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
	for _, task := range slices.Concat(a.tasks[v1alpha1.PhasePre], a.tasks[v1alpha1.PhaseMid]) {
		if c.blocks(task) && !c.satisfiedForImage(rel, task) {
			c.violate("1: a release passes before its pre task", "%s, before %s", rel, task)
		}
		if c.blocks(task) {
			c.checkDefinition(rel, task)
		}
	}
	for _, task := range []string{story.AppMigrate, story.AppAlter} {
		if _, exists := c.cast.Task(task); exists && a.inApp && c.isStepForward(rel) && !c.appPassedFor(rel, task) {
			c.violate("1: a member passes before its app's task", "%s, before %s", rel, task)
		}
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
