package promises

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// kept is how many Releases Bookend promises to keep for a workload.
const kept = 10

// release is the last state of a Release.
type release struct {
	*v1alpha1.Release
	gone bool
	// movedAt is when it last passed, went on after a failure or reached a step. Its deadline counts from there.
	movedAt time.Time
	// failedLate is set while a pre task has failed after the pass, and hasFailed once the release has failed at all.
	failedLate, hasFailed bool
	// wantedPods is set once its workload has had replicas since the pass. stuck is set while none of those came up.
	wantedPods, stuck bool
	// lackedMember is set for an app once a task has waited for the member that it is copied from.
	lackedMember bool
	// hadOutage is set once its own old pods, or those of its app's members, were stopped for mid tasks.
	hadOutage bool
}

func (r *release) version() story.Version {
	return story.Version{Image: r.Spec.Template.Images[0].Image, Restart: r.Spec.Template.Restart}
}

func (r *release) ofApp() bool { return r.Spec.Workload.Kind == "App" }

func (r *release) String() string {
	return fmt.Sprintf("%s #%d (%s, %s: %s)",
		r.Spec.Workload.Name, r.Spec.Number, r.version(), r.Status.State, r.Status.Message)
}

func (c *Checker) release(name string) *release {
	for _, rel := range slices.Backward(c.releases) {
		if rel.Name == name {
			return rel
		}
	}
	return nil
}

// siblings returns the releases of the same life of a workload or app, this one included.
func (c *Checker) siblings(of *release) []*release {
	return slices.DeleteFunc(slices.Clone(c.releases), func(rel *release) bool {
		return rel.Spec.Workload.UID != of.Spec.Workload.UID
	})
}

// open returns the releases that are still their workload's or app's.
func (c *Checker) open() []*release {
	return slices.DeleteFunc(slices.Clone(c.releases), func(rel *release) bool {
		return rel.gone || rel.Status.Ended != ""
	})
}

// members returns the releases that take part in an app's and have not been replaced.
func (c *Checker) members(app *release) []*release {
	var members []*release
	for _, m := range app.Status.Members {
		rel := c.release(m.Release)
		if rel == nil || rel.Status.Ended != "" || !c.isLatest(rel) || rel.Status.App == "" {
			continue
		}
		if story.InApp(c.workloads[rel.Spec.Workload.Name]) {
			members = append(members, rel)
		}
	}
	return members
}

// isLatest reports whether the release is of the template that its workload has now.
func (c *Checker) isLatest(rel *release) bool {
	w := c.workloads[rel.Spec.Workload.Name]
	return w != nil && w.GetUID() == rel.Spec.Workload.UID && w.GetDeletionTimestamp() == nil && w.version == rel.version()
}

func (c *Checker) sawRelease(next *v1alpha1.Release) {
	rel := c.release(next.Name)
	if rel == nil || rel.UID != next.UID {
		rel = &release{Release: &v1alpha1.Release{}}
		c.releases = append(c.releases, rel)
	}
	was, now := &rel.Status, &next.Status
	rel.Release = next
	c.checkStaysFailed(rel, was)
	c.checkActionsAreTimely(rel, was)
	rel.hasFailed = rel.hasFailed || now.State == v1alpha1.StateFailed
	rel.failedLate = now.PassedAt != nil && now.FailedPhase == v1alpha1.PhasePre
	rel.wantedPods = rel.wantedPods || now.PassedAt != nil && now.Progress.Replicas > 0
	stepped := !ptr.Equal(was.Progress.Rollout.Step, now.Progress.Rollout.Step)
	if was.State != now.State || was.Retries != now.Retries || was.Progress.Paused != now.Progress.Paused || stepped {
		rel.movedAt = c.now()
	}
	rel.lackedMember = rel.lackedMember || now.Reason == "MemberMissing"
	if was.Outage == "" && now.Outage != "" && !rel.ofApp() {
		c.checkOutage(rel)
	}
	rel.hadOutage = rel.hadOutage || now.Outage != "" || now.AppGate.State == v1alpha1.AppStopping
	for i := range now.Tasks {
		if t := &now.Tasks[i]; t.State.Active() && !hasAttempt(was, t.RunID) {
			c.checkRequest(rel, t)
		}
		isKnown := func(t v1alpha1.TaskStatus) bool { return t.RunID == now.Tasks[i].RunID && t.State.Done() }
		if t := now.Tasks[i]; t.State.Done() && !slices.ContainsFunc(was.Tasks, isKnown) {
			c.checkPersonSaw(rel, t)
		}
	}
	if was.PassedAt == nil && now.PassedAt != nil {
		c.checkPass(rel)
	}
	if was.LiveAt == nil && now.LiveAt != nil {
		c.checkLive(rel)
	}
	if !was.Reverted && now.Reverted {
		c.checkRevert(rel)
	}
	if was.State != now.State {
		c.checkOutcome(rel)
	}
}

