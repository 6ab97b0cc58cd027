package promises

import (
	"maps"
	"slices"
)

// stepsTo returns the images that the workload went through before this release, oldest first, without those that it
// stepped back from. A step back counts from its pass, or if early is set from its start.
func (c *Checker) stepsTo(rel *release, early bool) (steps []string) {
	for _, earlier := range c.siblings(rel) {
		if earlier.Spec.Number >= rel.Spec.Number {
			continue
		}
		image := earlier.version().Image
		passed := earlier.Status.PassedAt != nil && (!early || !earlier.failedLate)
		if at := slices.Index(steps, image); at >= 0 && (passed || early) {
			steps = steps[:at+1]
		} else if passed {
			steps = append(steps, image)
		}
	}
	return steps
}

// isReturn reports whether the release is a step back to an earlier good template, or only restarts the last one.
func (c *Checker) isReturn(rel *release) bool {
	image, steps := rel.version().Image, c.stepsTo(rel, true)
	isKept := slices.ContainsFunc(c.siblings(rel), func(earlier *release) bool {
		recent := earlier.Spec.Number < rel.Spec.Number && rel.Spec.Number-earlier.Spec.Number < kept
		wasGood := earlier.Status.PassedAt != nil && !earlier.failedLate && !earlier.Status.Reverted
		return recent && wasGood && earlier.version().Image == image
	})
	return slices.Contains(steps, image) && (isKept || steps[len(steps)-1] == image)
}

// isStepForward reports whether the release has to run its tasks itself, whatever its image has passed before.
func (c *Checker) isStepForward(rel *release) bool {
	return !slices.Contains(c.stepsTo(rel, false), rel.version().Image)
}

// forgetLeftImages takes a workload at rest. An image that it has stepped back from, and that is off its pods, may
// run again only after another pass.
func (c *Checker) forgetLeftImages(rel *release) {
	w := c.lives[rel.Spec.Workload.UID]
	if rel.Status.LiveAt == nil || !c.isLatest(rel) || !c.servesOnly(w, w.version) {
		return
	}
	steps := c.stepsTo(rel, false)
	if at := slices.Index(steps, w.version.Image); at >= 0 {
		for _, left := range steps[at+1:] {
			maps.DeleteFunc(c.cleared, func(n named, _ bool) bool {
				return n.workload == w.GetName() && n.Image == left && !w.asked[left].letThrough
			})
		}
	}
}
