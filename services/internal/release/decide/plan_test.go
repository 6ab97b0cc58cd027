package decide_test

import (
	"testing"
)

func TestANewPlanChangesOnlyWhatHasNotRun(t *testing.T) {
	const invalid = "rollback=please"
	check(t, []row{
		{"added", upgrade("pre=migrate").Set("pre=migrate, scan"), "Held TaskQueued: migrate Queued, scan Queued"},
		{"added after the pass", upgrade().Set("pre=migrate"), "Deploying PodsNotReady"},
		{"post added in time", upgrade().Set("post=smoke").Live(), "Verifying TaskQueued: smoke Queued"},
		{"post added too late", upgrade().Live().Set("post=smoke"), "Succeeded Succeeded"},
		{"removed before its turn", upgrade("pre=absent").Set("pre="), "Deploying PodsNotReady"},
		{"removed while it is out", upgrade("pre=migrate").Set("pre="), "Held TaskQueued: migrate Queued"},
		{
			"removed after it failed", upgrade("pre=migrate").Fail("migrate").Set("pre=").Act("retry"),
			"Deploying PodsNotReady: migrate Skipped",
		},
		{
			"listed again", upgrade("pre=migrate").Fail("migrate").Set("pre=").Set("pre=migrate").Act("retry"),
			"Held TaskQueued: migrate Queued",
		},
		{"invalid at the start", upgrade(invalid), "Failed InvalidSettings"},
		{"valid again", upgrade(invalid, "pre=migrate").Set("rollback="), "Held TaskQueued: migrate Queued"},
		{
			"invalid after the pass", upgrade("post=smoke").Set("post=smoke:maybe").Live(),
			"Failed InvalidSettings: smoke Pending",
		},
		{
			"post runs when valid again", upgrade("post=smoke").Set("post=smoke:maybe").Live().Set("post=smoke"),
			"Verifying TaskQueued: smoke Queued",
		},
	})
}
