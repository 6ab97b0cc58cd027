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

func (d *draft) stamp() *metav1.MicroTime { return d.after(0) }

func (d *draft) after(wait time.Duration) *metav1.MicroTime {
	return &metav1.MicroTime{Time: d.now.Add(wait)}
}

func (d *draft) since(t *metav1.MicroTime) *durationpb.Duration {
	return durationpb.New(d.now.Sub(t.Time))
}

// resultDeadline leaves the runner time to report its own timeout, which knows more about the cause.
func (d tracker) resultDeadline(a attempt) *metav1.MicroTime {
	return d.after(a.Timeout.Duration + d.Limits.Grace.Duration)
}

// expire ends every wait whose deadline has passed.
func (d machine) expire() {
	if Unsettled(d.ReleaseStatus) && !d.now.Before(d.Apply.SettlesBy.Time) {
		d.settleApply()
	}
	for _, a := range d.attempts() {
		if a.Deadline != nil && !d.now.Before(a.Deadline.Time) {
			d.expireAttempt(a)
		}
	}
	switch w := outsideWaitOf(d.ReleaseStatus); {
	case w.reason == "" || d.now.Before(w.deadline):
	case w.reason == WaitOldPods:
		// The next observation says that the release is live.
		d.Progress.DrainingUntil, d.Progress.Since = nil, d.stamp()
	default:
		// Its controller may never have got as far as to ask for the pods.
		d.NeedsPod = d.NeedsPod || d.State == v1alpha1.StateDeploying && d.Progress.Replicas > 0
		d.fail(w.failure(d.ReleaseStatus))
	}
}

func (d tracker) expireAttempt(a attempt) {
	switch {
	case a.State == v1alpha1.TaskQueued && a.Withdrawn:
		d.settle(a, &pb.Result{Outcome: event.Cancelled, Reason: "Withdrawn", Message: "no runner had taken it"}, final)
	case a.State == v1alpha1.TaskQueued:
		d.cancel(a, false)
		d.settle(a, &pb.Result{
			Outcome: event.TimedOut, Reason: ReasonNoRunner,
			Message: d.withStreamTrouble(fmt.Sprintf("no runner of pool %s took it in %s", a.Pool, d.Limits.Queue.Duration)),
		}, retryable)
	case a.State == v1alpha1.TaskRunning:
		d.cancel(a, false)
		d.settle(a, &pb.Result{
			Outcome: event.Unknown, Reason: "NoResult",
			Message: d.withStreamTrouble(fmt.Sprintf("no result came within its timeout of %s", a.Timeout.Duration)),
		}, retryable)
	case a.State == v1alpha1.TaskAwaiting:
		d.settle(a, &pb.Result{Outcome: event.TimedOut, Reason: "NotApproved", Message: notApproved(a)}, retryable)
	case a.Wait != nil:
		d.expireWait(a)
	case a.Missing && hasTurn(d.ReleaseStatus, a.TaskStatus):
		d.open(a.TaskStatus)
		d.settle(a, &pb.Result{
			Outcome: event.Failed, Reason: WaitTaskMissing,
			Message: fmt.Sprintf("no %s turned up in %s",
				cmp.Or(a.Needs, "Task or ClusterTask named "+a.Name), d.Limits.MissingTask.Duration),
		}, final)
	}
}

func (d tracker) withStreamTrouble(message string) string {
	if d.StreamTrouble == "" {
		return message
	}
	return message + ", while " + d.StreamTrouble
}
