package promises

import (
	"slices"
	"time"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

const ruleNoCause = "4: a wait outlasts its cause"

// Quiet takes a time at which Bookend is whole and has had time for all its work. This is promise 4: what still
// waits then says why, has a deadline, and waits for something real.
func (c *Checker) Quiet() {
	clear(c.scaling)
	if c.suspended {
		return
	}
	open := c.open()
	for _, rel := range open {
		c.checkTaskWait(rel)
		if !rel.ofApp() {
			c.noteStuck(rel)
			c.forgetLeftImages(rel)
		}
		switch s := &rel.Status; {
		case s.State == v1alpha1.StateSucceeded && s.Apply.SettlesBy == nil && (rel.ofApp() || c.isLatest(rel)):
			c.checkLateDefinition(rel)
		case s.State.Finished():
		case s.Reason == "" || s.Message == "" || s.Deadline == nil:
			c.violate("4: a release waits in silence", "%s", rel)
		case s.Deadline.Add(c.Lag).Before(c.now()):
			c.violate("4: a wait outlasts its deadline", "%s", rel)
		case rel.ofApp():
			c.checkAppWait(rel)
		case c.isLatest(rel):
			c.checkWait(rel, c.lives[rel.Spec.Workload.UID])
		}
	}
	for _, w := range c.current() {
		c.checkHoldLeavesServiceWhole(w)
		c.checkStatusAtRest(w)
		hasRelease := slices.ContainsFunc(open, func(rel *release) bool {
			return rel.Spec.Workload.UID == w.GetUID() && c.isLatest(rel)
		})
		if !hasRelease && !w.paused() {
			c.violate("4: a template has no release", "%s of %s", w.version, w.GetName())
		}
	}
}

func (c *Checker) checkWait(rel *release, w *workload) {
	const rule = ruleNoCause
	switch s := &rel.Status; s.Reason {
	case "NoRevisionYet":
		if !w.paused() && !c.hasTerminatingPod(w) {
			c.violate(rule, "%s, but its controller is not paused", rel)
		}
	case "PodsNotReady":
		lacksPod := w.wanted() == 0 && c.lastToTry(rel).wantedPods
		if c.servesOnly(w, w.version) && !lacksPod && w.promoted() && !c.hasTerminatingPod(w) {
			c.violate(rule, "%s, but every pod is ready", rel)
		}
		overdue := func(since time.Time, limit time.Duration) bool { return c.now().Sub(since) > limit+c.Lag }
		if w.stalled() && overdue(w.stalledFrom, 0) && overdue(rel.movedAt, story.ProgressDeadline) {
			c.violate("4: a progress deadline is ignored", "%s", rel)
		}
	case "ApplyUnderWay":
		if !slices.ContainsFunc(c.cast.Tasks, func(t story.Task) bool { return t.OwnPod || t.Labelled }) {
			c.violate(rule, "%s, but nothing has changed lately, and no Task can be seen to be behind", rel)
		}
	case "OldPodsEnding":
		if !c.hasTerminatingPod(w) {
			c.violate(rule, "%s, but they have ended", rel)
		}
	case "ApprovalNeeded":
		if s.State == v1alpha1.StateDeploying && w.promoted() {
			c.violate(rule, "%s, but the Rollout is promoted", rel)
		}
	case "App":
		if !slices.ContainsFunc(c.open(), func(app *release) bool { return app.ofApp() && !app.Status.State.Finished() }) {
			c.violate(rule, "%s, but the app has no release under way", rel)
		}
	}
}

func (c *Checker) hasTerminatingPod(w *workload) bool {
	for _, pod := range c.pods[w.GetName()] {
		if pod.DeletionTimestamp != nil {
			return true
		}
	}
	return false
}

// checkAppWait wants an app that runs no task to wait for a member that is itself under way, and not for the app.
func (c *Checker) checkAppWait(app *release) {
	runsTask := slices.ContainsFunc(app.Status.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.State.Active() || t.NotBefore != nil || t.Wait != nil
	})
	memberMoves := slices.ContainsFunc(c.open(), func(rel *release) bool {
		awaitsPerson := rel.Status.State == v1alpha1.StateFailed && rel.Status.Reason == "AppFailed"
		return !rel.ofApp() && (awaitsPerson || !rel.Status.State.Finished() && rel.Status.Reason != "App")
	})
	memberIsPaused := slices.ContainsFunc(c.current(), (*workload).paused)
	awaitsApply := app.Status.Reason == "ApplyUnderWay" || app.Status.Reason == "MemberAhead"
	if !runsTask && !awaitsApply && len(app.Status.Inherited) == 0 && !memberMoves && !memberIsPaused {
		c.violate("4: an app waits for nothing", "%s", app)
	}
}
