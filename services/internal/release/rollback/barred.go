// Package rollback has the rules that make a rollback stay, although Git or Helm still asks for the failed template.
package rollback

import (
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Barred returns the releases that were rolled back, and whose templates admission refuses.
// A bar ends when a person brings the template back, when a new image succeeds, or when Bookend is turned off.
// Any other change that succeeds may be a reloader's, while Git still has the failed version.
func Barred(h release.History) (barred release.History) {
	for _, rel := range h {
		s := &rel.Status
		barred = slices.DeleteFunc(barred,
			func(earlier *v1alpha1.Release) bool { return IsReleaseOf(earlier, rel.Spec.Template) })
		hasNewImage := slices.Contains(slices.Concat(s.Causes, s.UnverifiedCauses), v1alpha1.CauseImage)
		switch {
		case s.Ended == decide.EndUnmanaged, s.State == v1alpha1.StateSucceeded && hasNewImage:
			barred = nil
		case s.Reverted && bringsChange(s):
			barred = append(barred, rel)
		}
	}
	return barred
}

// bringsChange is false for a restart of a good template, and for a return to one.
func bringsChange(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(slices.Concat(s.Causes, s.UnverifiedCauses), func(c v1alpha1.Cause) bool {
		return c != v1alpha1.CauseRestart && c != v1alpha1.CauseRollback
	})
}

// IsReleaseOf reports whether the release is of this template, whatever its restart time.
func IsReleaseOf(rel *v1alpha1.Release, t v1alpha1.Template) bool {
	return decide.SameButRestart(rel.Spec.Template, t)
}

// Good returns the release that a rollback returns to, or nil.
func Good(h release.History) *v1alpha1.Release { return h.Last(decide.Good) }

// Latest returns the barred release that `bookend retry` would bring back in place of the current one, or nil.
func Latest(h release.History) *v1alpha1.Release {
	return Barred(h).Last(func(rel *v1alpha1.Release) bool { return rel != h.Head() })
}

// Refusal is what admission answers to a request for the template of a barred release.
func Refusal(h release.History, failed *v1alpha1.Release) string {
	again := "To deploy it again all the same, change anything else in its pod template, such as an annotation"
	if failed == Latest(h) {
		again += fmt.Sprintf(", or run `bookend retry %s -n %s --release %d`", release.KeyOf(failed), failed.Namespace,
			failed.Spec.Number)
	}
	return text.Line(decide.RolledBackOf(failed).GetMessage()) + ". Deploy a fix, or go back to the good version. " + again
}

// BlocksRollout reports whether the pod is of a release that was rolled back, and keeps its controller from going on.
// A StatefulSet waits for an unready pod for ever, whatever its template is by then.
func BlocksRollout(v release.View, pod release.Pod) bool {
	wasReverted := slices.ContainsFunc(v.History.Earlier(), func(rel *v1alpha1.Release) bool {
		return rel.Status.Reverted && rel.Status.PodHash == pod.Hash
	})
	s := &v.History.Head().Status
	movedOn := s.State == v1alpha1.StateDeploying && s.PodHash != pod.Hash && v.Workload.Observed()
	isStuck := !pod.Ready() && pod.DeletionTimestamp == nil && workload.NeverReplaces(v.Workload, pod.Name)
	return wasReverted && movedOn && isStuck
}
