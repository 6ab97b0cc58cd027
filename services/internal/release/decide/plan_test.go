package decide_test

import (
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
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

func TestATaskThatChangesAfterItStartedIsCalledStale(t *testing.T) {
	redefine := func(w *rt.Workload, generation int64) *rt.Workload {
		p := w.Plan().Plan
		p.Tasks[0].Generation = generation
		return w.Offer(&pb.Fact{Kind: &pb.Fact_Plan{Plan: p}})
	}
	w := redefine(redefine(upgrade("post=smoke"), 1), 2)
	rt.Equal(t, "before it started", w.Status().Warnings, nil)
	rt.Equal(t, "after it started", redefine(redefine(w.Live(), 3), 4).Status().Warnings,
		[]string{"post task smoke ran a stale definition: it was changed after attempt 1 started"})
	w = redefine(redefine(upgrade("post=smoke"), 1).Live().Fail("smoke"), 2)
	rt.Equal(t, "after it failed", len(w.Status().Warnings), 1)
	rt.Equal(t, "after a retry", len(w.Act("retry").Status().Warnings), 0)
}
