package decide_test

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// row is a workload after some steps, and the summary that its latest release should have.
type row struct {
	name string
	*rt.Workload
	want string
}

func check(t *testing.T, rows []row) {
	t.Helper()
	for _, r := range rows {
		rt.Equal(t, r.name, r.Summary(), r.want)
	}
}

// upgrade returns a Deployment whose second release has begun.
func upgrade(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install().Deploy(2) }

func TestAReleaseGoesOnOnlyAsItsTasksAllow(t *testing.T) {
	const pre = "pre=migrate"
	check(t, []row{
		{"no task", upgrade(), "Deploying PodsNotReady"},
		{"no revision", rt.Deployment(pre).Begin(), "Held NoRevisionYet: migrate Pending"},
		{"requested", upgrade(pre), "Held TaskQueued: migrate Queued"},
		{"running", upgrade(pre).Runs("migrate"), "Held TaskRunning: migrate Running"},
		{"passed", upgrade(pre).Pass("migrate"), "Deploying PodsNotReady: migrate Succeeded"},
		{"failed", upgrade(pre).Fail("migrate"), "Failed TaskFailed: migrate Failed"},
		{"unknown is no pass", upgrade(pre).Ends("migrate", event.Unknown), "Failed TaskFailed: migrate Failed"},
		{"a runner cannot skip", upgrade(pre).Ends("migrate", event.Skipped), "Failed TaskFailed: migrate Failed"},
		{"live pods are no pass", upgrade(pre).Live(), "Held TaskQueued: migrate Queued"},
		{"advisory waits", upgrade("pre=migrate:advisory"), "Held TaskQueued: migrate Queued"},
		{
			"advisory only warns", upgrade("pre=migrate:advisory").Fail("migrate").Live(),
			"Succeeded SucceededWithWarnings: migrate Failed",
		},
		{"non-blocking", upgrade("pre=migrate:non-blocking").Live(), "Succeeded Succeeded: migrate Queued"},
		{
			"non-blocking warns late", upgrade("pre=migrate:non-blocking").Live().Fail("migrate"),
			"Succeeded SucceededWithWarnings: migrate Failed",
		},
		{"post waits for the pods", upgrade("post=smoke"), "Deploying PodsNotReady: smoke Pending"},
		{"post starts when live", upgrade("post=smoke").Live(), "Verifying TaskQueued: smoke Queued"},
		{"post passed", upgrade("post=smoke").Live().Pass("smoke"), "Succeeded Succeeded: smoke Succeeded"},
		{"on-failure is dropped by success", upgrade("on-failure=page").Live(), "Succeeded Succeeded"},
	})
}

func TestOnlyAPassAdmitsThePods(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		holding, mayWait bool
	}{
		"waiting for its revision alone": {rt.Deployment().Begin(), true, false},
		"waiting for a task":             {upgrade("pre=migrate"), true, true},
		"failed":                         {upgrade("pre=migrate").Fail("migrate"), true, true},
		"waiting for its app":            {upgrade("app=shop"), true, true},
		"passed":                         {upgrade(), false, false},
		"a rollback that has a task":     {upgrade("pre=always").Pass("always").Deploy(1), false, true},
	} {
		rt.Equal(t, name+": holding", decide.Holding(c.Status()), c.holding)
		rt.Equal(t, name+": may wait", decide.MayWaitToPass(c.Status()), c.mayWait)
	}
}
