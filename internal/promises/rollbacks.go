package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

func (w *workload) rolledBack() bool { return w.GetAnnotations()[v1alpha1.RolledBackAnnotation] != "" }

// checkRollbackStays takes a workload that is about to get the next version.
// While it says that a version was rolled back, only a person's action brings that one back.
func (c *Checker) checkRollbackStays(w *workload, next story.Version) {
	var failed *release
	for _, rel := range c.releases {
		switch {
		case rel.Spec.Workload.UID != w.GetUID():
		case rel.Status.Reverted:
			failed = rel
		case len(rel.Spec.Actions) > 0, rel.Status.Ended == "Unmanaged":
			failed = nil
		}
	}
	if w.rolledBack() && failed != nil && failed.version().Image == next.Image && !c.suspended {
		c.violate("8: a version that was rolled back comes back", "%s", failed)
	}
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
