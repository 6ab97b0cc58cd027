package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

func (w *workload) rolledBack() bool { return w.GetAnnotations()[v1alpha1.RolledBackAnnotation] != "" }

// checkRollbackStays takes a workload that is about to get the next version. One that was rolled back comes back only
// by a person's retry or skip, or once a release of a new image has succeeded.
func (c *Checker) checkRollbackStays(w *workload, next story.Version) {
	var failed *release
	for _, rel := range c.releases {
		s := &rel.Status
		causes := slices.Concat(s.Causes, s.UnverifiedCauses)
		bringsBack := slices.ContainsFunc(rel.Spec.Actions, func(a v1alpha1.Action) bool {
			return a.Type == v1alpha1.ActionRetry || a.Type == v1alpha1.ActionSkip
		})
		switch {
		case rel.Spec.Workload.UID != w.GetUID():
		case s.Ended == "Unmanaged":
			failed = nil
		case s.Reverted && slices.ContainsFunc(causes, isNewVersion):
			failed = rel
		case bringsBack, s.State == v1alpha1.StateSucceeded && slices.Contains(causes, v1alpha1.CauseImage):
			failed = nil
		}
	}
	if failed != nil && failed.version().Image == next.Image && w.version.Image != next.Image && !c.suspended {
		c.violate("8: a version that was rolled back comes back", "%s", failed)
	}
}

func isNewVersion(cause v1alpha1.Cause) bool {
	return cause != v1alpha1.CauseRestart && cause != v1alpha1.CauseRollback
}

// mayBeAwaited reports whether the workload says that it was rolled back, from a release that a deploy tool may still
// wait for: one whose pods never came up, or whose post tasks the tool waits for.
func (c *Checker) mayBeAwaited(w *workload) (awaited bool) {
	for _, rel := range c.releases {
		if rel.Spec.Workload.UID == w.GetUID() && rel.Status.Reverted {
			awaited = rel.Status.LiveAt == nil || c.asked(rel).doneAfterPost
		}
	}
	return awaited && w.rolledBack()
}

// checkRevert takes a release as it is rolled back.
func (c *Checker) checkRevert(rel *release) {
	migration, _ := c.cast.Task(story.Migrate)
	migrated := slices.ContainsFunc(c.runs, func(r *Run) bool { return r.Release == rel.Name && r.Task == story.Migrate })
	if migration.Irreversible && migrated {
		c.violate("3: an irreversible task is rolled back", "%s", rel)
	}
	for _, good := range c.siblings(rel) {
		_, comesUp := c.cast.Startup(story.Tag(good.version().Image))
		if good.Status.PodHash == rel.Status.GoodPodHash && !comesUp && !c.asked(good).letThrough {
			c.violate("5: a rollback returns to a template whose pods never came up", "%s, to %s", rel, good)
		}
	}
	if rel.Status.Progress.Replicas == 0 {
		c.violate("5: a release with no pod is rolled back", "%s", rel)
	}
}
