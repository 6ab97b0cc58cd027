package decide

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

func (d observer) observeRollout(now *pb.Rollout) {
	r := &d.Progress.Rollout
	tell := func(t subject.Type, message string) { d.emit(t, &pb.Event{Rollout: now, Message: message}) }

	if r.Aborted && !now.GetAborted() {
		r.Aborted = false
		tell(subject.RolloutRetried, "")
		if d.Order == v1alpha1.OrderRetry {
			d.Order = ""
		} else if d.State == v1alpha1.StateFailed && (d.Reason == ReasonAborted || d.FailedPhase.AtPause()) {
			d.retry(&pb.Event{Reason: "RolloutRetried"})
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
		if d.Order == v1alpha1.OrderAbort {
			// There is nothing left to abort.
			d.Order = ""
		}
	}
}

// endStep closes the canary step that the Rollout was at.
func (d machine) endStep() {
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
