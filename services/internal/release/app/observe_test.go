package app_test

import (
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/subject"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestPolicyComesBeforeAnyTaskOfTheApp(t *testing.T) {
	const both = "api 2 + web 2, api approve"
	check(t, func() *shop { return newShop("pre: [migrate]", "review") }, []story{
		{"one approval is open", both, "Preparing Held Held", ""},
		{"both are approved", both + ", web approve", "Preparing Held Held", "migrate app:2"},
		{"one is rejected", both + ", web reject", "Failed Failed Failed", ""},
		{"and asked again", both + ", web reject, web retry", "Preparing Held Held", ""},
		{"a skip on the app", both + ", web reject, skip, web retry, web approve", "Preparing Held Held", "migrate app:2"},
		{"a plain skip", both + ", web skip", "Preparing Held Held", ""},
		{"an enforced skip", both + ", web skip review --enforced", "Preparing Held Held", "migrate app:2"},
		{"a late member", "api 2, api approve, web 2, pass migrate", "Preparing Deploying Held", "migrate app:2"},
	})
}

func TestAnAppIsLiveWhenEveryMemberHasSucceeded(t *testing.T) {
	const up = "api 2 + web 2, api live, web live, api pass smoke"
	check(t, func() *shop { return newShop("post: [seed], promotion: [page]", "post=smoke") }, []story{
		{"one is left", up, "Deploying Succeeded Verifying", ""},
		{"one fails", up + ", web fail smoke", "Failed Succeeded Failed", ""},
		{"and is mended", up + ", web fail smoke, web skip", "Verifying Succeeded Succeeded", "seed app:2"},
		{"promotion", up + ", web pass smoke, pass seed", "Verifying Succeeded Succeeded", "seed app:2, page app:2"},
	})
	s := newShop("workloads: [api, statefulset/db]").play("api 2, api live")
	rt.Equal(t, "the wait", s.Status().Message, "waiting for its workload db to be deployed")
}

func TestAnAttachedOnFailureTaskRunsForWhatFailedFirst(t *testing.T) {
	for steps, want := range map[string][]int{
		"fail migrate":                {1, 0, 0},
		"pass migrate, api fail scan": {0, 1, 0},
		"pass migrate, api pass scan, web pass scan, api live, web live, fail smoke": {1, 0, 0},
	} {
		s := newShop("pre: [migrate], post: [smoke]", "alert", "pre=scan").play("api 2 + web 2, " + steps)
		var alerts []int
		for _, l := range []rt.Timeline{s.Timeline, s.api.Timeline, s.web.Timeline} {
			alerts = append(alerts, strings.Count(strings.Join(l.Requested(), " "), "alert"))
		}
		rt.Equal(t, steps, alerts, want)
	}
}

func TestAnAppsMidTasksRunWhenEveryRecreateMemberHasStopped(t *testing.T) {
	build := func() *shop {
		s := newShop("pre: [migrate], mid: [drop]")
		s.web.Recreating()
		s.api.Set("pre=scan")
		return s
	}
	const prepared, pre = "api 2 + web 2, pass migrate", "migrate app:2"
	const stopped, mid = prepared + ", api pass scan, web stops", pre + ", drop app:2"
	check(t, build, []story{
		{"a member's own pre task comes first", prepared + ", web stops", "Preparing Held Held", pre},
		{"and may fail", prepared + ", api fail scan", "Failed Failed Failed", pre},
		{"then the old pods end", prepared + ", api pass scan", "Preparing Held Held", pre},
		{"then it runs", stopped, "Preparing Held Held", mid},
		{"and lets every member on", stopped + ", pass drop", "Deploying Deploying Deploying", mid},
		{"a return waits for it", stopped + ", web 1", "Preparing Held Held", mid},
		{"but not after its failure", stopped + ", fail drop, web 1", "Failed Failed Deploying", mid},
	})
	rt.Equal(t, "an outage for a member's failed pre task", build().play(prepared+", api fail scan").web.Status().Outage,
		"")
	s := build().play(stopped + ", fail drop")
	rt.Contains(t, "the failure", s.web.Status().Message, "nothing is serving: app/shop failed")
	rt.Equal(t, "what a member that rolls knows", s.api.Status().Irreversible, "drop")
	rt.Equal(t, "its outage", s.api.Status().Outage, "")
	rt.Contains(t, "with no such member", newShop("mid: [drop]").play("api 2").Status().Message, "mid tasks need a member")
}

func TestAnAppFailsWithAMemberThatIsRolledBackAtOnce(t *testing.T) {
	s := newShop("pre: [migrate]", "post=smoke", "rollback=true").play("api 2, pass migrate, api live")
	s.api.Fail("smoke").RollBack(1)
	rt.Equal(t, "states", s.settle().states(), "Deploying Deploying Succeeded")
	failure := s.Typed(subject.ReleaseFailed)[0].Data
	rt.Equal(t, "the failure", append(failure.GetMembers(), failure.GetReason()),
		[]string{"deployment/api", "MemberFailed"})
}

func TestAnAppNamesTheMemberThatFailedLastAndAFixLeavesItFailed(t *testing.T) {
	build := func(steps string) *shop {
		return newShop("post: [seed]", "post=smoke").play("api 2 + web 2, api live, web live, api fail smoke" + steps)
	}
	both := build("")
	both.web.Wait(time.Second)
	rt.Contains(t, "two failures", both.play("web fail smoke").Status().Message, "/web failed")
	rt.Contains(t, "one is mended", both.play("web skip").Status().Message, "/api failed")
	rt.Equal(t, "retries after a fix", len(build(", api 3").Typed(subject.ReleaseRetried)), 0)
}
