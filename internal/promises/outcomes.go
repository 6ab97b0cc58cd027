package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// checkLive is promise 5: post tasks start only when every replica has been updated and ready, and every old pod
// has ended.
func (c *Checker) checkLive(rel *release) {
	if !rel.ofApp() && !c.lives[rel.Spec.Workload.UID].wasLive[rel.version()] {
		c.violate("5: a release is called live too early", "%s", rel)
	}
	if rel.Status.Progress.Replicas == 0 && c.lastToTry(rel).stuck {
		c.violate("5: a release whose pods never came up is live at zero replicas", "%s", rel)
	}
}

// lastToTry returns the latest release of this image, up to this one, whose pods were asked for or that was live.
func (c *Checker) lastToTry(rel *release) *release {
	for _, other := range slices.Backward(c.siblings(rel)) {
		tried := other.wantedPods || other != rel && other.Status.LiveAt != nil
		if tried && other.Spec.Number <= rel.Spec.Number && other.version().Image == rel.version().Image {
			return other
		}
	}
	return rel
}

// noteStuck takes a release at rest. It is stuck if it has asked for pods of an image that never comes up.
func (c *Checker) noteStuck(rel *release) {
	_, comesUp := c.cast.Startup(story.Tag(rel.version().Image))
	asks := rel.Status.PassedAt != nil && c.isLatest(rel) && c.lives[rel.Spec.Workload.UID].wanted() > 0
	rel.stuck = rel.stuck || asks && rel.Status.LiveAt == nil && !comesUp
}

// checkOutcome wants each outcome to be true.
func (c *Checker) checkOutcome(rel *release) {
	switch s := &rel.Status; {
	case rel.ofApp():
		if s.State == v1alpha1.StateSucceeded {
			c.checkNoFailureIsLost(rel, story.AppMigrate, story.AppSmoke)
		}
	case rel.Spec.Adopted:
		if !c.asked(rel).letThrough {
			c.violate("1: a template is adopted although Bookend had charge of it", "%s", rel)
		}
	case s.State == v1alpha1.StateSucceeded:
		c.checkSuccess(rel)
	case s.State == v1alpha1.StateFailed && s.Reason == "NotLive":
		c.checkStalled(rel)
	}
}

func (c *Checker) checkSuccess(rel *release) {
	a := c.asked(rel)
	for _, task := range a.tasks[v1alpha1.PhasePost] {
		if !a.letThrough && !c.satisfiedForImage(rel, task) {
			c.violate("5: a release succeeds without its post task", "%s, without %s", rel, task)
		}
	}
	c.checkNoFailureIsLost(rel, a.tasks[v1alpha1.PausePhase(story.PauseStep)]...)
}

// checkNoFailureIsLost wants each of the tasks that ran in the release to have passed in the end.
func (c *Checker) checkNoFailureIsLost(rel *release, tasks ...string) {
	for _, run := range c.runs {
		if run.Release == rel.Name && run.Phase != v1alpha1.PhaseManual && slices.Contains(tasks, run.Task) &&
			!c.satisfied(rel, run.Task) {
			c.violate("5: a release succeeds although a blocking task never passed", "%s, after %s", rel, run.ID)
		}
	}
}

// checkStalled wants a release that is not live to fail only on a deadline that has really passed.
func (c *Checker) checkStalled(rel *release) {
	w := c.lives[rel.Spec.Workload.UID]
	stalledJustNow := w.stalled() || c.now().Sub(w.stalledUntil) <= c.Lag
	timedOut := c.now().Sub(rel.Status.PassedAt.Time) >= c.DeployTimeout
	if !stalledJustNow && !timedOut {
		c.violate("4: a release fails although its pods are coming up", "%s", rel)
	}
}

// Finished takes the end of the story, when every fault is over and all deadlines have passed.
func (c *Checker) Finished() {
	c.Quiet()
	for _, rel := range c.releases {
		s := &rel.Status
		busy := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.State.Active() })
		if !rel.gone && (!s.State.Finished() || busy && s.Ended == "") {
			c.violate("4: a release never ends", "%s", rel)
		}
		if published := c.sequences[string(rel.Spec.Workload.UID)]; int64(published) < s.Sequence {
			c.violate("7: an event is never published", "%s has %d, and the stream %d", rel, s.Sequence, published)
		}
	}
	for _, rel := range c.open() {
		c.checkFailureIsTold(rel)
	}
	for _, w := range c.current() {
		c.checkNothingIsLeft(w)
		if c.suspended && w.hasNotice() {
			c.violate("8: a status stays untrue", "%s, while Bookend is off", w.GetName())
		}
	}
}

func (c *Checker) checkFailureIsTold(rel *release) {
	_, attached := c.cast.Task(story.Page)
	told := slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Name == story.Page && (t.State == v1alpha1.TaskSucceeded || t.State == v1alpha1.TaskFailed)
	})
	ownFailure := rel.Status.State == v1alpha1.StateFailed && rel.Status.Reason == "TaskFailed"
	hasMember := !rel.ofApp() || len(c.members(rel)) > 0
	if attached && ownFailure && hasMember && !told {
		c.violate("3: an attached on-failure task does not run", "%s", rel)
	}
}

// checkNothingIsLeft is promise 6: a workload that is not held has its own strategy, and no gate on its pods.
func (c *Checker) checkNothingIsLeft(w *workload) {
	passed := slices.ContainsFunc(c.open(), func(rel *release) bool {
		return rel.Spec.Workload.UID == w.GetUID() && c.isLatest(rel) && rel.Status.PassedAt != nil
	})
	if !passed && !c.suspended {
		return
	}
	manifest, _ := c.cast.Workload(w.GetName())
	if story.CopyStrategy(manifest.Manifest(w.GetNamespace(), 1), w.Object) {
		c.violate("6: a pin is left behind", "on %s", w.GetName())
	}
	for _, pod := range c.pods[w.GetName()] {
		// A paused Recreate Deployment keeps its old pods, and the new ones wait for those to go.
		if !w.paused() && story.Gated(pod) && story.VersionOf(pod.ObjectMeta, &pod.Spec) == w.version {
			c.violate("6: a gate is left behind", "on a pod of %s", w.GetName())
			return
		}
	}
}
