package decide_test

import (
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestASuccessorWaitsForTheAttemptsThatAreOut(t *testing.T) {
	running := func() *rt.Workload { return upgrade("pre=migrate").Runs("migrate").Deploy(3) }
	check(t, []row{
		{"running", running(), "Held EarlierTask: migrate Pending"},
		{"its pass is not the successor's", running().Pass("migrate"), "Held TaskQueued: migrate Queued"},
		{"nor is its failure", running().Fail("migrate"), "Held TaskQueued: migrate Queued"},
		{"past a second successor", running().Deploy(4), "Held EarlierTask: migrate Pending"},
		{"queued", upgrade("pre=migrate").Deploy(3), "Held EarlierTask: migrate Pending"},
		{"withdrawn", upgrade("pre=migrate").Deploy(3).Wait(time.Second), "Held TaskQueued: migrate Queued"},
		{"cancelled", upgrade("pre=scan").Runs("scan").Deploy(3), "Held TaskQueued: scan Queued"},
		{"an approval", upgrade("pre=ask").Deploy(3), "Held ApprovalNeeded: ask Awaiting"},
	})
}

func TestAnEndedReleaseKeepsAResultThatItHad(t *testing.T) {
	check(t, []row{
		{"held", upgrade("pre=ask, seed").End(decide.EndDeleted), "Superseded Deleted: ask Cancelled, seed Queued"},
		{"failed", upgrade("pre=migrate").Fail("migrate").End(decide.EndDeleted), "Failed TaskFailed: migrate Failed"},
		{"succeeded", upgrade().Live().End(decide.EndSuperseded), "Succeeded Succeeded"},
		{
			"a late pass admits nothing", upgrade("pre=migrate").End(decide.EndSuperseded).Pass("migrate"),
			"Superseded Superseded: migrate Succeeded",
		},
	})
	w := upgrade().End(decide.EndSuperseded).End(decide.EndDeleted).End(decide.EndDeleted)
	rt.Equal(t, "events of the workload's end", len(w.Typed(subject.WorkloadDeleted)), 1)
}
