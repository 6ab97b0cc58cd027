package decide

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// The reasons for which a release fails.
const (
	ReasonTaskFailed      = "TaskFailed"
	ReasonInvalidSettings = "InvalidSettings"
	ReasonAborted         = "Aborted"
	ReasonNotLive         = "NotLive"
	ReasonNoRevision      = "NoRevision"
	ReasonAppFailed       = "AppFailed"
	ReasonMemberFailed    = "MemberFailed"
)

// advance takes the release as far as what is known allows.
func (d *decision) advance() {
	d.Inherited = slices.DeleteFunc(d.Inherited, func(t v1alpha1.InheritedTask) bool { return !t.State.Active() })
	if d.Ended != "" {
		return
	}
	for was := v1alpha1.State(""); was != d.State; {
		was = d.State
		switch d.State {
		case v1alpha1.StateHeld, v1alpha1.StatePreparing:
			d.prepare()
		case v1alpha1.StateDeploying:
			d.deploy()
		case v1alpha1.StateVerifying:
			if d.runPhase(v1alpha1.PhasePost) && (!isApp(d.ReleaseStatus) || d.runPhase(v1alpha1.PhasePromotion)) {
				d.succeed()
			}
		case v1alpha1.StateFailed:
			if d.runPhase(v1alpha1.PhaseOnFailure) {
				d.revert()
			}
		case v1alpha1.StateSucceeded, v1alpha1.StateSuperseded:
		}
	}
	for i := range d.Tasks {
		if t := &d.Tasks[i]; t.Missing && t.Deadline == nil && hasTurn(d.ReleaseStatus, t) {
			t.Deadline = d.after(d.Limits.MissingTask.Duration)
		}
	}
}

func (d *decision) prepare() {
	switch {
	case d.Problem != "":
		d.fail(ReasonInvalidSettings, d.Problem)
	case awaitsApp(d.ReleaseStatus) && d.AppGate.State == v1alpha1.AppFailed:
		d.fail(ReasonAppFailed, d.AppGate.Message)
	case awaitsApp(d.ReleaseStatus) || awaitsRevision(d.ReleaseStatus) || awaitedInheritance(d.ReleaseStatus) != nil:
	case d.runPhase(v1alpha1.PhasePre):
		d.pass()
	}
}

func awaitsRevision(s *v1alpha1.ReleaseStatus) bool { return s.PodHash == "" && !isApp(s) }

func awaitedInheritance(s *v1alpha1.ReleaseStatus) *v1alpha1.InheritedTask {
	for i := range s.Inherited {
		if t := &s.Inherited[i]; t.State.Active() && waitedFor(&t.TaskStatus) {
			return t
		}
	}
	return nil
}

func (d *decision) pass() {
	d.State, d.Admitted, d.PassedAt = v1alpha1.StateDeploying, true, d.stamp()
	d.Progress.Since, d.Progress.Waiting = d.stamp(), ""
	d.emit(subject.ReleasePassed, &pb.Event{Duration: d.since(d.StartedAt)})
}

func (d *decision) deploy() {
	if d.Progress.Rollout.Aborted && d.Order != v1alpha1.OrderRetry {
		d.fail(ReasonAborted, "the Rollout was aborted")
		return
	}
	if !d.runPauses() || !d.live {
		return
	}
	d.State, d.LiveAt = v1alpha1.StateVerifying, d.stamp()
	for i := range d.Tasks {
		if t := &d.Tasks[i]; t.State == v1alpha1.TaskPending && t.Phase.AtPause() && phase(d.ReleaseStatus, t.Phase) == nil {
			d.waive(t, "NotReached", "the Rollout did not stop at this pause")
		}
	}
	d.endStep()
	d.emit(subject.ReleaseLive, &pb.Event{Duration: d.since(d.PassedAt)})
}

