package decide_test

import (
	"testing"
	"time"

	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestATaskStartsWhenItsTurnHasCome(t *testing.T) {
	check(t, []row{
		{"side by side", upgrade("pre=migrate, scan"), "Held TaskQueued: migrate Queued, scan Queued"},
		{"after", upgrade("pre=seed, migrate"), "Held TaskQueued: seed Pending, migrate Queued"},
		{
			"after a pass", upgrade("pre=seed, migrate").Pass("migrate"),
			"Held TaskQueued: seed Queued, migrate Succeeded",
		},
		{
			"never after a failure", upgrade("pre=seed, migrate").Fail("migrate"),
			"Failed TaskFailed: seed Pending, migrate Failed",
		},
		{
			"a non-blocking task holds up one that follows it", upgrade("pre=seed, migrate:non-blocking"),
			"Held TaskQueued: seed Pending, migrate Queued",
		},
		{"policy first", upgrade("review", "pre=migrate"), "Held ApprovalNeeded: review Awaiting, migrate Pending"},
		{
			"policy before a non-blocking task", upgrade("review", "pre=migrate:non-blocking"),
			"Held ApprovalNeeded: review Awaiting, migrate Pending",
		},
		{
			"policy before the app", upgrade("review", "app=shop", "pre=migrate").Act("approve"),
			"Held App: review Succeeded, migrate Pending",
		},
		{"a retry waits", upgrade("pre=flaky").Fail("flaky"), "Held RetryDelay: flaky Pending"},
		{"a retry starts", upgrade("pre=flaky").Fail("flaky").Wait(10 * time.Second), "Held TaskQueued: flaky Queued"},
		{
			"retries run out", upgrade("pre=flaky").Fail("flaky").Wait(10 * time.Second).Fail("flaky"),
			"Failed TaskFailed: flaky Failed",
		},
	})
}

func TestNextWakeIsTheEarliestDeadline(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		after time.Duration
	}{
		"the queue":                 {upgrade("pre=migrate"), 3 * time.Minute},
		"the timeout and the grace": {upgrade("pre=migrate").Runs("migrate"), 6 * time.Minute},
		"a retry":                   {upgrade("pre=flaky, migrate").Fail("flaky"), 10 * time.Second},
		"a missing task":            {upgrade("pre=absent, migrate"), 2 * time.Minute},
		"the pods":                  {upgrade(), time.Hour},
	} {
		rt.Equal(t, name, decide.NextWake(c.History.Head()).Sub(rt.Start), c.after)
	}
	rt.Equal(t, "a settled release", decide.NextWake(upgrade().Live().History.Head()), time.Time{})
}
