package app

import (
	"fmt"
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

// For says where the app's pre tasks stand for a member's release. It is nil if the release does not wait for them.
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
		return &pb.AppGate{State: string(v1alpha1.AppPassed), Warnings: cleared.Status.Warnings}
	}
	switch head := g.History.Head(); {
	case head == nil || head.Status.Ended != "" || !decide.HasMember(&head.Status, rel.Name):
		return gate(v1alpha1.AppWaiting, "")
	case head.Status.State == v1alpha1.StateFailed:
		return gate(v1alpha1.AppFailed, fmt.Sprintf("%s failed: %s", release.KeyOf(head), head.Status.Message))
	default:
		return gate(v1alpha1.AppWaiting, strings.TrimPrefix(head.Status.Message, "waiting for "))
	}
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
		if rel.Status.PassedAt != nil && decide.HasMember(&rel.Status, memberRelease) {
			return rel
		}
	}
	return nil
}
