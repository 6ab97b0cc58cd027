package app_test

import (
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAPassBelongsToTheTemplatesThatItWasEarnedFor(t *testing.T) {
	const failed, tried = "web 2, fail migrate, ", "migrate app:2"
	check(t, migrating, []story{
		{"a sibling restarts", failed + "api restart, api live", "Failed Succeeded Failed", tried},
		{
			"a sibling is undone", "api 3, pass migrate, api live, " + failed + "api 1", "Failed Deploying Failed",
			"migrate app:3, " + tried,
		},
		{"a sibling passes", failed + "api 3, pass migrate", "Deploying Deploying Failed", tried + ", migrate app:3"},
		{
			"a sibling comes early", "web 2, api 3, fail migrate, pass migrate", "Deploying Deploying Failed",
			tried + ", migrate app:3",
		},
		{
			"the failed member is retried", failed + "api 3, pass migrate, web retry", "Preparing Deploying Held",
			tried + ", migrate app:3, " + tried,
		},
		{"the failed member restarts", failed + "web restart", "Preparing Succeeded Held", tried + ", " + tried},
		{
			"a sibling with the same image passes", failed + "web 3, api 3, fail migrate, retry, pass migrate",
			"Deploying Deploying Deploying", tried + ", migrate app:3, migrate app:3",
		},
	})
}

func TestAReleaseIsKeptWhileAMemberIsHeldByIt(t *testing.T) {
	for steps, want := range map[string]bool{
		"web 2, fail migrate, api 3, pass migrate": true,
		"web 2, fail migrate, web 3, pass migrate": false,
	} {
		s := migrating().play(steps)
		v, _ := s.view()
		rt.Equal(t, steps, v.DependsOn(s.History[0]), want)
		rt.Equal(t, steps+": members that wait", len(v.Waiting()) > 0, want)
	}
}

func TestAReturnToAVersionRunsThePostTasksThatNeverPassedForIt(t *testing.T) {
	const there, back = "api 2, api live, ", ", api 3, api live, pass smoke, api 2, api live"
	check(t, func() *shop { return newShop("post: [smoke]") }, []story{
		{"it passed", there + "pass smoke" + back, "Succeeded Succeeded Succeeded", "smoke app:2, smoke app:3"},
		{"it failed", there + "fail smoke" + back, "Verifying Succeeded Succeeded", "smoke app:2, smoke app:3, smoke app:2"},
	})
}
