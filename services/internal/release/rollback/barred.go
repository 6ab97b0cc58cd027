// Package rollback has the rules that make a rollback stay, although Git or Helm still asks for the failed template.
package rollback

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Barred returns the releases that were rolled back, and whose templates may not come back unasked.
// A bar ends when a person brings the template back, when a new template succeeds, or when Bookend is turned off.
func Barred(h release.History) (barred release.History) {
	for _, rel := range h {
		s := &rel.Status
		barred = slices.DeleteFunc(barred, func(earlier *v1alpha1.Release) bool { return sameButRestart(earlier, rel) })
		switch {
		case s.Ended == decide.EndUnmanaged, s.State == v1alpha1.StateSucceeded && bringsChange(s):
			barred = nil
		case s.Reverted && bringsChange(s):
			barred = append(barred, rel)
		}
	}
	return barred
}

// bringsChange is false for a restart of a good template, and for a return to one.
func bringsChange(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(slices.Concat(s.Causes, s.Owed), func(c v1alpha1.Cause) bool {
		return c != v1alpha1.CauseRestart && c != v1alpha1.CauseRollback
	})
}

func sameButRestart(a, b *v1alpha1.Release) bool {
	return decide.SameButRestart(a.Spec.Template, b.Spec.Template)
}

// Good returns the release that a rollback returns to, or nil.
func Good(h release.History) *v1alpha1.Release { return h.Last(decide.Good) }

// Marked returns the barred release that a workload's rolled-back annotation is about, or nil.
// Of several that are barred, that is the one whose template was last asked for.
func Marked(h release.History, annotation string) *v1alpha1.Release {
	if annotation == "" {
		return nil
	}
	for _, rel := range Barred(h) {
		if decide.RolledBackOf(rel).GetMessage() == annotation {
			return rel
		}
	}
	return nil
}

// Reason returns what the workload says once its latest release is rolled back. It is empty if that sets no bar.
func Reason(h release.History) string {
	if failed := Barred(h).Head(); failed == h.Head() {
		return decide.RolledBackOf(failed).GetMessage()
	}
	return ""
}

// Strands reports whether the pod is of a release that was rolled back, and keeps its controller from going on.
// A StatefulSet waits for an unready pod for ever, whatever its template is by then.
func Strands(v release.View, pod release.Pod) bool {
	wasReverted := slices.ContainsFunc(v.History.Earlier(), func(rel *v1alpha1.Release) bool {
		return rel.Status.Reverted && rel.Status.PodHash == pod.Hash
	})
	s := &v.History.Head().Status
	movedOn := s.State == v1alpha1.StateDeploying && s.PodHash != pod.Hash && v.Workload.Observed()
	return wasReverted && movedOn && !pod.Ready() && pod.DeletionTimestamp == nil && v.Workload.Strands(pod.Name)
}
