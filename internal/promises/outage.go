package promises

import (
	"slices"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// This file checks the mid phase: no pod runs during its tasks, and the old pods are stopped for nothing else.

// checkOutage takes a workload's release as it begins to stop the old pods.
func (c *Checker) checkOutage(rel *release) {
	w := c.lives[rel.Spec.Workload.UID]
	w.protected, w.hasFallback = false, false
	if manifest, _ := c.cast.Workload(w.GetName()); manifest.Strategy != story.Recreate {
		c.violate("2: a workload is stopped although it rolls", "%s", rel)
	}
	isCarriedOver := slices.ContainsFunc(c.siblings(rel), func(before *release) bool {
		return before.Spec.Number == rel.Spec.Number-1 && before.Status.Outage != ""
	})
	for _, task := range c.asked(rel).tasks[v1alpha1.PhasePre] {
		passed := c.satisfiedForImage(rel, task) || task == story.Hours && (story.WindowOpen(c.now()) || rel.Status.App != "")
		if !isCarriedOver && c.blocks(task) && !passed {
			c.violate("2: the old pods are stopped before a pre task has passed", "%s, before %s", rel, task)
		}
	}
}

// checkMidRunsAlone takes any change of the pods or the runs.
func (c *Checker) checkMidRunsAlone() {
	for _, run := range c.runs {
		if run.Phase != v1alpha1.PhaseMid || run.ended || c.suspended {
			continue
		}
		owner := c.release(run.Release)
		stopped := []*release{owner}
		for _, m := range owner.Status.Members {
			if !m.Exempt {
				stopped = append(stopped, c.release(m.Release))
			}
		}
		for _, rel := range stopped {
			if manifest, _ := c.cast.Workload(rel.Spec.Workload.Name); manifest.Strategy == story.Recreate {
				c.checkNoPodRuns(rel, owner, run)
			}
		}
	}
}

func (c *Checker) checkNoPodRuns(rel, owner *release, run *Run) {
	w := c.workloads[rel.Spec.Workload.Name]
	isOverruled := slices.ContainsFunc(slices.Concat(c.siblings(rel), c.siblings(owner)), func(other *release) bool {
		return c.excused(other, run.Task) || other.Status.Ended == "Unmanaged"
	})
	if w == nil || w.GetUID() != rel.Spec.Workload.UID || isOverruled || owner.ofApp() && !story.InApp(w) {
		return
	}
	for _, pod := range c.pods[w.GetName()] {
		if !story.Gated(pod) && (pod.DeletionTimestamp == nil || runs(pod)) {
			c.violate("1: a pod runs during a mid task", "%s, during %s", pod.Name, run.ID)
			return
		}
	}
}
