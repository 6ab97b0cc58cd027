package app_test

import (
	"strings"
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestPolicyComesBeforeAnyTaskOfTheApp(t *testing.T) {
	const both = "api 2, web 2, api approve"
	check(t, func() *shop { return newShop("pre: [migrate]", "review") }, []story{
		{"one approval is open", both, "Preparing Held Held", ""},
		{"both are approved", both + ", web approve", "Preparing Held Held", "migrate app:2"},
		{"one is rejected", both + ", web reject", "Failed Failed Failed", ""},
		{"and asked again", both + ", web reject, web retry", "Preparing Held Held", ""},
		{"a skip on the app", both + ", web reject, skip, web retry, web approve", "Preparing Held Held", "migrate app:2"},
		{"a plain skip", both + ", web skip", "Preparing Held Held", ""},
		{"an enforced skip", both + ", web skip review --enforced", "Preparing Held Held", "migrate app:2"},
		{"a late member", "api 2, api approve, web 2, pass migrate", "Preparing Held Held", "migrate app:2"},
	})
}

func TestAnAppIsLiveWhenEveryMemberHasSucceeded(t *testing.T) {
	const up = "api 2, web 2, api live, web live, api pass smoke"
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
		s := newShop("pre: [migrate], post: [smoke]", "alert", "pre=scan").play("api 2, web 2, " + steps)
		var alerts []int
		for _, l := range []rt.Timeline{s.Timeline, s.api.Timeline, s.web.Timeline} {
			alerts = append(alerts, strings.Count(strings.Join(l.Requested(), " "), "alert"))
		}
		rt.Equal(t, steps, alerts, want)
	}
}
