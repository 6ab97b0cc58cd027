package decide

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// The reasons for a wait.
const (
	WaitNoRevision   = "NoRevisionYet"
	WaitTaskQueued   = "TaskQueued"
	WaitTaskRunning  = "TaskRunning"
	WaitTaskBlocked  = "TaskBlocked"
	WaitTaskMissing  = "TaskMissing"
	WaitRetryDelay   = "RetryDelay"
	WaitEarlierTask  = "EarlierTask"
	WaitApp          = "App"
	WaitMemberPolicy = "MemberPolicy"
	WaitMembers      = "Members"
	WaitMemberAhead  = "MemberAhead"
	WaitNoMember     = "MemberMissing"
	WaitPods         = "PodsNotReady"
	WaitPaused       = "Paused"
	WaitOldPods      = "OldPodsEnding"
	WaitApproval     = "ApprovalNeeded"
	WaitParameter    = "ParameterMissing"
	WaitLock         = "LockHeld"
	WaitWindow       = "WindowClosed"
	WaitObject       = "ObjectNotReady"
	WaitApply        = "ApplyUnderWay"
	WaitNATS         = "NATSUnavailable"
)

type wait struct {
	// what follows the words "waiting for".
	reason, what string
	deadline     *metav1.MicroTime
}

// Awaited words what the release waits for now. It is empty if the next fact is at hand.
func Awaited(rel *v1alpha1.Release, now time.Time) string {
	return explainer{&draft{rel: rel, ReleaseStatus: &rel.Status, now: now}}.currentWait().what
}

// explainWait puts what the release waits for into its status, and publishes each change.
func (d explainer) explainWait() {
	if d.State.Finished() {
		return
	}
	w := d.currentWait()
	if w.reason == "" {
		// The next fact is at hand, so there is no wait to speak of.
		return
	}
	message := "waiting for " + w.what
	if d.ObserveOnly {
		message += " (" + observeOnlyNote + ")"
	}
	d.Deadline, message = w.deadline, d.withSkips(withOutage(d.ReleaseStatus, message))
	if w.reason != d.Reason || message != d.Message {
		d.Reason, d.Message = w.reason, message
		d.emitWait()
	}
}

func (d *draft) emitWait() {
	d.emit(subject.ReleaseWaiting, &pb.Event{
		Reason: d.Reason, Message: d.Message, Deadline: microToProto(d.Deadline),
		Enforced: UnmetPolicy(d.ReleaseStatus) != nil,
	})
}

func (d explainer) currentWait() wait {
	switch w := outsideWaitOf(d.ReleaseStatus); {
	case w.what != "":
		return wait{w.reason, w.what, &metav1.MicroTime{Time: w.deadline}}
	case w.reason != "":
		// It has just passed, and the observation that says what it waits for is at hand.
		return wait{}
	}
	if t := awaitedInheritance(d.ReleaseStatus); t != nil && d.PassedAt == nil {
		return wait{WaitEarlierTask, fmt.Sprintf("task %s of release #%d to end", t.Name, t.ReleaseNumber), t.Deadline}
	}
	isAtHand := func(t v1alpha1.TaskStatus) bool { return t.Wait == nil && isDue(d.ReleaseStatus, &t, d.now) }
	if slices.ContainsFunc(d.Tasks, isAtHand) {
		return wait{}
	}
	var best wait
	for i := range d.Tasks {
		t := &d.Tasks[i]
		if p := phase(d.ReleaseStatus, t.Phase); p == nil || p.Outcome != "" || !d.holdsUp(t) {
			continue
		}
		if w := d.taskWait(t); slices.Index(byUrgency, w.reason) > slices.Index(byUrgency, best.reason) {
			best = w
		}
	}
	if best.reason == "" {
		return d.applyWait()
	}
	return best
}

// holdsUp reports whether the release waits for the task, itself or through one that comes after it.
func (d explainer) holdsUp(t *v1alpha1.TaskStatus) bool {
	seen := map[string]bool{}
	var needed func(t *v1alpha1.TaskStatus) bool
	needed = func(t *v1alpha1.TaskStatus) bool {
		if t.State.Done() || seen[t.Name] {
			return false
		}
		seen[t.Name] = true
		return waitedFor(t) || slices.ContainsFunc(d.tasksOf(t.Phase), func(later *v1alpha1.TaskStatus) bool {
			return follows(later, t) && needed(later)
		})
	}
	return needed(t)
}

// byUrgency puts last the wait that a person most needs to hear of.
var byUrgency = []string{
	"", WaitApply, WaitMembers, WaitOldPods, WaitTaskRunning, WaitRetryDelay, WaitTaskQueued, WaitEarlierTask, WaitLock,
	WaitObject, WaitTaskBlocked, WaitNATS, WaitWindow, WaitApproval, WaitParameter, WaitNoMember, WaitTaskMissing,
}

func (d explainer) taskWait(t *v1alpha1.TaskStatus) wait {
	task := fmt.Sprintf("%s task %s", t.Phase, t.Name)
	switch {
	case d.StreamTrouble != "" && isWithRunners(*t):
		return wait{WaitNATS, fmt.Sprintf("NATS, which %s needs: %s", task, d.StreamTrouble), t.Deadline}
	case t.State == v1alpha1.TaskRunning && t.Message != "":
		return wait{WaitTaskBlocked, fmt.Sprintf("%s: %s", task, t.Message), t.Deadline}
	case t.State == v1alpha1.TaskRunning:
		return wait{WaitTaskRunning, task, t.Deadline}
	case t.State == v1alpha1.TaskQueued:
		return wait{WaitTaskQueued, fmt.Sprintf("a runner of pool %s to take %s", t.Pool, task), t.Deadline}
	case t.State == v1alpha1.TaskAwaiting:
		return wait{WaitApproval, "approval of " + task + d.approvalsWanted(t), t.Deadline}
	case !hasTurn(d.ReleaseStatus, t):
		return wait{}
	case t.Wait != nil && !t.Missing:
		return wait{t.Wait.Reason, fmt.Sprintf("%s: %s", task, t.Wait.Message), t.Deadline}
	case t.Missing && t.Needs != "":
		return wait{WaitTaskMissing, fmt.Sprintf("%s: there is no %s", task, t.Needs), t.Deadline}
	case t.Missing:
		return wait{WaitTaskMissing, fmt.Sprintf("%s: no Task or ClusterTask has that name", task), t.Deadline}
	}
	return wait{WaitRetryDelay, fmt.Sprintf("the next attempt of %s, which failed: %s", task, t.Message), t.NotBefore}
}
