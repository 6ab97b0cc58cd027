package decide

import (
	"slices"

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
	ReasonCrashing        = "Crashing"
	ReasonNoRevision      = "NoRevision"
	ReasonAppFailed       = "AppFailed"
	ReasonMemberFailed    = "MemberFailed"
	ReasonReferentFailed  = "ReferentFailed"
)

// reasonSharedFailure marks an attached on-failure task that runs for another release instead.
const reasonSharedFailure = "SharedFailure"

func (d machine) fail(reason, message string) {
	d.cancelOpenPhases()
	d.conclude(v1alpha1.StateFailed, reason, d.withSkips(withOutage(d.ReleaseStatus, message)))
	if d.FailingSince == nil {
		d.FailingSince = d.stamp()
	}
	e := d.conclusion()
	e.Phase, e.Again = string(d.FailedPhase), d.FailedAfterPass || d.PassedAt == nil && d.Retries > 0
	d.FailedAfterPass = d.PassedAt != nil
	d.emit(subject.ReleaseFailed, e)

	// Each failure gets its own round of on-failure tasks.
	for _, t := range d.tasksOf(v1alpha1.PhaseOnFailure) {
		if t.State == v1alpha1.TaskSucceeded || t.State == v1alpha1.TaskFailed || t.Reason == reasonSharedFailure {
			reset(t)
		}
	}
	canAbort := !d.Progress.Rollout.Promoted && !d.Progress.Rollout.Aborted
	if reason == ReasonTaskFailed && d.FailedPhase.AtPause() && canAbort && d.mayGoBack("aborted") {
		d.Order = v1alpha1.OrderAbort
	}
}

// failedWithAnother reports whether the release failed only because another one did.
func failedWithAnother(s *v1alpha1.ReleaseStatus) bool {
	withApp := s.Reason == ReasonAppFailed && s.AppGate.State == v1alpha1.AppFailed
	return withApp || s.Reason == ReasonMemberFailed || s.Reason == ReasonReferentFailed
}

// waiveSharedFailure has an attached on-failure task run once: for what failed, and not for what failed with it.
func (d machine) waiveSharedFailure() {
	for _, t := range d.tasksOf(v1alpha1.PhaseOnFailure) {
		if t.Attached && t.State == v1alpha1.TaskPending && failedWithAnother(d.ReleaseStatus) {
			d.waive(t, reasonSharedFailure, "it runs for the release that failed first")
		}
	}
}

// retry takes a failed release back to where it stopped, and has the blocking tasks that failed run again.
func (d machine) retry(cause *pb.Event) {
	for i := range d.Tasks {
		if t := &d.Tasks[i]; failsRelease(t) {
			t.Reruns = 0
			reset(t)
		}
	}
	d.resume(cause)
}

// recover has a release go on by itself, because what failed it is over. Only a person has a failed task run again.
func (d machine) recover(message string) {
	d.resume(&pb.Event{Reason: "Recovered", Message: message})
}

func (d machine) resume(cause *pb.Event) {
	d.cancelOpenPhases()
	for i := range d.Tasks {
		if d.Tasks[i].State == v1alpha1.TaskPending {
			d.Tasks[i].Deadline, d.Tasks[i].Wait = nil, nil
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
	d.Reason, d.Message, d.FailedPhase, d.FinishedAt, d.Order, d.Reverted = "", "", "", nil, "", false
	d.Progress.Since = d.stamp()
	if d.AppGate.State == v1alpha1.AppFailed {
		// The app has to say so again.
		d.AppGate = v1alpha1.AppGate{}
	}
	if d.Progress.Rollout.Aborted {
		d.Order = v1alpha1.OrderRetry
	}
	d.Retries++
	d.emit(subject.ReleaseRetried, cause)
}