func (d *decision) succeed() {
	d.Tasks = slices.DeleteFunc(d.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhaseOnFailure && t.State == v1alpha1.TaskPending
	})
	d.conclude(v1alpha1.StateSucceeded, "Succeeded", "")
	d.summarizeSuccess()
	e := d.conclusion()
	if d.FailingSince != nil {
		e.RestoredAfter, d.FailingSince = d.since(d.FailingSince), nil
	}
	d.emit(subject.ReleaseSucceeded, e)
}

func (d *decision) summarizeSuccess() {
	d.Reason, d.Message = "Succeeded", "live"
	if len(d.Warnings) > 0 {
		d.Reason, d.Message = "SucceededWithWarnings", "live, but "+d.Warnings[len(d.Warnings)-1]
	}
	if d.ObserveOnly {
		d.Message += " (" + observeOnlyNote + ")"
	}
}

func (d *decision) fail(reason, message string) {
	d.cancelOpenPhases()
	d.conclude(v1alpha1.StateFailed, reason, message)
	if d.FailingSince == nil {
		d.FailingSince = d.stamp()
	}
	e := d.conclusion()
	e.Phase = string(d.FailedPhase)
	d.emit(subject.ReleaseFailed, e)

	// Each failure gets its own round of on-failure tasks.
	for _, t := range d.tasksOf(v1alpha1.PhaseOnFailure) {
		if t.State == v1alpha1.TaskSucceeded || t.State == v1alpha1.TaskFailed {
			reset(t)
		}
	}
	if d.FailedPhase.AtPause() && !d.Progress.Rollout.Promoted && !d.Progress.Rollout.Aborted {
		d.Order = v1alpha1.OrderAbort
	}
}

func (d *decision) conclude(state v1alpha1.State, reason, message string) {
	d.State, d.Reason, d.Message, d.Deadline, d.FinishedAt = state, reason, message, nil, d.stamp()
}

func (d *decision) conclusion() *pb.Event {
	return &pb.Event{Reason: d.Reason, Message: d.Message, Duration: d.since(d.StartedAt), Warnings: slices.Clone(d.Warnings)}
}

// revert never answers a rollback with another, so it cannot loop, even against a tool that re-applies the template.
func (d *decision) revert() {
	if !d.Rollback || d.Order != "" || d.FailedPhase != v1alpha1.PhasePost ||
		d.GoodPodHash == "" || d.GoodPodHash == d.PodHash || slices.Contains(d.Causes, v1alpha1.CauseRollback) {
		return
	}
	d.Order = v1alpha1.OrderRevert
	d.emit(subject.ReleaseReverting, &pb.Event{Message: "returning to revision " + d.GoodPodHash})
}

// resume takes a failed release back to where it stopped. Only blocking tasks that failed run again.
func (d *decision) resume(cause *pb.Event) {
	d.cancelOpenPhases()
	for i := range d.Tasks {
		if failsRelease(&d.Tasks[i]) {
			reset(&d.Tasks[i])
		}
		if d.Tasks[i].State == v1alpha1.TaskPending {
			d.Tasks[i].Deadline = nil
		}
	}
	d.Phases = slices.DeleteFunc(d.Phases, func(p v1alpha1.PhaseStatus) bool {
		return p.Outcome != event.Succeeded || p.Name == v1alpha1.PhaseOnFailure
	})
	switch {
	case d.PassedAt == nil:
		d.State = d.stateBeforePass()
	case d.LiveAt == nil:
		d.State = v1alpha1.StateDeploying
	default:
		d.State = v1alpha1.StateVerifying
	}
	d.Reason, d.Message, d.FailedPhase, d.FinishedAt, d.Order = "", "", "", nil, ""
	d.Progress.Since = d.stamp()
	if d.Progress.Rollout.Aborted {
		d.Order = v1alpha1.OrderRetry
	}
	d.Retries++
	d.emit(subject.ReleaseRetried, cause)
}

func (d *decision) stamp() *metav1.MicroTime { return d.after(0) }
