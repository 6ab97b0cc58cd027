package promises

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// This file checks the rules on tasks: locks, conditions, parameters, approvals, windows and waits.

// checkLock wants no two runs that share a lock at the same time, whatever became of their releases.
func (c *Checker) checkLock(running, next *Run) {
	first, _ := c.cast.Task(running.Task)
	second, _ := c.cast.Task(next.Task)
	if !running.ended && running.ID != next.ID && first.Lock != "" && first.Lock == second.Lock {
		c.violate("3: two tasks that share a lock run at once", "%s and %s", running.ID, next.ID)
	}
}

// checkRun wants a task to run only where its condition is true, and with its parameter.
func (c *Checker) checkRun(run *Run) {
	task, _ := c.cast.Task(run.Task)
	if !task.RunsFor(run.Image) {
		c.violate("3: a task runs although its condition is false", "%s with %s", run.ID, run.Image)
	}
	if task.NeedsParam && run.Param == "" {
		c.violate("3: a task runs without its parameter", "%s", run.ID)
	}
}

// approved reports whether enough people of the right kind approved the task in this very release.
func (c *Checker) approved(rel *release, task story.Task) bool {
	var people []string
	for i, a := range rel.Spec.Actions {
		if i < len(rel.Status.Answers) && !rel.Status.Answers[i].Accepted {
			continue
		}
		counts := !task.TwoApprovers || a.Actor != story.Deployer && a.Group == story.ApproversGroup
		if a.Type == v1alpha1.ActionApprove && (a.Task == "" || a.Task == task.Name) && counts &&
			!slices.Contains(people, a.Actor) {
			people = append(people, a.Actor)
		}
	}
	return len(people) > 1 || len(people) == 1 && !task.TwoApprovers
}

// windowWasOpen reports whether the release passed while the cast's window was open.
func windowWasOpen(rel *release) bool {
	// Once old pods are stopped for mid tasks, the release has to go on.
	return rel.hadOutage || rel.Status.PassedAt != nil && story.WindowOpen(rel.Status.PassedAt.Time)
}

// awaitedHasSucceeded reports whether the workload that is waited for had succeeded before the release passed.
func (c *Checker) awaitedHasSucceeded() bool {
	return slices.ContainsFunc(c.releases, func(rel *release) bool {
		return rel.Spec.Workload.Name == story.Awaited && rel.Status.State == v1alpha1.StateSucceeded
	})
}

// ownJobIsComplete reports whether a Job has completed that is no other release's, by its image and its age.
func (c *Checker) ownJobIsComplete(rel *release) bool {
	var lastPass time.Time
	for _, earlier := range c.siblings(rel) {
		if earlier.Spec.Number < rel.Spec.Number && earlier.Status.State == v1alpha1.StateSucceeded {
			lastPass = earlier.Status.PassedAt.Truncate(time.Second)
		}
	}
	return slices.ContainsFunc(c.completeJobs, func(job *batchv1.Job) bool {
		image := job.Spec.Template.Spec.Containers[0].Image
		// A template that was replaced at once may have had no release.
		isOthers := image != rel.version().Image && slices.ContainsFunc(c.siblings(rel), func(other *release) bool {
			return other.version().Image == image
		})
		return !isOthers && !job.CreationTimestamp.Time.Before(lastPass)
	})
}

// checkTaskWait wants each of these waits to have a cause that is still there.
func (c *Checker) checkTaskWait(rel *release) {
	const rule = ruleNoCause
	for _, t := range rel.Status.Tasks {
		if t.Wait == nil {
			continue
		}
		switch t.Wait.Reason {
		case "LockHeld":
			if !c.lockIsTaken() {
				c.violate(rule, "%s, but no attempt has the lock", rel)
			}
		case "WindowClosed":
			if story.WindowOpen(c.now()) && story.WindowOpen(c.now().Add(-c.Lag-time.Second)) {
				c.violate(rule, "%s, but the window is open", rel)
			}
		case "ParameterMissing":
			if w := c.workloads[rel.Spec.Workload.Name]; w != nil && w.GetAnnotations()[story.ParamKey] != "" {
				c.violate(rule, "%s, but the parameter is set", rel)
			}
		case "ObjectNotReady":
			if len(t.Wait.Workloads) > 0 && slices.ContainsFunc(c.open(), func(other *release) bool {
				s := &other.Status
				return other.Spec.Workload.Name == story.Awaited && c.isLatest(other) && s.State.Finished()
			}) {
				c.violate(rule, "%s, but that release is over", rel)
			}
		}
	}
}

func (c *Checker) lockIsTaken() bool {
	return slices.ContainsFunc(c.releases, func(rel *release) bool {
		holds := func(t v1alpha1.TaskStatus) bool { return t.Lock != "" && t.State.Active() }
		handedOver := slices.ContainsFunc(c.siblings(rel), func(next *release) bool {
			return next.Spec.Number > rel.Spec.Number
		})
		return !rel.gone && !handedOver && (slices.ContainsFunc(rel.Status.Tasks, holds) ||
			slices.ContainsFunc(rel.Status.Inherited, func(t v1alpha1.InheritedTask) bool { return holds(t.TaskStatus) }))
	})
}