func hasAttempt(s *v1alpha1.ReleaseStatus, runID string) bool {
	return slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.RunID == runID })
}

// actions returns what people asked of the release, with a skip that they asked for ahead of it.
func (c *Checker) actions(rel *release) []v1alpha1.Action {
	var actions []v1alpha1.Action
	for _, other := range c.siblings(rel) {
		for _, a := range other.Spec.Actions {
			ahead := a.NextUntil != nil
			// A skip after a rollback is for the release that brings the failed template back.
			restores := a.Type == v1alpha1.ActionSkip && other.Status.RolledBack.Release != ""
			if other == rel && !ahead || other.Spec.Number == rel.Spec.Number-1 && (ahead || restores) {
				actions = append(actions, a)
			}
		}
	}
	return actions
}

// excused reports whether a person let the release go on without the task.
func (c *Checker) excused(rel *release, task string) bool {
	return slices.ContainsFunc(c.actions(rel), func(a v1alpha1.Action) bool {
		passesOver := a.Type == v1alpha1.ActionSkip || a.Type == v1alpha1.ActionUnhold
		return passesOver && cmp.Or(a.Task, task) == task && (task == story.Policy == a.Policy || a.Enforced)
	})
}

// satisfied reports whether the task really passed in this release, or a person approved or excused it.
func (c *Checker) satisfied(rel *release, task string) bool {
	definition, _ := c.cast.Task(task)
	var passed bool
	switch definition.Executor {
	case v1alpha1.ExecutorApproval:
		passed = c.approved(rel, definition)
	case v1alpha1.ExecutorWindow:
		passed = windowWasOpen(rel)
	case v1alpha1.ExecutorWait:
		passed = task == story.AwaitDB && c.awaitedHasSucceeded() || task == story.AwaitJob && c.ownJobIsComplete(rel)
	default:
		passed = slices.ContainsFunc(c.runs, func(r *Run) bool {
			return r.Release == rel.Name && r.Task == task && r.passed && r.Phase != v1alpha1.PhaseManual
		})
	}
	return passed || !definition.RunsFor(rel.version().Image) || c.excused(rel, task)
}

// satisfiedForImage is satisfied for any release of the workload that has the same image, except in a step forward.
func (c *Checker) satisfiedForImage(rel *release, task string) bool {
	if c.isStepForward(rel) {
		return c.satisfied(rel, task)
	}
	return slices.ContainsFunc(c.siblings(rel), func(other *release) bool {
		return other.version().Image == rel.version().Image && c.satisfied(other, task)
	})
}

// blocks is also true for a task that has no definition.
func (c *Checker) blocks(task string) bool {
	definition, defined := c.cast.Task(task)
	return !defined || definition.Mode == v1alpha1.Blocking
}

// asked returns what the release's workload asked for with its image.
func (c *Checker) asked(rel *release) *asked {
	return c.lives[rel.Spec.Workload.UID].asked[rel.version().Image]
}
