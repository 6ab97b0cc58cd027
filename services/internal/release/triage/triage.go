// Package triage answers what a person asks of a release: where it failed, whose output to read, and what to do now.
package triage

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// FailedWithAnother reports whether the cause of the release's failure may lie in another release.
func FailedWithAnother(rel *v1alpha1.Release) bool {
	return rel.Status.State == v1alpha1.StateFailed && slices.Contains(
		[]string{decide.ReasonAppFailed, decide.ReasonMemberFailed, decide.ReasonReferentFailed}, rel.Status.Reason)
}

// Origin returns the release that failed first, which may be rel itself. all has the Releases of its namespace.
func Origin(rel *v1alpha1.Release, all release.History) *v1alpha1.Release {
	for seen := map[string]bool{}; FailedWithAnother(rel) && !seen[rel.Name]; {
		seen[rel.Name] = true
		cause := all.Last(func(other *v1alpha1.Release) bool {
			return other.Status.State == v1alpha1.StateFailed && !seen[other.Name] && dependsOn(rel, other) &&
				other.Status.Reason != decide.ReasonAppFailed
		})
		if cause == nil {
			break
		}
		rel = cause
	}
	return rel
}

func dependsOn(rel, other *v1alpha1.Release) bool {
	switch rel.Status.Reason {
	case decide.ReasonAppFailed:
		return decide.HasMember(&other.Status, rel.Name)
	case decide.ReasonMemberFailed:
		return decide.HasMember(&rel.Status, other.Name)
	}
	return release.KeyOf(other).String() == rel.Status.Blocker.Workload
}

// AppOf returns the release of the app in which a member's release takes part, or nil.
func AppOf(member *v1alpha1.Release, all release.History) *v1alpha1.Release {
	return all.Last(func(app *v1alpha1.Release) bool { return decide.HasMember(&app.Status, member.Name) })
}

// Undone returns the release that the workload's latest ones rolled back, whoever did that, or nil.
func Undone(h release.History) *v1alpha1.Release {
	last := h.Last(func(rel *v1alpha1.Release) bool {
		return release.Begun(rel) && !slices.Equal(rel.Status.Causes, []v1alpha1.Cause{v1alpha1.CauseRollback})
	})
	if last == nil || last.Status.Ended != decide.EndSuperseded || last == h.LatestBegun() ||
		last.Status.State == v1alpha1.StateSucceeded {
		return nil
	}
	return last
}

// What a release can need a person for.
const (
	NeedsMending  = "failed"
	NeedsApproval = "approval"
	NeedsRevert   = "rolled back"
	NeedsResuming = "paused"
	NeedsWatching = "held"
)

// Needs returns why a person should look at the release, or nothing.
func Needs(s *v1alpha1.ReleaseStatus) string {
	switch {
	case s.Ended != "":
		return ""
	case s.State == v1alpha1.StateFailed:
		return NeedsMending
	case slices.ContainsFunc(s.Tasks, Awaits):
		return NeedsApproval
	case s.RolledBack.Shown() != "":
		return NeedsRevert
	case s.Reason == decide.WaitPaused && s.Progress.AwaitsPerson:
		return NeedsResuming
	case s.State == v1alpha1.StateHeld || s.State == v1alpha1.StatePreparing:
		return NeedsWatching
	}
	return ""
}

// ImagesBefore returns those that served before the release.
func ImagesBefore(s *v1alpha1.ReleaseStatus) []v1alpha1.Image {
	if s.LastLive != nil {
		return s.LastLive.Images
	}
	return s.PreviousImages
}
