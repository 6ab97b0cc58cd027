package decide

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

// A task whose turn has come may still wait: for a parameter, a lock, a window or other objects. It stays Pending and
// due meanwhile, so the watcher looks again in each reconcile, at the task as it is then defined.

// ReasonConditionFalse marks a task that was skipped by its own `when`.
const ReasonConditionFalse = "ConditionFalse"

func (d tracker) keepWaiting(t *v1alpha1.TaskStatus, w *pb.Wait) {
	next := &v1alpha1.TaskWait{Reason: w.GetReason(), Message: w.GetMessage(), Lock: w.GetLock(), Since: *d.stamp()}
	if t.Wait != nil && t.Wait.Reason == next.Reason && t.Wait.Lock == next.Lock {
		next.Since = t.Wait.Since
	}
	for _, other := range w.GetWorkloads() {
		next.Workloads = append(next.Workloads,
			v1alpha1.AwaitedWorkload{Kind: other.GetKind(), Name: other.GetName(), Until: other.GetUntil()})
	}
	t.Wait, t.NotBefore, t.Deadline = next, nil, microFromProto(w.GetDeadline())
	if t.Deadline == nil {
		t.Deadline = &metav1.MicroTime{Time: next.Since.Add(w.GetTimeout().AsDuration())}
	}
}

// dropLostWaits ends the wait of each task that has lost its turn, so that it holds up no queue.
func (d tracker) dropLostWaits() {
	for i := range d.Tasks {
		t := &d.Tasks[i]
		switch {
		case t.Wait == nil || isDue(d.ReleaseStatus, t, d.now):
		case t.Missing && hasTurn(d.ReleaseStatus, t):
			t.Wait, t.Deadline = nil, d.after(d.Limits.MissingTask.Duration)
		default:
			t.Wait, t.Deadline = nil, nil
		}
	}
}

func (d tracker) expireWait(a attempt) {
	w, waited := a.Wait, a.Deadline.Sub(a.Wait.Since.Time).Round(time.Second)
	d.open(a.TaskStatus)
	d.settle(a, &pb.Result{
		Outcome: event.TimedOut, Reason: w.Reason, Message: fmt.Sprintf("after %s, %s", waited, w.Message),
	}, finality(w.Reason == WaitParameter))
}

// reopenClosedWindows has a window wait again if it closed while its phase waited for something else.
// An approval that comes days later would otherwise let the pods out in a freeze.
func (d tracker) reopenClosedWindows() {
	for i := range d.Tasks {
		if t := &d.Tasks[i]; mayReopen(d.ReleaseStatus, t) && !d.now.Before(t.ValidUntil.Time) {
			reset(t)
			d.Phases = slices.DeleteFunc(d.Phases, func(p v1alpha1.PhaseStatus) bool {
				return p.Name == t.Phase && p.Outcome == event.Succeeded
			})
		}
	}
}

// mayReopen is false once old pods are being stopped, because only the new ones can end that outage.
func mayReopen(s *v1alpha1.ReleaseStatus, t *v1alpha1.TaskStatus) bool {
	isAhead := t.Phase.Holds() && s.PassedAt == nil && s.Outage == "" && s.AppGate.State != v1alpha1.AppStopping
	return t.ValidUntil != nil && t.State == v1alpha1.TaskSucceeded && waitedFor(t) && (isAhead || !closed(s, t.Phase))
}

// keepLock goes on following an attempt that is told to stop, or left to finish, if it has a lock.
// The next in the queue must not start beside it.
func (d tracker) keepLock(a attempt) {
	if a.Lock != "" {
		d.follow(a)
	}
}

// follow keeps an attempt that the release has gone on without, until its runner reports.
func (d tracker) follow(a attempt) {
	kept := v1alpha1.InheritedTask{
		TaskStatus: *a.DeepCopy(), Dismissed: true,
		Release: a.release.GetName(), ReleaseUID: types.UID(a.release.GetUid()), ReleaseNumber: a.release.GetNumber(),
	}
	kept.Mode, kept.CancelOnSuperseded = v1alpha1.NonBlocking, false
	if kept.State == v1alpha1.TaskQueued {
		kept.Withdrawn, kept.Deadline = true, d.after(withdrawWait)
	}
	d.dismissed = append(d.dismissed, kept)
}
