package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Gate is an app as one of its members sees it.
type Gate struct {
	// App is nil if there is none of the name that the member gives.
	App     *App
	History release.History
	Member  Member
	// Grace is set if the app need not exist. It is how long to wait for it all the same.
	Grace *time.Duration
}

// For says where the app's pre tasks stand for a member's release. It is nil if there is no news for the release.
func (g Gate) For(rel *v1alpha1.Release, now time.Time) *pb.AppGate {
	switch {
	case !decide.AwaitsApp(&rel.Status):
		return nil
	case g.App == nil:
		return g.withoutApp(rel, now)
	case !g.App.Admits(g.Member):
		return gate(v1alpha1.AppMissing, fmt.Sprintf("%s does not list workload %s with version %s",
			g.App.ListedIn, g.Member.Name, g.Member.Version))
	}
	if cleared := clearedBy(g.History, rel.Name); cleared != nil {
		passed := gate(v1alpha1.AppPassed, "")
		if cleared.Status.PassedAt != nil {
			passed.Warnings, passed.Irreversible = cleared.Status.Warnings, cleared.Status.Irreversible
		}
		return passed
	}
	head := g.History.Head()
	takesPart := head != nil && head.Status.Ended == "" && decide.HasMember(&head.Status, rel.Name)
	switch {
	case takesPart:
		return gateOf(head, rel)
	case awaitsRetry(g.History, rel):
		return nil
	case tookPart(g.History, rel.Name):
		return gate(v1alpha1.AppWaiting, "its pre tasks to run with this template, after those of its newer release")
	}
	return gate(v1alpha1.AppWaiting, "")
}

// gateOf is for a member that takes part in the app's latest release, which has not passed.
func gateOf(app, member *v1alpha1.Release) *pb.AppGate {
	s := &app.Status
	switch {
	case s.State != v1alpha1.StateFailed:
		return gate(v1alpha1.AppWaiting, strings.TrimPrefix(s.Message, "waiting for "))
	case s.Reason == decide.ReasonMemberFailed && s.Blocker.Workload == release.KeyOf(member).String():
		// The app failed with this member, and goes on when the member does.
		return gate(v1alpha1.AppWaiting, "")
	}
	return gate(v1alpha1.AppFailed, fmt.Sprintf("%s failed: %s", release.KeyOf(app), s.Message))
}

// GraceEnds returns when the release stops waiting for an app that need not exist. It is zero with no such wait.
func (g Gate) GraceEnds(rel *v1alpha1.Release) time.Time {
	if g.App != nil || g.Grace == nil || !decide.AwaitsApp(&rel.Status) {
		return time.Time{}
	}
	return rel.Status.StartedAt.Add(*g.Grace)
}

func (g Gate) withoutApp(rel *v1alpha1.Release, now time.Time) *pb.AppGate {
	switch {
	case g.Grace == nil:
		return gate(v1alpha1.AppMissing, "there is no App of that name")
	case now.Before(g.GraceEnds(rel)):
		return gate(v1alpha1.AppWaiting, fmt.Sprintf("its checks, if it has any, get %s to turn up", *g.Grace))
	}
	return gate(v1alpha1.AppPassed, "")
}

func gate(state v1alpha1.AppGateState, message string) *pb.AppGate {
	return &pb.AppGate{State: string(state), Message: message}
}

// clearedBy returns a release of the app that lets this release of a member go on, or nil.
func clearedBy(app release.History, memberRelease string) *v1alpha1.Release {
	for _, rel := range app {
		for _, m := range rel.Status.Members {
			if m.Release == memberRelease && (m.Exempt || rel.Status.PassedAt != nil) {
				return rel
			}
		}
	}
	return nil
}

func tookPart(app release.History, memberRelease string) bool {
	return slices.ContainsFunc(app, func(rel *v1alpha1.Release) bool {
		return decide.HasMember(&rel.Status, memberRelease)
	})
}

// awaitsRetry is for a member that has no place in the app's latest release. It reports whether the member failed in
// an earlier one. Only `bookend retry` on the member then brings it back.
func awaitsRetry(app release.History, member *v1alpha1.Release) bool {
	return member.Status.State == v1alpha1.StateFailed && tookPart(app, member.Name)
}
