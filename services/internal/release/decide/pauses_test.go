package decide_test

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func canary(settings ...string) *rt.Workload { return rt.Canary(settings...).Install().Deploy(2) }

func aborted() *pb.Observation { return &pb.Observation{Rollout: &pb.Rollout{Aborted: true}} }

func TestThePausesOfARollout(t *testing.T) {
	paused := func() *rt.Workload { return canary("pause.1=smoke").PauseAt(1) }
	resumed := &pb.Observation{Rollout: &pb.Rollout{}}
	check(t, []row{
		{"before the pause", canary("pause.1=smoke"), "Deploying PodsNotReady: smoke Pending"},
		{"at the pause", paused(), "Deploying TaskQueued: smoke Queued"},
		{"at another pause", canary("pause.1=smoke").PauseAt(3), "Deploying Paused: smoke Pending"},
		{"never reached", canary("pause.1=smoke").Promoted(), "Succeeded Succeeded: smoke Skipped"},
		{"promoted past a task", paused().Promoted(), "Deploying TaskQueued: smoke Queued"},
		{
			"promoted past an approval", canary("pause.1=ask").PauseAt(1).Promoted(),
			"Succeeded SucceededWithWarnings: ask Skipped",
		},
		{
			"retried after a promotion", paused().Promoted().Fail("smoke").Act("retry"),
			"Deploying TaskQueued: smoke Queued",
		},
		{"aborted by hand", canary().See(aborted()), "Failed Aborted"},
		{"aborted while held", canary("pre=migrate").See(aborted()).Pass("migrate"), "Failed Aborted: migrate Succeeded"},
		{"retried with Argo", canary().See(aborted()).See(resumed), "Deploying PodsNotReady"},
		{
			"retried with Bookend", paused().Fail("smoke").See(aborted()).Act("retry").See(resumed).PauseAt(1),
			"Deploying TaskQueued: smoke Queued",
		},
	})
}

func TestARolloutIsPromotedOrAbortedByItsPausesTasks(t *testing.T) {
	paused := func() *rt.Workload { return canary("pause.1=smoke").PauseAt(1) }
	for name, c := range map[string]struct {
		*rt.Workload
		promotable bool
		order      v1alpha1.Order
	}{
		"running":                {paused(), false, ""},
		"passed":                 {paused().Pass("smoke"), true, ""},
		"passed, at a later one": {paused().Pass("smoke").PauseAt(3), false, ""},
		"passed, but superseded": {paused().Pass("smoke").End(decide.EndSuperseded), false, ""},
		"failed":                 {paused().Fail("smoke"), false, v1alpha1.OrderAbort},
		"failed and aborted":     {paused().Fail("smoke").See(aborted()), false, ""},
		"failed and promoted":    {paused().Fail("smoke").Promoted(), false, ""},
		"retried":                {paused().Fail("smoke").See(aborted()).Act("retry"), false, v1alpha1.OrderRetry},
	} {
		_, promotable := decide.Promotable(c.Status())
		rt.Equal(t, name+": promotable", promotable, c.promotable)
		rt.Equal(t, name+": order", c.Status().Order, c.order)
	}
}
