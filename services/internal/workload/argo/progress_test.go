package argo_test

import (
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func canary(status string) workload.Workload {
	return rt.Canary().Edit("{metadata: {generation: 2}, status: {" + status + "}}").Around.Workload
}

func TestARolloutsStatusCountsOnlyForItsOwnRevision(t *testing.T) {
	const (
		seen     = `observedGeneration: "2", `
		atStep   = "currentStepIndex: 3, pauseConditions: [{reason: CanaryPauseStep}], "
		complete = "currentPodHash: new, updatedReplicas: 1, availableReplicas: 1, phase: Healthy, "
	)
	step := &pb.Rollout{Step: new(int32(3)), Weight: 50, Pause: "CanaryPauseStep"}
	for name, c := range map[string]struct {
		status string
		live   bool
		want   *pb.Rollout
	}{
		"at a step":             {seen + atStep + "currentPodHash: new", false, step},
		"an earlier revision's": {seen + atStep + "currentPodHash: old", false, nil},
		"an earlier generation": {complete + `stableRS: new, observedGeneration: "1"`, false, nil},
		"not promoted":          {seen + complete + "stableRS: old", false, &pb.Rollout{}},
		"promoted":              {seen + complete + "stableRS: new", true, &pb.Rollout{Promoted: true}},
		"stable with no pod":    {seen + "currentPodHash: new, stableRS: new", false, &pb.Rollout{}},
	} {
		o := canary(c.status).Progress("new")
		rt.Equal(t, name, o.GetRollout(), c.want)
		rt.Equal(t, name+": live", o.GetLive(), c.live)
	}
}

func TestArgosWordOnTheHashIsTakenOnlyIfItIsOfThisTemplate(t *testing.T) {
	// With a lower number, the cache lacks the latest revision.
	for number, want := range map[int64]string{3: "h", 2: ""} {
		w := canary(`observedGeneration: "2", currentPodHash: h`)
		w.Object().SetAnnotations(map[string]string{"rollout.argoproj.io/revision": "3"})
		rt.Equal(t, "the hash", w.(workload.Progressive).ReportedHash(workload.Revisions{{Hash: "h", Number: number}}), want)
	}
}

func TestOnlyAnAnalysisThatTheRolloutWaitsForIsAPause(t *testing.T) {
	for run, want := range map[string]bool{
		"currentStepAnalysisRunStatus": true, "currentBackgroundAnalysisRunStatus": false,
	} {
		w := canary(`observedGeneration: "2", currentPodHash: h, canary: {` + run + `: {name: check, status: Running}}`)
		rt.Equal(t, run, w.Progress("h").GetPaused(), want)
	}
}
