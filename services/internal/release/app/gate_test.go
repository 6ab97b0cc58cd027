package app_test

import (
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAMemberIsToldWhyItsAppDoesNotTakeIt(t *testing.T) {
	rel := rt.Deployment("app=shop").Deploy(1).History.Head()
	listing := &app.App{ListedIn: "the context", Expected: []app.Member{{Name: "Web", Version: "v1"}}}
	for name, c := range map[string]struct {
		app.Gate
		state   v1alpha1.AppGateState
		message string
	}{
		"no app":          {app.Gate{}, v1alpha1.AppMissing, "no App of that name"},
		"in its grace":    {app.Gate{Grace: new(time.Hour)}, v1alpha1.AppWaiting, "get 1h0m0s to turn up"},
		"after its grace": {app.Gate{Grace: new(time.Second)}, v1alpha1.AppPassed, ""},
		"listed":          {app.Gate{App: listing, Member: app.Member{Name: "web", Version: "V1"}}, v1alpha1.AppWaiting, ""},
		"another version": {app.Gate{App: listing, Member: app.Member{Name: "web"}}, v1alpha1.AppMissing, "does not list"},
	} {
		gate := c.For(rel, rt.Start.Add(time.Minute))
		rt.Equal(t, name, gate.GetState(), string(c.state))
		rt.Contains(t, name, gate.GetMessage(), c.message)
	}
}

func TestMembersShareTheAppsWarningsAndItsBadLists(t *testing.T) {
	s := newShop("pre: ['migrate:advisory']").play("api 2, fail migrate")
	rt.Equal(t, "warnings", s.api.Status().Warnings, []string{"app shop: pre task migrate failed: failed"})
	rt.Equal(t, "those of its app", s.api.Status().AppWarnings, 1)

	s = newShop("pre: ['migrate:maybe']").play("api 2")
	rt.Contains(t, "the failure", s.api.Status().Message, "the pre list of App shop: task migrate: unknown mode")
}

func TestAMemberIsDoneWhenItsAppsPostTasksHavePassed(t *testing.T) {
	const live = "api 2, api live"
	const failed = "Failed app/shop failed: post task smoke failed: failed; see `bookend logs app/shop -n shop`" +
		", and to run it again, `bookend retry`"
	for steps, want := range map[string]string{
		live:                         "Deploying post",
		live + ", pass smoke":        "Succeeded",
		live + ", fail smoke":        failed,
		live + ", fail smoke, retry": "Deploying post",
		live + ", fail smoke, web 2": "Deploying post",
		live + ", fail smoke, web 2, web live, pass smoke": "Succeeded",
		live + ", fail smoke, api 1, api live":             "Succeeded",
	} {
		s := newShop("post: [smoke]", "done-after=post").play(steps)
		got := hold.ForRelease(s.api.View(), s.api.Plan())
		if app.Owes(s.History.Head(), s.api.History.Head()) {
			got = got.WithApp(s.History.Head(), s.api.Plan())
		}
		rt.Equal(t, steps, strings.TrimSpace(got.Status+" "+got.Awaits+got.Reason), want)
	}
}
