package decide

import (
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// attempt is a task's latest attempt, in this release or inherited from an earlier one.
type attempt struct {
	*v1alpha1.TaskStatus
	release   *pb.Release
	inherited bool
	dismissed bool
}

func attempts(rel *v1alpha1.Release, s *v1alpha1.ReleaseStatus) []attempt {
	all := make([]attempt, 0, len(s.Inherited)+len(s.Tasks))
	for i := range s.Inherited {
		t := &s.Inherited[i]
		release := &pb.Release{Name: t.Release, Uid: string(t.ReleaseUID), Number: t.ReleaseNumber}
		all = append(all, attempt{TaskStatus: &t.TaskStatus, release: release, inherited: true, dismissed: t.Dismissed})
	}
	own := releaseToProto(rel, s)
	for i := range s.Tasks {
		all = append(all, attempt{TaskStatus: &s.Tasks[i], release: own})
	}
	return all
}

func (d *draft) attempts() []attempt { return attempts(d.rel, d.ReleaseStatus) }

func (d *draft) own(t *v1alpha1.TaskStatus) attempt {
	return attempt{TaskStatus: t, release: releaseToProto(d.rel, d.ReleaseStatus)}
}

// Outstanding is an attempt that a runner may have.
type Outstanding struct {
	// Subject is that of its request.
	Subject  subject.Subject
	Deadline time.Time
	// Queued is set while it waits for a runner, and is still wanted.
	Queued bool
}

// OutstandingAttempts returns the attempts whose result the release still takes.
func OutstandingAttempts(rel *v1alpha1.Release) []Outstanding {
	var out []Outstanding
	for _, a := range attempts(rel, &rel.Status) {
		if isWithRunners(*a.TaskStatus) {
			out = append(out, Outstanding{
				Subject: taskSubject(rel, &rel.Status, subject.TaskRequested, a), Deadline: a.Deadline.Time,
				Queued: a.State == v1alpha1.TaskQueued && !a.Withdrawn,
			})
		}
	}
	return out
}

// open starts the task's next attempt.
func (d tracker) open(t *v1alpha1.TaskStatus) {
	t.RunID, t.SkippedRunID = NextRunID(d.rel, t), ""
	t.Attempt++
	if t.TimeoutCoversRetries && t.Failures == 0 {
		t.RetryUntil = d.after(t.Timeout.Duration)
	}
	t.ParentSpanID = d.phaseSpanID(t.Phase)
	t.RequestedAt, t.FinishedAt, t.NotBefore = d.stamp(), nil, nil
	t.Outcome, t.Reason, t.Message, t.ExitCode = "", "", "", nil
	if t.Wait != nil && !t.Executor.NeedsRunner() {
		// The wait was the attempt.
		t.RequestedAt = &t.Wait.Since
	}
	t.Wait, t.Lock, t.ApprovedBy, t.ValidUntil = nil, "", nil, nil
}

// ReasonInvalidTask is that of an attempt whose definition cannot run.
const ReasonInvalidTask = "InvalidTask"

// ReasonNoRunner is that of an attempt that no runner took in time.
const ReasonNoRunner = "NoRunner"

func (d tracker) request(p *pb.Prepared) {
	i := slices.IndexFunc(d.Tasks, func(t v1alpha1.TaskStatus) bool {
		return isDue(d.ReleaseStatus, &t, d.now) && NextRunID(d.rel, &t) == p.GetRunId()
	})
	if i < 0 {
		return
	}
	t := &d.Tasks[i]
	t.Jobs = jobsFromProto(p.GetJobs())
	if p.GetWait() != nil {
		d.keepWaiting(t, p.GetWait())
		return
	}
	d.open(t)
	if p.GetWarning() != "" {
		d.warnOnce(p.GetWarning())
	}
	switch {
	case p.GetProblem() != "":
		d.settle(d.own(t), &pb.Result{Outcome: event.Failed, Reason: ReasonInvalidTask, Message: p.GetProblem()}, final)
	case p.GetResult() != nil:
		t.ValidUntil = microFromProto(p.GetValidUntil())
		d.settle(d.own(t), p.GetResult(), finality(p.GetResult().GetOutcome() == event.Skipped))
	case t.Executor == v1alpha1.ExecutorApproval:
		t.State, t.Deadline = v1alpha1.TaskAwaiting, d.after(t.Timeout.Duration)
		d.emitTask(subject.TaskAwaiting, d.own(t), &pb.Event{Deadline: microToProto(t.Deadline)})
	default:
		t.State, t.Deadline, t.Lock = v1alpha1.TaskQueued, d.after(d.Limits.Queue.Duration), p.GetLock()
		if t.Irreversible {
			// From here on a runner may start it, and the word of that may be lost.
			d.Irreversible = t.Name
		}
		request := &pb.Request{}
		proto.Merge(request, p.GetRequest())
		d.send(d.own(t), request)
	}
}

func (d tracker) send(a attempt, request *pb.Request) {
	request.Timeout, request.StartBy = durationpb.New(a.Timeout.Duration), microToProto(a.Deadline)
	request.Lock = a.Lock
	if a.Phase == v1alpha1.PhaseOnFailure && d.State == v1alpha1.StateFailed {
		request.Failure = d.Message
	}
	d.emitTask(subject.TaskRequested, a, &pb.Event{Request: request})
}

// report takes a runner's word only for an attempt that is out, and only from that attempt's pool.
func (d tracker) report(r *pb.Report) {
	all := d.attempts()
	i := slices.IndexFunc(all, func(a attempt) bool {
		return a.RunID == r.GetRunId() && a.Pool == r.GetPool() &&
			(a.State == v1alpha1.TaskQueued || a.State == v1alpha1.TaskRunning)
	})
	if i < 0 {
		return
	}
	a := all[i]
	if r.GetResult() != nil {
		d.takeResult(a, r.GetResult())
		return
	}
	if a.State == v1alpha1.TaskRunning && (r.GetWaiting() == "" || r.GetWaiting() == a.Message) {
		return
	}
	if a.State == v1alpha1.TaskQueued {
		a.State, a.Deadline = v1alpha1.TaskRunning, d.resultDeadline(a)
	}
	a.Message = r.GetWaiting()
	d.record(a, &pb.Event{Reason: string(v1alpha1.TaskRunning), Message: a.Message})
}

// ReasonRunnerLost is one runner's word on another that has gone silent. That one may still be running the task.
const ReasonRunnerLost = "RunnerLost"

func (d tracker) takeResult(a attempt, result *pb.Result) {
	if result.GetReason() == ReasonRunnerLost {
		if a.dismissed && a.State == v1alpha1.TaskRunning {
			// Only its deadline says that it has ended.
			return
		}
		if a.State == v1alpha1.TaskQueued {
			a.State, a.Deadline = v1alpha1.TaskRunning, d.resultDeadline(a)
		}
		d.keepLock(a)
	}
	d.settle(a, result, retryable)
}

type finality bool

const (
	final     finality = true
	retryable finality = false
)

// settle ends an attempt. Any outcome but success, known or not, is a failure.
func (d tracker) settle(a attempt, result *pb.Result, last finality) {
	a.Outcome, a.Reason = result.GetOutcome(), result.GetReason()
	a.Message, a.ExitCode = result.GetMessage(), result.ExitCode
	a.FinishedAt, a.Deadline, a.Withdrawn = d.stamp(), nil, false
	switch {
	case a.Outcome == event.Succeeded:
		a.State = v1alpha1.TaskSucceeded
		if isManual(a.TaskStatus) && !a.inherited {
			d.makeUpForSkips(a.Name)
		}
	case last == final && a.Outcome == event.Skipped:
		a.State = v1alpha1.TaskSkipped
	case a.Outcome == event.Cancelled && (a.inherited || d.Ended != ""):
		a.State = v1alpha1.TaskCancelled
	case last == retryable && d.hasRetryLeft(a.TaskStatus) && !a.inherited && d.Ended == "":
		a.Failures++
		a.State, a.NotBefore = v1alpha1.TaskPending, d.after(a.RetryDelay.Duration)
	default:
		a.State = v1alpha1.TaskFailed
		// A mistake in `bookend run` says nothing of the release.
		isMistake := isManual(a.TaskStatus) && a.Reason == ReasonInvalidTask
		if !a.inherited && !failsRelease(a.TaskStatus) && !isMistake {
			d.warn(describeFailure(a.TaskStatus))
		}
	}
	d.record(a, &pb.Event{Reason: string(a.State), Result: result, Duration: d.since(a.RequestedAt)})
}

// record says nothing more of a dismissed attempt, whose end was recorded when it was dismissed.
func (d tracker) record(a attempt, e *pb.Event) {
	if !a.dismissed {
		d.emitTask(subject.TaskRecorded, a, e)
	}
}

func (d tracker) hasRetryLeft(t *v1alpha1.TaskStatus) bool {
	return t.Failures < t.Retries && (t.RetryUntil == nil || d.after(t.RetryDelay.Duration).Before(t.RetryUntil))
}

const maxWarnings = 16

func (d *draft) warn(warning string) {
	if len(d.Warnings) < maxWarnings {
		d.Warnings = append(d.Warnings, warning)
	}
	if d.State == v1alpha1.StateSucceeded {
		d.summarizeSuccess()
	}
}

func (d *draft) forgetWarning(warning string) {
	d.Warnings = slices.DeleteFunc(d.Warnings, func(w string) bool { return w == warning })
	if d.State == v1alpha1.StateSucceeded && !d.rel.Spec.Adopted {
		d.summarizeSuccess()
	}
}

func (d *draft) warnOnce(warning string) {
	if !slices.Contains(d.Warnings, warning) {
		d.warn(warning)
	}
}

// waive ends a task without a pass or a failure. A runner that has it is told to stop, as far as the task allows.
func (d tracker) waive(t *v1alpha1.TaskStatus, reason, message string) {
	d.dismiss(d.own(t), &pb.Result{Outcome: event.Skipped, Reason: reason, Message: message})
}

func (d tracker) dismiss(a attempt, result *pb.Result) {
	a.Redefined = nil
	switch a.State {
	case v1alpha1.TaskQueued, v1alpha1.TaskRunning:
		d.cancel(a, !a.CancelOnSuperseded)
		if result.GetReason() == ReasonSkipped && !a.inherited {
			// It may go on running, and the same task must not start beside it.
			d.follow(a)
		} else {
			d.keepLock(a)
		}
	case v1alpha1.TaskAwaiting:
	case v1alpha1.TaskFailed:
		failed := a.RunID
		d.open(a.TaskStatus)
		a.SkippedRunID = failed
	default:
		d.open(a.TaskStatus)
	}
	d.settle(a, result, final)
}

func (d tracker) cancel(a attempt, unlessStarted bool) {
	d.emitTask(subject.TaskCancelled, a, &pb.Event{Request: &pb.Request{UnlessStarted: unlessStarted}})
}

// reset gives an ended task its turn again, with all its retries. Attempt numbers go on.
func reset(t *v1alpha1.TaskStatus) {
	t.State, t.Failures, t.NotBefore, t.Deadline, t.Reason = v1alpha1.TaskPending, 0, nil, nil, ""
}

// recoverAttempts runs when requests and claims may be lost. A Job's name keeps it from running twice, so it is
// requested again. Any other attempt may be running now, so only its result or its deadline ends it.
func (d tracker) recoverAttempts() {
	for _, a := range d.attempts() {
		if a.State != v1alpha1.TaskQueued && a.State != v1alpha1.TaskRunning {
			continue
		}
		if a.Executor == v1alpha1.ExecutorJob {
			adoptOnly := a.State == v1alpha1.TaskRunning || a.Withdrawn || d.resendWindow(a) <= 0
			a.State, a.Withdrawn, a.Deadline = v1alpha1.TaskQueued, false, d.after(d.resendWindow(a))
			if adoptOnly {
				a.State, a.Deadline = v1alpha1.TaskRunning, d.resultDeadline(a)
			}
			d.send(a, &pb.Request{PodTemplate: a.RunID, AdoptOnly: adoptOnly})
			continue
		}
		if a.State == v1alpha1.TaskQueued {
			a.State, a.Deadline = v1alpha1.TaskRunning, d.resultDeadline(a)
		}
		a.Message = fmt.Sprintf("the %s stream was lost or purged, so it may or may not be running", subject.Stream)
		d.record(a, &pb.Event{Reason: string(v1alpha1.TaskRunning), Message: a.Message})
	}
}

// QueuedAttempts returns those of the outstanding attempts that are Queued. The release may be nil.
func QueuedAttempts(rel *v1alpha1.Release) []Outstanding {
	if rel == nil {
		return nil
	}
	return slices.DeleteFunc(OutstandingAttempts(rel), func(a Outstanding) bool { return !a.Queued })
}
