package decide

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// Argo's reasons for the pauses at which tasks run.
const (
	canaryPause    = "CanaryPauseStep"
	blueGreenPause = "BlueGreenPause"
)

func (d *decision) observeRollout(now *pb.Rollout) {
	r := &d.Progress.Rollout
	tell := func(t subject.Type, message string) { d.emit(t, &pb.Event{Rollout: now, Message: message}) }

	if r.Aborted && !now.GetAborted() {
		r.Aborted = false
		tell(subject.RolloutRetried, "")
		if d.Order == v1alpha1.OrderRetry {
			d.Order = ""
		} else if d.State == v1alpha1.StateFailed && (d.Reason == ReasonAborted || d.FailedPhase.AtPause()) {
			d.resume(&pb.Event{Reason: "RolloutRetried"})
		}
	}
	if !r.Aborted && now.GetAborted() {
		r.Aborted = true
		tell(subject.RolloutAborted, "")
		if d.Order == v1alpha1.OrderAbort {
			d.Order = ""
		}
	}
	stepped := !ptr.Equal(r.Step, now.Step)
	if r.Pause != "" && (r.Pause != now.GetPause() || stepped) {
		r.Pause = ""
		tell(subject.RolloutResumed, "")
	}
	if stepped {
		d.endStep()
		r.Step, r.StepSince, d.Progress.Since = now.Step, d.stamp(), d.stamp()
		if r.Step != nil {
			tell(subject.RolloutStepped, fmt.Sprintf("step %d", now.GetStep()))
		}
	}
	if r.Weight != now.GetWeight() {
		r.Weight = now.GetWeight()
		tell(subject.RolloutWeighted, fmt.Sprintf("weight %d%%", r.Weight))
	}
	if r.Pause != now.GetPause() {
		r.Pause = now.GetPause()
		tell(subject.RolloutPaused, r.Pause)
	}
	if r.Analysis != now.GetAnalysis() {
		r.Analysis = now.GetAnalysis()
		tell(subject.RolloutAnalysed, "analysis: "+orNone(r.Analysis))
	}
	if r.Experiment != now.GetExperiment() {
		r.Experiment = now.GetExperiment()
		tell(subject.RolloutExperimented, "experiment: "+orNone(r.Experiment))
	}
	if !r.Promoted && now.GetPromoted() {
		r.Promoted = true
		tell(subject.RolloutPromoted, "")
	}
}

// endStep closes the canary step that the Rollout was at.
func (d *decision) endStep() {
	r := &d.Progress.Rollout
	if r.Step == nil || r.StepSince == nil {
		return
	}
	d.emit(subject.RolloutStepFinished, &pb.Event{
		Rollout: &pb.Rollout{Step: r.Step, Weight: r.Weight}, Duration: d.since(r.StepSince),
		Message: fmt.Sprintf("step %d", *r.Step),
	})
	r.StepSince = nil
}

// listedPause returns the phase of the pause that the Rollout is at, if the workload hands that pause to Bookend.
func listedPause(s *v1alpha1.ReleaseStatus) (v1alpha1.Phase, bool) {
	var name v1alpha1.Phase
	switch r := s.Progress.Rollout; {
	case r.Aborted:
	case r.Pause == canaryPause && r.Step != nil:
		name = v1alpha1.PausePhase(*r.Step)
	case r.Pause == blueGreenPause:
		name = v1alpha1.PhasePrePromotion
	}
	return name, slices.Contains(s.Pauses, name)
}

// runPauses reports whether every pause that was reached has passed. Its tasks count even if a person promoted past it.
func (d *decision) runPauses() bool {
	var reached []v1alpha1.Phase
	for _, p := range d.Phases {
		if p.Name.AtPause() {
			reached = append(reached, p.Name)
		}
	}
	if name, listed := listedPause(d.ReleaseStatus); listed && !slices.Contains(reached, name) {
		reached = append(reached, name)
	}
	passed := true
	for _, name := range reached {
		passed = d.State == v1alpha1.StateDeploying && d.runPhase(name) && passed
	}
	return passed
}

// Promotable returns the pause that the Rollout may now be moved past.
func Promotable(s *v1alpha1.ReleaseStatus) (v1alpha1.Phase, bool) {
	name, listed := listedPause(s)
	p := phase(s, name)
	return name, listed && s.State == v1alpha1.StateDeploying && s.Ended == "" && p != nil && p.Outcome == event.Succeeded
}
