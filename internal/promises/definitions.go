package promises

import (
	"slices"
	"time"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// This file is the part of promise 1 that says "as this release defines them".

// promisedBound is how long after a release's start a change of its Tasks is taken as part of its apply, at the least.
const promisedBound = 50 * time.Second

// definition is the version that a chart's Tasks had from some time on.
type definition struct {
	tag   int
	since time.Time
}

// deploy is a run of a tool that has yet to write its Tasks.
type deploy struct {
	define story.Op
	// images are those that it gives each workload.
	images map[string]string
	// left are those that the workloads had, in a release that Bookend had begun.
	left map[string]string
}

func (c *Checker) beginDeploy(op story.Op) {
	c.deploy = deploy{define: op.Parts[len(op.Parts)-1], images: map[string]string{}, left: map[string]string{}}
	for _, part := range op.Parts {
		c.deploy.images[part.Target] = story.Image(part.N)
	}
	for _, rel := range c.open() {
		if !rel.ofApp() && c.isLatest(rel) && rel.Status.State != "" {
			c.deploy.left[rel.Spec.Workload.Name] = rel.version().Image
		}
	}
}

func (c *Checker) define(tag int) {
	c.deploy = deploy{}
	if tag != c.defined().tag {
		c.definitions = append(c.definitions, definition{tag, c.now()})
	}
}

func (c *Checker) defined() definition { return c.definitions[len(c.definitions)-1] }

// lastRun returns the task's latest run in the release, if that task is in a chart. It may be nil.
func (c *Checker) lastRun(rel *release, task string) *Run {
	for _, run := range slices.Backward(c.runs) {
		if run.Release == rel.Name && run.Task == task && run.Definition != 0 {
			return run
		}
	}
	return nil
}

// checkDefinition takes a release as it passes on this task.
func (c *Checker) checkDefinition(rel *release, task string) {
	run := c.lastRun(rel, task)
	if run == nil || c.excused(rel, task) {
		return
	}
	// Once old pods are stopped for mid tasks, the release goes on with the pre tasks that it has passed.
	hasToGoOn := rel.hadOutage && run.Phase == v1alpha1.PhasePre
	if now := c.defined(); !hasToGoOn && run.Definition != now.tag && c.now().Sub(now.since) > c.Lag {
		c.violate("1: a release passes on a definition that is gone", "%s ran %s as of %d", rel, task, run.Definition)
	}
	coming := c.deploy.define
	if coming.Verb == story.Define && run.Definition != coming.N && c.mustExpectDefinition(rel, task) {
		c.violate("1: a release passes on the last release's task", "%s ran %s as of %d", rel, task, run.Definition)
	}
}

// mustExpectDefinition reports whether the release is of the deploy that is under way, and Bookend can know that its
// Tasks are still to come: they come soon, or the task's own pod has the image that the workload is leaving.
func (c *Checker) mustExpectDefinition(rel *release, task string) bool {
	ofApp := rel.ofApp()
	if ofApp {
		rel = c.release(rel.Status.Members[0].Release)
	}
	name, image := rel.Spec.Workload.Name, rel.version().Image
	if c.deploy.images[name] != image || c.deploy.left[name] == image || rel.Status.StartedAt.Time.Before(c.deployedAt) {
		return false
	}
	t, _ := c.cast.Task(task)
	isBehind := t.OwnPod && !ofApp && c.deploy.left[name] == story.Image(c.defined().tag)
	return c.deploy.define.Gap <= story.PromisedGap || isBehind
}

// checkLateDefinition takes a release that has succeeded, at rest. If its apply changed a task after the pass, that
// has run too.
func (c *Checker) checkLateDefinition(rel *release) {
	now := c.defined()
	if now.since.Sub(rel.Status.StartedAt.Time) > promisedBound || c.upSince.After(rel.Status.StartedAt.Time) {
		return
	}
	if rel.ofApp() && len(c.members(rel)) == 0 {
		// Its members have left the app, so what their tool writes now is not its apply.
		return
	}
	for _, task := range []string{story.Migrate, story.AppMigrate} {
		// After a failure, only a person has a task run again.
		run := c.lastRun(rel, task)
		if run == nil || c.excused(rel, task) || rel.hasFailed || !rel.ofApp() && !c.asked(rel).lists(task) {
			continue
		}
		if run.Definition != now.tag || !run.passed {
			c.violate("1: a release succeeds without the task that its apply brought", "%s, after %s", rel, run.ID)
		}
	}
}

// checkStaysFailed takes a release that has just changed. Only a person moves it on from a pre task's failure.
func (c *Checker) checkStaysFailed(rel *release, was *v1alpha1.ReleaseStatus) {
	now := &rel.Status
	failedOnTask := was.State == v1alpha1.StateFailed && was.Reason == "TaskFailed" && was.FailedPhase == v1alpha1.PhasePre
	if failedOnTask && now.Retries > was.Retries && len(now.Answers) == len(was.Answers) && now.Ended == "" {
		c.violate("1: a failed release goes on by itself", "%s", rel)
	}
}
