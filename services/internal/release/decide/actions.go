package decide

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// act answers with release.acted or release.refused as its first event.
func (d arbiter) act(a *pb.Action) {
	carryOut, err := d.consider(a)
	if err != nil {
		d.emit(subject.ReleaseRefused, &pb.Event{Action: a, Message: err.Error()})
		return
	}
	d.emit(subject.ReleaseActed, &pb.Event{Action: a, Message: byActor(a.GetType(), a)})
	carryOut()
}

func byActor(what string, a *pb.Action) string {
	if a.GetReason() == "" {
		return what + " by " + a.GetActor()
	}
	return what + " by " + a.GetActor() + ": " + a.GetReason()
}

func (d arbiter) consider(a *pb.Action) (func(), error) {
	if d.Ended != "" {
		return nil, errors.New("the release is no longer the workload's current one")
	}
	switch v1alpha1.ActionType(a.GetType()) {
	case v1alpha1.ActionRetry:
		if a.GetRestore() || d.replacesFailure() {
			return d.considerRestore(a)
		}
		if d.State != v1alpha1.StateFailed {
			return nil, fmt.Errorf("the release is %s, not Failed", d.State)
		}
		if d.Reason == ReasonMemberFailed {
			return nil, d.actOnOther()
		}
		return func() { d.retry(&pb.Event{Action: a}) }, nil
	case v1alpha1.ActionSkip:
		if a.GetNextUntil() != nil {
			return func() { d.SkipNext = actionFromProto(a) }, nil
		}
		isForFailure := cmp.Or(a.GetTask(), d.RolledBack.Task) == d.RolledBack.Task && len(d.obstacles(a.GetTask())) == 0
		if a.GetRestore() || d.replacesFailure() && isForFailure {
			return d.considerRestore(a)
		}
		return d.considerSkip(a)
	case v1alpha1.ActionUnhold:
		return d.considerUnhold(a)
	case v1alpha1.ActionDismiss:
		return d.considerDismissal()
	case v1alpha1.ActionApprove:
		return d.considerApproval(a)
	case v1alpha1.ActionReject:
		return d.considerRejection(a)
	}
	return nil, fmt.Errorf("unknown action %q", a.GetType())
}

func (d arbiter) considerSkip(a *pb.Action) (func(), error) {
	if a.GetTask() == "" && d.State == v1alpha1.StateFailed && failedWithAnother(d.ReleaseStatus) {
		// It would skip tasks that have not even started.
		return nil, d.actOnOther()
	}
	targets := d.obstacles(a.GetTask())
	if len(targets) == 0 && a.GetTask() != "" {
		return nil, fmt.Errorf("the release has no unfinished or failed task named %s", a.GetTask())
	}
	if len(targets) == 0 {
		return nil, errors.New("the release waits for no task")
	}
	if err := mayPassOver(a, targets); err != nil {
		return nil, err
	}
	return func() {
		d.skip(a, targets)
		failedOnTask := d.State == v1alpha1.StateFailed && d.Reason == ReasonTaskFailed
		if failedOnTask && !slices.ContainsFunc(d.tasksOf(d.FailedPhase), failsRelease) {
			d.retry(&pb.Event{Action: a})
		}
	}, nil
}

func (d arbiter) actOnOther() error {
	return fmt.Errorf("the release goes on when the one that failed first does, so act on that: %s", d.Message)
}

func (d arbiter) considerUnhold(a *pb.Action) (func(), error) {
	if d.Admitted {
		return nil, errors.New("the release is not held")
	}
	targets := d.obstacles("")
	if err := mayPassOver(a, targets); err != nil {
		return nil, err
	}
	for _, t := range d.tasksOf(v1alpha1.PhaseMid) {
		if phase(d.ReleaseStatus, t.Phase) == nil && !t.State.Done() {
			targets = append(targets, d.own(t))
		}
	}
	return func() {
		d.skip(a, targets)
		if d.State == v1alpha1.StateFailed {
			d.retry(&pb.Event{Action: a})
		}
		// The person has asked for the pods now, whatever the rest of the apply brings.
		d.settleApply()
		d.runPhase(v1alpha1.PhasePre)
		d.cancelOpenPhases()
		d.pass()
	}, nil
}

func mayPassOver(a *pb.Action, targets []attempt) error {
	if i := slices.IndexFunc(targets, func(t attempt) bool { return t.Enforced }); i >= 0 && !a.GetEnforced() {
		return fmt.Errorf("task %s is enforced: skipping it takes --enforced and the RBAC verb %s",
			targets[i].Name, v1alpha1.SkipEnforcedVerb)
	}
	return nil
}

// obstacles returns the named task wherever it has not passed, or with no name all that keeps the release where it is.
func (d arbiter) obstacles(name string) []attempt {
	return slices.DeleteFunc(d.attempts(), func(t attempt) bool {
		if t.dismissed || t.State.Done() && !failsRelease(t.TaskStatus) && t.Redefined == nil {
			return true
		}
		if name != "" {
			return t.Name != name
		}
		if t.inherited {
			return d.PassedAt != nil || !waitedFor(t.TaskStatus)
		}
		if t.Phase == v1alpha1.PhasePre {
			return d.closed(t.Phase) || !waitedFor(t.TaskStatus)
		}
		p := phase(d.ReleaseStatus, t.Phase)
		return p == nil || t.Phase == v1alpha1.PhaseOnFailure || !waitedFor(t.TaskStatus)
	})
}

func (d arbiter) skip(a *pb.Action, targets []attempt) {
	for _, t := range targets {
		d.dismiss(t, &pb.Result{Outcome: event.Skipped, Reason: "Skipped", Message: byActor("skipped", a)})
	}
}

// skipAhead takes up a skip that was asked for before the release began.
func (d arbiter) skipAhead(a *pb.Action) {
	if a == nil || !d.now.Before(a.GetNextUntil().AsTime()) {
		return
	}
	d.Skip = actionFromProto(a)
	d.emit(subject.ReleaseActed, &pb.Event{Action: a, Message: byActor("skip", a)})
	d.applySkip()
}

func (d arbiter) applySkip() {
	if d.Skip == nil {
		return
	}
	a := ActionToProto(*d.Skip)
	d.skip(a, slices.DeleteFunc(d.obstacles(a.GetTask()), func(t attempt) bool {
		allowed := !t.Enforced || a.GetEnforced()
		// With no name, a skip that was asked for ahead is only for what holds the pods.
		meant := a.GetTask() != "" || t.inherited || t.Phase == v1alpha1.PhasePre
		return !allowed || !meant
	}))
}
