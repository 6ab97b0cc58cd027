package app_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestMembersOfOneChangeShareOneMigration(t *testing.T) {
	const once, twice = "migrate app:2", "migrate app:2, migrate app:3"
	check(t, migrating, []story{
		{"both wait", "api 2, web 2", "Preparing Held Held", once},
		{"both go on", "api 2, web 2, pass migrate", "Deploying Deploying Deploying", once},
		{"both are live", "api 2, web 2, pass migrate, api live, web live", "Succeeded Succeeded Succeeded", once},
		{"both fail", "api 2, web 2, fail migrate", "Failed Failed Failed", once},
		{"a retry", "api 2, web 2, fail migrate, retry", "Preparing Held Held", once + ", " + once},
		{"a late member", "api 2, pass migrate, web 2", "Deploying Deploying Deploying", once},
		{"a member after the end", "api 2, pass migrate, api live, web 2", "Deploying Succeeded Deploying", once},
		{"a member after a failure", "api 2, fail migrate, web 2", "Failed Failed Failed", once},
		{"another version", "api 2, pass migrate, web 3", "Preparing Deploying Held", twice},
		{"a fix", "api 2, web 2, fail migrate, api 3, web 3, pass migrate", "Deploying Deploying Deploying", twice},
		{"the only member leaves", "api 2, api leaves", "Superseded Superseded Succeeded", once},
		{"the lead leaves", "api 2, web 2, api leaves, pass migrate", "Preparing Superseded Held", once + ", " + once},
	})
}

func TestAnApprovalOfTheAppDoesNotCountForAMemberThatComesLater(t *testing.T) {
	const once = "migrate app:2"
	check(t, func() *shop { return newShop("pre: [migrate, ask]") }, []story{
		{"both were there", "api 2, web 2, pass migrate, approve", "Deploying Deploying Deploying", once},
		{"one comes later", "api 2, pass migrate, approve, web 2", "Preparing Deploying Held", once},
		{"and is approved", "api 2, pass migrate, approve, web 2, approve", "Deploying Deploying Deploying", once},
	})
}

func TestARollbackOrARestartRunsNoMigration(t *testing.T) {
	const once = "migrate app:2"
	check(t, migrating, []story{
		{"a restart", "api restart", "Deploying Deploying Succeeded", ""},
		{"half rolled back", "api 2, web 2, fail migrate, api 1", "Failed Deploying Failed", once},
		{
			"rolled back", "api 2, web 2, fail migrate, api 1, web 1, api live, web live",
			"Succeeded Succeeded Succeeded", once,
		},
	})
}

func TestANewVersionOfTheAppItselfIsASecondTry(t *testing.T) {
	s := migrating()
	s.app.Versioned, s.app.Version = true, "1"
	s.play("api 2, web 3, fail migrate").app.Version = "2"
	rt.Equal(t, "states", s.settle().states(), "Preparing Held Held")
	rt.Equal(t, "tasks", s.Requested(), []string{"migrate app:2", "migrate app:2"})
}

func TestAnAppsReleaseStartsEvenIfTheWatcherStoppedAfterEndingTheLastOne(t *testing.T) {
	s := migrating().play("api 2, fail migrate")
	s.api.Deploy(1)
	s.succeed()
	s.Apply(decide.End(decide.EndSuperseded, ""))
	rt.Equal(t, "states", s.settle().states(), "Deploying Deploying Succeeded")
}

func TestALateMemberRunsNoSecondMigrationIfTheWatcherStoppedAfterEndingTheLastRelease(t *testing.T) {
	s := migrating().play("api 2, pass migrate, api live")
	s.Apply(decide.End(decide.EndSuperseded, ""))
	rt.Equal(t, "states", s.play("web 2").states(), "Deploying Succeeded Deploying")
	rt.Equal(t, "tasks", s.Requested(), []string{"migrate app:2"})
}
