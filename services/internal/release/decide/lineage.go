package decide

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
)

// Lineage returns the releases that lead to the workload's present template, oldest first: those that passed, without
// those that it has stepped back from since. Only a return to one of these is a rollback.
func Lineage(releases []*v1alpha1.Release) (line []*v1alpha1.Release) {
	var left []*v1alpha1.Release
	for _, rel := range releases {
		s := &rel.Status
		isRollback := slices.Contains(s.Causes, v1alpha1.CauseRollback)
		hasTemplate := func(other *v1alpha1.Release) bool { return SameButRestart(other.Spec.Template, rel.Spec.Template) }
		kept := len(line)
		for kept > 0 && !hasTemplate(line[kept-1]) {
			kept--
		}
		// A rollback's pods start before it has passed.
		stepsBack := kept > 0 && (passed(s) || isRollback && s.Admitted)
		// The Release that it returned to may be deleted by now. All that is left of the line then came after that one.
		predatesLine := kept == 0 && passed(s) && isRollback && !slices.ContainsFunc(left, hasTemplate)
		if stepsBack || predatesLine {
			line, left = line[:kept], append(left, line[kept:]...)
		}
		if passed(s) {
			// One that was rolled back is left behind too, even if the good template was no longer on the line.
			line = append(slices.DeleteFunc(line, func(earlier *v1alpha1.Release) bool { return earlier.Status.Reverted }), rel)
		}
	}
	return line
}

// passed is false again if a pre task ran once more after the pass, and failed.
func passed(s *v1alpha1.ReleaseStatus) bool {
	pre := phase(s, v1alpha1.PhasePre)
	return s.PassedAt != nil && (pre == nil || pre.Outcome != event.Failed)
}

// Revoked reports whether one of the releases has lost its right to run pods. It has if the workload has stepped back
// from it and a later release was live, so that none of its pods is left. Its template is then held like a new one.
func Revoked(releases []*v1alpha1.Release, at int) bool {
	replaced := slices.ContainsFunc(releases[at+1:], func(later *v1alpha1.Release) bool {
		return later.Status.LiveAt != nil
	})
	return replaced && releases[at].Status.Admitted && !slices.Contains(Lineage(releases), releases[at])
}
