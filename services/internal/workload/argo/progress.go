package argo

import (
	"fmt"
	"slices"
	"strings"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	"google.golang.org/protobuf/types/known/durationpb"
	"k8s.io/utils/ptr"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func (r *rollout) Progress(podHash string) *pb.Observation {
	o := &pb.Observation{Waiting: workload.WaitingForPods}
	// Argo calls a generation observed as it makes the ReplicaSet, while its steps are still those of the revision before.
	if !r.Observed() || podHash == "" || r.Status.CurrentPodHash != podHash {
		return o
	}
	s, want := &r.Status, r.Replicas()
	if r.Strategy().PausesFirst {
		// The step that it is at is the pin's.
		o.Rollout = &pb.Rollout{Aborted: s.Abort}
		return o
	}
	// Argo calls a first revision stable before any pod is ready.
	promoted := s.StableRS != "" && s.StableRS == s.CurrentPodHash && s.UpdatedReplicas == want &&
		s.AvailableReplicas >= want
	unpausing := s.ControllerPause && len(s.PauseConditions) == 0
	o.Live = promoted && !unpausing && r.ownPhase() == rollouts.RolloutPhaseHealthy
	o.Rollout = &pb.Rollout{
		Aborted: s.Abort, Promoted: promoted, Analysis: r.analysis(), Experiment: s.Canary.CurrentExperiment,
	}
	o.Rollout.Step, o.Rollout.Weight = r.step()

	switch {
	case len(s.PauseConditions) > 0:
		o.Rollout.Pause = string(s.PauseConditions[0].Reason)
		o.Paused, o.Waiting = true, "the Rollout to leave its pause ("+o.GetRollout().GetPause()+")"
	case r.Spec.Paused:
		o.Paused, o.Waiting = true, "the Rollout to be resumed"
	case o.GetRollout().GetExperiment() != "":
		o.Paused, o.Waiting = true, "experiment "+o.GetRollout().GetExperiment()
	case r.awaitsAnalysis():
		o.Paused, o.Waiting = true, "the Rollout's analysis"
	}
	o.AwaitsPerson = r.Spec.Paused || len(s.PauseConditions) > 0 &&
		!r.hasTimer(s.PauseConditions[0].Reason, o.GetRollout().Step)
	if c := r.condition(rollouts.RolloutProgressing); c != nil && c.Reason == workload.DeadlineExceeded {
		o.StalledAfter = durationpb.New(r.progressDeadline())
	}
	return o
}

// hasTimer reports whether a pause at this step, which may be nil, ends by itself.
func (r *rollout) hasTimer(why rollouts.PauseReason, step *int32) bool {
	if blueGreen := r.Spec.Strategy.BlueGreen; why == rollouts.PauseReasonBlueGreenPause && blueGreen != nil {
		return ptr.Deref(blueGreen.AutoPromotionEnabled, true)
	}
	if why != rollouts.PauseReasonCanaryPauseStep || step == nil {
		return false
	}
	pause := r.Spec.Strategy.Canary.Steps[*step].Pause
	return pause != nil && pause.Duration != nil
}

// step returns the canary step, if the Rollout is at one, and the weight that the steps so far ask for.
func (r *rollout) step() (*int32, int32) {
	canary, s := r.Spec.Strategy.Canary, &r.Status
	if canary == nil || s.CurrentStepIndex == nil || s.Abort {
		return nil, 0
	}
	index := *s.CurrentStepIndex
	if int(index) >= len(canary.Steps) {
		return nil, 100
	}
	if s.Canary.Weights != nil {
		return &index, s.Canary.Weights.Canary.Weight
	}
	var weight int32
	for _, step := range canary.Steps[:index+1] {
		weight = ptr.Deref(step.SetWeight, weight)
	}
	return &index, weight
}

func (r *rollout) analysis() string {
	s := &r.Status
	var runs []string
	for _, run := range []*rollouts.RolloutAnalysisRunStatus{
		s.Canary.CurrentStepAnalysisRunStatus, s.Canary.CurrentBackgroundAnalysisRunStatus,
		s.BlueGreen.PrePromotionAnalysisRunStatus, s.BlueGreen.PostPromotionAnalysisRunStatus,
	} {
		if run != nil {
			runs = append(runs, strings.TrimSpace(fmt.Sprintf("%s %s", run.Name, run.Status)))
		}
	}
	return strings.Join(runs, ", ")
}

// awaitsAnalysis leaves out a background analysis, which runs beside the steps and holds none of them up.
func (r *rollout) awaitsAnalysis() bool {
	s := &r.Status
	runs := []*rollouts.RolloutAnalysisRunStatus{
		s.Canary.CurrentStepAnalysisRunStatus,
		s.BlueGreen.PrePromotionAnalysisRunStatus, s.BlueGreen.PostPromotionAnalysisRunStatus,
	}
	return slices.ContainsFunc(runs, func(run *rollouts.RolloutAnalysisRunStatus) bool {
		return run != nil && run.Status == rollouts.AnalysisPhaseRunning
	})
}
