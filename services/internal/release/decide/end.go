package decide

import (
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// The reasons for which a release stops being its workload's current one.
const (
	EndSuperseded = "Superseded"
	EndDeleted    = "Deleted"
	EndUnmanaged  = "Unmanaged"
)

// withdrawWait is how soon the watcher looks for a claim on a withdrawn attempt.
// A runner looks for the withdrawal after it claims, so an attempt with no claim by then never runs.
const withdrawWait = time.Second

func (d machine) end(e *pb.End) {
	// A release that was superseded may still be the last, and then hears of its workload's end too.
	first, workloadEnds := d.Ended == "", d.Ended == EndSuperseded && e.GetReason() != EndSuperseded
	if !first && !workloadEnds {
		return
	}
	d.Ended, d.Order = e.GetReason(), ""
	if first {
		d.supersede(e)
	}
	switch e.GetReason() {
	case EndDeleted:
		d.DeletedAt = d.stamp()
		d.emit(subject.WorkloadDeleted, &pb.Event{})
	case EndUnmanaged:
		d.emit(subject.WorkloadUnmanaged, &pb.Event{Message: e.GetMessage()})
	}
}

func (d machine) supersede(e *pb.End) {
	cancelled := &pb.Result{Outcome: event.Cancelled, Reason: e.GetReason(), Message: e.GetMessage()}
	for _, a := range d.attempts() {
		switch {
		case a.State == v1alpha1.TaskPending:
			a.State, a.Deadline, a.NotBefore = v1alpha1.TaskCancelled, nil, nil
		case a.State == v1alpha1.TaskAwaiting, a.State.Active() && a.CancelOnSuperseded:
			d.dismiss(a, cancelled)
		case withdrawable(a):
			a.Withdrawn, a.Deadline = true, d.after(withdrawWait)
			d.cancel(a, true)
		}
	}
	d.cancelOpenPhases()
	d.endStep()
	switch d.State {
	case v1alpha1.StateSucceeded:
	case v1alpha1.StateFailed:
		// It stays Failed: that is what people look for afterwards.
		d.emit(subject.ReleaseSuperseded, &pb.Event{Reason: e.GetReason(), Message: e.GetMessage()})
	default:
		message := e.GetMessage()
		if d.State == v1alpha1.StateDeploying && d.Progress.Trouble != "" {
			message += ", while its pods were not ready: " + d.Progress.Trouble
		}
		d.conclude(v1alpha1.StateSuperseded, e.GetReason(), message)
		d.emit(subject.ReleaseSuperseded, d.conclusion())
	}
}

// abandon stops every attempt of a deleted workload, whatever its task says of being superseded.
func (d tracker) abandon() {
	for _, a := range d.attempts() {
		if a.State.Active() && !a.dismissed && d.Ended == EndDeleted {
			d.cancel(a, false)
			d.keepLock(a)
			d.settle(a, &pb.Result{Outcome: event.Cancelled, Reason: EndDeleted, Message: "its workload was deleted"}, final)
		}
	}
}

// withdrawable reports whether the next release would wait for this attempt, although it may not have started.
// An on-failure task is still wanted.
func withdrawable(a attempt) bool {
	return a.State == v1alpha1.TaskQueued && !a.Withdrawn && waitedFor(a.TaskStatus) && a.Phase != v1alpha1.PhaseOnFailure
}

// Idle reports whether no attempt is out.
func Idle(rel *v1alpha1.Release) bool {
	return !slices.ContainsFunc(attempts(rel, &rel.Status), func(a attempt) bool { return a.State.Active() })
}

// End returns the fact that a release is no longer its workload's current one.
func End(reason, message string) *pb.Fact {
	return &pb.Fact{Kind: &pb.Fact_End{End: &pb.End{Reason: reason, Message: message}}}
}
