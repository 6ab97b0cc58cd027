package decide

import (
	"cmp"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

func (d *decision) after(wait time.Duration) *metav1.MicroTime {
	return &metav1.MicroTime{Time: d.now.Add(wait)}
}

func (d *decision) since(t *metav1.MicroTime) *durationpb.Duration {
	return durationpb.New(d.now.Sub(t.Time))
}

// resultDeadline leaves the runner time to report its own timeout, which knows more about the cause.
func (d *decision) resultDeadline(a attempt) *metav1.MicroTime {
	return d.after(a.Timeout.Duration + d.Limits.Grace.Duration)
}

// expire ends every wait whose deadline has passed.
func (d *decision) expire() {
	for _, a := range d.attempts() {
		if a.Deadline != nil && !d.now.Before(a.Deadline.Time) {
			d.expireAttempt(a)
		}
	}
	if deadline, limit := deployDeadline(d.ReleaseStatus); !deadline.IsZero() && !d.now.Before(deadline) {
		switch {
		case d.State == v1alpha1.StateDeploying:
			d.fail(ReasonNotLive, fmt.Sprintf("not live after %s of waiting for %s", limit, d.Progress.Waiting))
		case awaitsApp(d.ReleaseStatus):
			d.fail(ReasonAppFailed, fmt.Sprintf("after %s it was still %s", limit, appWait(d.ReleaseStatus)))
		default:
			d.fail(ReasonNoRevision, fmt.Sprintf("its controller made no revision of the template in %s", limit))
		}
	}
}

func (d *decision) expireAttempt(a attempt) {
	switch {
	case a.State == v1alpha1.TaskQueued && a.Withdrawn:
		d.settle(a, &pb.Result{Outcome: event.Cancelled, Reason: "Withdrawn", Message: "no runner had taken it"}, final)
	case a.State == v1alpha1.TaskQueued:
		d.cancel(a, false)
		d.settle(a, &pb.Result{
			Outcome: event.TimedOut, Reason: "NoRunner",
			Message: fmt.Sprintf("no runner of pool %s took it in %s", a.Pool, d.Limits.Queue.Duration),
		}, retryable)
	case a.State == v1alpha1.TaskRunning:
		d.cancel(a, false)
		d.settle(a, &pb.Result{
			Outcome: event.Unknown, Reason: "NoResult",
			Message: fmt.Sprintf("no result came within its timeout of %s", a.Timeout.Duration),
		}, retryable)
	case a.State == v1alpha1.TaskAwaiting:
		d.settle(a, &pb.Result{
			Outcome: event.TimedOut, Reason: "NotApproved", Message: fmt.Sprintf("nobody approved it in %s", a.Timeout.Duration),
		}, retryable)
	case a.Missing && hasTurn(d.ReleaseStatus, a.TaskStatus):
		d.open(a.TaskStatus)
		d.settle(a, &pb.Result{
			Outcome: event.Failed, Reason: "TaskMissing",
			Message: fmt.Sprintf("no %s turned up in %s", cmp.Or(a.Needs, "Task or ClusterTask named "+a.Name), d.Limits.MissingTask.Duration),
		}, final)
	}
}

// deployDeadline returns when the wait for the workload's controller or its app ends, and how long it is. It is zero with no such wait.
func deployDeadline(s *v1alpha1.ReleaseStatus) (time.Time, time.Duration) {
	preparing := s.State == v1alpha1.StateHeld || s.State == v1alpha1.StatePreparing
	forApp, forRevision := preparing && awaitsApp(s), preparing && awaitsRevision(s)
	forPods := s.State == v1alpha1.StateDeploying && !openPhase(s)
	if s.Ended != "" || !forApp && !forRevision && !forPods {
		return time.Time{}, 0
	}
	limit := s.Limits.Deploy.Duration
	switch {
	case forApp && s.AppGate.State == v1alpha1.AppMissing:
		limit = s.Limits.MissingTask.Duration
	case forApp || s.Progress.Paused:
		// An app's tasks have deadlines of their own.
		limit = s.Limits.Pause.Duration
	case s.Progress.StalledAfter != nil:
		// The controller's own clock ran during the hold, so its deadline is counted again from the pass.
		limit = min(limit, s.Progress.StalledAfter.Duration)
	}
	return s.Progress.Since.Add(limit), limit
}
