package promises

import (
	"slices"
	"strconv"
	"strings"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// mayLookDone reports whether the status lacks what makes every deploy tool wait or fail, however many pods are ready.
func (w *workload) mayLookDone() bool {
	switch o := w.Object.(type) {
	case *appsv1.Deployment:
		return o.Status.ObservedGeneration == o.Generation && !w.stalled()
	case *appsv1.StatefulSet:
		return o.Status.ObservedGeneration == o.Generation
	case *appsv1.DaemonSet:
		return o.Status.ObservedGeneration == o.Generation
	case *rollouts.Rollout:
		observed := o.Status.ObservedGeneration == strconv.FormatInt(o.Generation, 10)
		return observed && o.Status.Phase == rollouts.RolloutPhaseHealthy
	}
	return false
}

// hasNotice reports whether the status has a message of Bookend's.
func (w *workload) hasNotice() bool {
	var status string
	switch o := w.Object.(type) {
	case *appsv1.Deployment:
		status = o.Status.String()
	case *appsv1.StatefulSet:
		status = o.Status.String()
	case *appsv1.DaemonSet:
		status = o.Status.String()
	case *rollouts.Rollout:
		status = o.Status.Message
	}
	return strings.Contains(status, "Bookend")
}

// checkToolsWait is promise 8, for a release that is under way.
func (c *Checker) checkToolsWait(w *workload) {
	a := w.asked[w.version.Image]
	if !w.mayLookDone() || a.letThrough || c.suspended {
		return
	}
	if c.isHeld(w) {
		c.violate("8: a held release looks done", "%s of %s", w.version, w.GetName())
	}
	tested := slices.ContainsFunc(c.releases, func(rel *release) bool {
		return rel.Spec.Workload.UID == w.GetUID() && rel.version().Image == w.version.Image && c.satisfied(rel, story.Smoke)
	})
	if a.doneAfterPost && a.inApp {
		c.checkToolsWaitForApp(w)
	}
	if a.doneAfterPost && slices.Contains(a.tasks[v1alpha1.PhasePost], story.Smoke) && !tested {
		c.violate("8: a release looks done before its post tasks", "%s of %s", w.version, w.GetName())
	}
}

// checkStatusAtRest is the rest of promise 8: a failure shows, and nothing of Bookend's outlasts its cause.
func (c *Checker) checkStatusAtRest(w *workload) {
	c.checkToolsWait(w)
	for _, rel := range c.open() {
		switch state := rel.Status.State; {
		case rel.Spec.Workload.UID != w.GetUID() || !c.isLatest(rel):
		case w.mayLookDone() && (state == v1alpha1.StateFailed || c.mayBeAwaited(w)):
			c.violate("8: a failed release looks done", "%s", rel)
		case rel.Status.Apply.SettlesBy != nil && rel.Status.Apply.SettlesBy.After(c.now()):
			// A Task has just changed and may run again, which a tool is rightly told to wait for.
		case state == v1alpha1.StateSucceeded && !w.rolledBack() && w.hasNotice() && !c.waitsForApp(rel):
			c.violate("8: a status stays untrue", "%s", rel)
		}
	}
}
