package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Run is one real execution of a task, as the task itself is told of it.
type Run struct {
	ID, Release, Task string
	Phase             v1alpha1.Phase
	// Image is BOOKEND_IMAGE. PodImage is what a Job really runs, and is empty for other executors.
	Image, PodImage string
	// Param is the value of the story's parameter.
	Param string
	// Definition is the version of the chart whose Task ran. It is 0 for a task that is in no chart.
	Definition int

	ended, passed bool
}

// Started takes a run as it starts. This is promise 3.
func (c *Checker) Started(run Run) {
	for _, earlier := range c.runs {
		if earlier.ID == run.ID {
			c.violate("3: an attempt runs twice", "%s", run.ID)
		}
		c.checkLock(earlier, &run)
		if c.clashes(earlier, &run) {
			c.violate("3: two migrations run at once", "%s and %s", earlier.ID, run.ID)
		}
	}
	task, _ := c.cast.Task(run.Task)
	if run.PodImage != "" && run.PodImage != run.Image && !task.OwnPod && run.Phase.Holds() {
		c.violate("1: a pre task runs another image than its release's", "%s runs %s for %s", run.ID, run.PodImage, run.Image)
	}
	c.checkRun(&run)
	c.runs = append(c.runs, &run)
	c.checkMidRunsAlone()
}

// Ended takes a run as it ends, or as it is stopped.
func (c *Checker) Ended(id string, passed bool) {
	for _, run := range c.runs {
		if run.ID == id {
			run.ended, run.passed = true, passed
		}
	}
}

// clashes reports whether a migration starts while one for the same name still runs, and nobody has passed over that.
func (c *Checker) clashes(running, next *Run) bool {
	definition, _ := c.cast.Task(next.Task)
	isMigration := next.Task == story.Migrate || next.Task == story.AppMigrate
	if running.ended || running.Task != next.Task || !isMigration || definition.CancelOnSuperseded {
		return false
	}
	name := c.release(running.Release).Spec.Workload.Name
	if name != c.release(next.Release).Spec.Workload.Name {
		return false
	}
	return !slices.ContainsFunc(c.releases, func(rel *release) bool {
		overruled := c.excused(rel, next.Task) || rel.Status.Ended == "Unmanaged"
		return rel.Spec.Workload.Name == name && overruled
	})
}

// checkRequest takes an attempt as its Release first shows it.
func (c *Checker) checkRequest(rel *release, t *v1alpha1.TaskStatus) {
	switch {
	case t.Phase == v1alpha1.PhaseOnFailure:
		c.checkOnFailureRunsOnce(rel, t)
	case rel.ofApp():
		c.checkMembersPolicy(rel, "starts "+t.Name)
	case t.Name != story.Policy && !c.policyMet(rel):
		c.violate("9: a task starts before the enforced task", "%s of %s", t.Name, rel)
	}
	if t.Name == story.Migrate && t.Phase != v1alpha1.PhaseManual && c.isReturn(rel) {
		c.violate("3: a return to a good template runs a migration", "%s", rel)
	}
	if rel.ofApp() && t.Phase.Holds() {
		c.checkAppRequest(rel, t)
	}
}

// checkOnFailureRunsOnce wants an attached task to run for what failed, and not for what only failed with it.
func (c *Checker) checkOnFailureRunsOnce(rel *release, t *v1alpha1.TaskStatus) {
	withApp := rel.Status.Reason == "AppFailed" && rel.Status.AppGate.State == v1alpha1.AppFailed
	withMember := rel.Status.Reason == "MemberFailed"
	if t.Name == story.Page && (withApp || withMember) {
		c.violate("3: an on-failure task runs again for one failure", "%s", rel)
	}
}
