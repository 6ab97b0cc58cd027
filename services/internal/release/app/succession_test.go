package app_test

import (
	"slices"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestOneApplyIsOneRelease(t *testing.T) {
	const both, once, twice = "api 2 + web 2", "migrate app:2", "migrate app:2, migrate app:3"
	check(t, migrating, []story{
		{"both wait", both, "Preparing Held Held", once},
		{"both go on", both + ", pass migrate", "Deploying Deploying Deploying", once},
		{"both are live", both + ", pass migrate, api live, web live", "Succeeded Succeeded Succeeded", once},
		{"both fail", both + ", fail migrate", "Failed Failed Failed", once},
		{"a retry", both + ", fail migrate, retry", "Preparing Held Held", once + ", " + once},
		{"a fix", both + ", fail migrate, api 3 + web 3, pass migrate", "Deploying Deploying Deploying", twice},
		{"another apply waits its turn", "api 2, web 3", "Preparing Held Held", once},
		{"and has its own release", "api 2, web 3, pass migrate", "Preparing Deploying Held", twice},
		{"after the pass", "api 2, pass migrate, web 3", "Preparing Deploying Held", twice},
		{"a failed image is tried again", "web 2, fail migrate, api 3", "Preparing Held Held", once + ", " + once},
		{"the only member leaves", "api 2, api leaves", "Superseded Superseded Succeeded", once},
		{"one of two leaves", both + ", api leaves, pass migrate", "Preparing Superseded Held", once + ", " + once},
	})
}

func TestMembersThatNameOneVersionShareItsTasks(t *testing.T) {
	const once = "migrate app:2"
	check(t, migrating, []story{
		{"during the task", "api v2, web v2, pass migrate", "Deploying Deploying Deploying", once},
		{"after the end", "api v2, pass migrate, api live, web v2", "Deploying Succeeded Deploying", once},
		{"another version", "api v2, pass migrate, web v3", "Preparing Deploying Held", once + ", migrate app:3"},
		{"a second change", "api v2, pass migrate, api 3", "Preparing Held Succeeded", once + ", migrate app:3"},
	})
}

func TestAnApprovalOfTheAppDoesNotCountForAMemberThatComesLater(t *testing.T) {
	const once = "migrate app:2"
	check(t, func() *shop { return newShop("pre: [migrate, ask]") }, []story{
		{"both were there", "api v2 + web v2, pass migrate, approve", "Deploying Deploying Deploying", once},
		{"one comes later", "api v2, pass migrate, approve, web v2", "Preparing Deploying Held", once},
		{"and is approved", "api v2, pass migrate, approve, web v2, approve", "Deploying Deploying Deploying", once},
	})
}

func TestARollbackOrARestartRunsNoMigration(t *testing.T) {
	const failed, once = "api 2 + web 2, fail migrate, ", "migrate app:2"
	check(t, migrating, []story{
		{"a restart", "api restart", "Deploying Deploying Succeeded", ""},
		{"a sibling restarts", "web 2, fail migrate, api restart, api live", "Failed Succeeded Failed", once},
		{"the failed member restarts", "web 2, fail migrate, web restart", "Preparing Succeeded Held", once + ", " + once},
		{"half rolled back", failed + "api 1", "Failed Deploying Failed", once},
		{"rolled back", failed + "api 1, web 1, api live, web live", "Succeeded Succeeded Succeeded", once},
	})
}

func TestOnlyAMemberThatHadNoPartInTheAppsFailureIsToldOfAlone(t *testing.T) {
	restarted := migrating().play("web 2, fail migrate, api restart, api live")
	rt.Equal(t, "a sibling that restarts", restarted.api.Status().WithoutApp, true)
	rolledBack := migrating().play("api 2 + web 2, fail migrate, api 1, web 1, api live, web live")
	rt.Equal(t, "a member that is rolled back", rolledBack.api.Status().WithoutApp, false)
}

func TestANewVersionOfTheAppItselfIsASecondTry(t *testing.T) {
	s := migrating()
	s.app.Versioned, s.app.Version = true, "1"
	s.play("api 2 + web 3, fail migrate").app.Version = "2"
	rt.Equal(t, "states", s.settle().states(), "Preparing Held Held")
	rt.Equal(t, "tasks", s.Requested(), []string{"migrate app:2", "migrate app:2"})
}

func TestAWatcherThatStoppedAfterEndingAReleaseStartsTheNext(t *testing.T) {
	s := migrating().play("api 2, fail migrate")
	s.api.Deploy(1)
	s.succeed()
	s.Apply(decide.End(decide.EndSuperseded, ""))
	rt.Equal(t, "states", s.settle().states(), "Deploying Deploying Succeeded")

	s = migrating().play("api v2, pass migrate, api live")
	s.Apply(decide.End(decide.EndSuperseded, ""))
	rt.Equal(t, "with a late member", s.play("web v2").states(), "Deploying Succeeded Deploying")
	rt.Equal(t, "tasks", s.Requested(), []string{"migrate app:2"})
}

func TestOnlyAReleaseThatMayHaveTasksWaitsForTheApply(t *testing.T) {
	s := migrating().withFront()
	s.api.Restart()
	rt.Equal(t, "a restart waits", s.view().Next(nil).Start.Apply != nil, false)
	s.web.Wait(time.Second).Deploy(2)
	want := &app.Apply{First: rt.Start, Last: rt.Start.Add(time.Second), Unchanged: 1}
	rt.Equal(t, "a new image", s.view().Next(nil).Start.Apply, want)
	rt.Equal(t, "when it was applied", s.settle().view().AppliedAt(s.Status()), want.Last)
}

func TestAReleaseIsKeptUntilItsMembersHaveHeardOfThePass(t *testing.T) {
	s := migrating().play("api 2")
	s.Report("migrate", event.Succeeded)
	rt.Equal(t, "before", []bool{s.view().DependsOn(s.History[0]), len(s.view().Waiting()) > 0}, []bool{true, true})
	rt.Equal(t, "after", s.settle().view().DependsOn(s.History[0]), false)
}

func TestAReturnToAVersionRunsThePostTasksThatNeverPassedForIt(t *testing.T) {
	const there, back = "api 2, api live, ", ", api 3, api live, pass smoke, api 2, api live"
	check(t, func() *shop { return newShop("post: [smoke]") }, []story{
		{"it passed", there + "pass smoke" + back, "Succeeded Succeeded Succeeded", "smoke app:2, smoke app:3"},
		{"it failed", there + "fail smoke" + back, "Verifying Succeeded Succeeded", "smoke app:2, smoke app:3, smoke app:2"},
	})
}

func TestAFixIsGivenTimeForTheMembersThatStillHaveTheFailedTemplate(t *testing.T) {
	s := migrating().play("api 2 + web 2, fail migrate")
	s.api.Deploy(3)
	rt.Equal(t, "members to wait for", s.view().Next(s.History.Head()).Start.Apply.Unchanged, 1)
}

func TestAReaderKnowsWhenTheAppsNextReleaseIsAboutToBegin(t *testing.T) {
	const failed = "api 2 + web 2, fail migrate"
	for _, c := range []struct {
		steps, then string
		want        bool
	}{
		{failed, "", false},
		{failed, "api 3", true},
		{failed + ", api 1", "", false},
		{failed + ", api 1", "web 1", true},
		{failed + ", api unhold, web unhold", "", false},
		{failed + ", api leaves, web leaves", "", false},
	} {
		s := migrating().play(c.steps)
		if c.then != "" {
			s.do(c.then)
		}
		// A rollback joins at once, and the next release waits for the apply to settle.
		if s.view().Next(s.History.Head()).Join != nil {
			s.succeed()
			s.web.Settle()
		}
		got := app.AwaitsSuccessor(s.History.Head(), slices.Concat(s.api.History, s.web.History))
		rt.Equal(t, c.steps+", "+c.then, got, c.want)
	}
}
