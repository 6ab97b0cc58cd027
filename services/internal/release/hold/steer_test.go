package hold_test

import (
	"fmt"
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestNextMoveSteersOnlyTheReleasesOwnRevision(t *testing.T) {
	const atPause = "pauseConditions: [{reason: CanaryPauseStep}], currentStepIndex: "
	paused := func() *rt.Workload { return rt.Canary("pause.1=smoke").Install().Deploy(2).PauseAt(1) }
	retried := paused().Fail("smoke").See(&pb.Observation{Rollout: &pb.Rollout{Aborted: true}}).Act("retry")
	mended := func() *rt.Workload { return rt.Canary("pre=migrate").Deploy(1).Fail("migrate").Deploy(2) }
	for name, c := range map[string]struct {
		*rt.Workload
		current, status string
		want            workload.Move
	}{
		"running":                      {paused(), "h2", atPause + "1", workload.Stay},
		"passed":                       {paused().Pass("smoke"), "h2", atPause + "1", workload.Promote},
		"passed, at a later pause":     {paused().Pass("smoke"), "h2", atPause + "3", workload.Stay},
		"passed, at another revision":  {paused().Pass("smoke"), "h3", atPause + "1", workload.Stay},
		"failed":                       {paused().Fail("smoke"), "h2", "", workload.Abort},
		"failed, at another revision":  {paused().Fail("smoke"), "h3", "", workload.Stay},
		"failed and aborted":           {paused().Fail("smoke"), "h2", "abort: true", workload.Stay},
		"retried":                      {retried, "h2", "abort: true", workload.Retry},
		"a stable revision never ran":  {mended().Pass("migrate"), "h2", "", workload.PromoteInFull},
		"the same, but still held too": {mended(), "h2", "", workload.Stay},
	} {
		c.Edit(fmt.Sprintf(`{status: {observedGeneration: "0", stableRS: h1, currentPodHash: %s, %s}}`, c.current, c.status))
		rt.Equal(t, name, hold.NextMove(c.View()), c.want)
	}
}
