package app

import (
	"fmt"
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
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
		} else {
			// If the member takes back its part in the failure, the app's next release tells of that.
			passed.Alone = cleared.Status.State == v1alpha1.StateFailed && !wasHeldBy(cleared, rel)
		}
		return passed
	}
	head := g.History.Head()
	switch {
	case head == nil || head.Status.Ended != "":
	case decide.HasMember(&head.Status, rel.Name):
		standing := gateOf(head, rel, now)
		standing.Irreversible = head.Status.Irreversible
		return standing
	case head.Status.PassedAt == nil && decide.AwaitedAttempt(head) != nil:
		return gate(v1alpha1.AppWaiting,
			fmt.Sprintf("task %s of its release #%d to end", decide.AwaitedAttempt(head).Name, head.Spec.Number))
	}
	return gate(v1alpha1.AppWaiting, "")
}

// gateOf is for a member that takes part in the app's latest release, which has not passed.
func gateOf(app, member *v1alpha1.Release, now time.Time) *pb.AppGate {
	s, awaited := &app.Status, decide.Awaited(app, now)
	switch failed := s.State == v1alpha1.StateFailed; {
	case failed && s.Reason == decide.ReasonMemberFailed && s.Blocker.Workload == release.KeyOf(member).String():
		// The app failed with this member, and goes on when the member does.
		return gate(v1alpha1.AppWaiting, "")
	case failed:
		return gate(v1alpha1.AppFailed, fmt.Sprintf("%s failed: %s", release.KeyOf(app), s.Message))
	case !decide.Prepared(s) || s.Blocker != v1alpha1.Blocker{}:
		return gate(v1alpha1.AppWaiting, awaited)
	case s.Outage == "":
		return gate(v1alpha1.AppPrepared, awaited)
	}
	return gate(v1alpha1.AppStopping, awaited)
}

// wasHeldBy reports whether this release of the app has held any template of the member's workload.
func wasHeldBy(app, member *v1alpha1.Release) bool {
	return slices.ContainsFunc(app.Status.Members, func(m v1alpha1.Member) bool {
		return m.Workload == release.KeyOf(member).String() && !m.Exempt
	})
}

// FormerApp returns the app that a held release has to go on waiting for if that was deleted, or nothing.
// An App that is pruned or replaced takes its selector with it, and must not thereby let out the pods that it holds.
func FormerApp(v release.View, p *plan.Plan) string {
	if head := v.History.Head(); p.App == "" && v.Current() && head.Status.Selected && decide.AwaitsApp(&head.Status) {
		return head.Status.App
	}
	return ""
}

// Owes reports whether a member is done only when this release of its app is. app may be nil.
func Owes(app, member *v1alpha1.Release) bool {
	if app == nil || !decide.HasMember(&app.Status, member.Name) {
		return false
	}
	s := &app.Status
	isOpen := s.State != v1alpha1.StateSucceeded && (s.Ended == "" || s.Ended == decide.EndSuperseded)
	hasLaterTask := decide.WaitsForPost(s) || slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhasePromotion && t.Mode != v1alpha1.NonBlocking
	})
	// A restart or a rollback has no part in another member's migration.
	return isOpen && hasLaterTask && (s.PassedAt != nil || isChange(member))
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
	return &pb.AppGate{State: string(v1alpha1.AppPassed), Alone: true}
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
