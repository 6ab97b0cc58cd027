package decide

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// effect is what an action would do.
type effect struct {
	// tasks are those that it answers, passes over or runs again.
	tasks []attempt
	// passesApp is set if it lets a member go on without its app's tasks.
	passesApp bool
	carryOut  func()
}

// act answers with release.acted or release.refused as its first event.
func (d arbiter) act(a *pb.Action) {
	e, err := d.accept(a)
	if err != nil {
		d.emit(subject.ReleaseRefused, &pb.Event{Action: a, Message: err.Error()})
		return
	}
	d.emit(subject.ReleaseActed, &pb.Event{Action: a, Message: byActor(verbOf(a), a)})
	e.carryOut()
}

func verbOf(a *pb.Action) string {
	if a.GetType() == string(v1alpha1.ActionRun) {
		return "run " + a.GetTask()
	}
	return a.GetType()
}

func byActor(what string, a *pb.Action) string {
	if a.GetReason() == "" {
		return what + " by " + a.GetActor()
	}
	return what + " by " + a.GetActor() + ": " + a.GetReason()
}

// accept returns the action's effect if its actor has seen all of that, and may bring it about.
func (d arbiter) accept(a *pb.Action) (effect, error) {
	e, err := d.consider(a)
	if err == nil {
		err = d.checkSeen(a, e)
	}
	if err == nil && a.GetType() == string(v1alpha1.ActionApprove) {
		err = d.checkApprover(e.tasks[0], a)
	}
	return e, err
}

func (d arbiter) consider(a *pb.Action) (effect, error) {
	if d.Ended != "" {
		return effect{}, errors.New("the release is no longer the workload's current one")
	}
	switch action := v1alpha1.ActionType(a.GetType()); {
	case a.GetRestore() && (action == v1alpha1.ActionRetry || action == v1alpha1.ActionSkip):
		return d.considerRestore(a)
	case action == v1alpha1.ActionRetry:
		return d.considerRetry(a)
	case action == v1alpha1.ActionSkip:
		return d.considerSkip(a)
	case action == v1alpha1.ActionUnhold:
		return d.considerUnhold(a)
	case action == v1alpha1.ActionDismiss:
		return d.considerDismissal()
	case action == v1alpha1.ActionApprove || action == v1alpha1.ActionReject:
		return d.considerAnswer(a)
	case action == v1alpha1.ActionRun:
		return d.considerRun(a)
	}
	return effect{}, fmt.Errorf("unknown action %q", a.GetType())
}

func (d arbiter) considerRetry(a *pb.Action) (effect, error) {
	switch {
	case d.replacesFailure():
		return effect{}, errors.New("the release has not failed; to bring back the one that was rolled back, set restore")
	case d.State != v1alpha1.StateFailed:
		return effect{}, fmt.Errorf("the release is %s, not Failed", d.State)
	case d.Reason == ReasonMemberFailed:
		return effect{}, d.actOnOther()
	}
	failed := where(d.unfinished(), func(t attempt) bool { return failsRelease(t.TaskStatus) })
	return effect{tasks: failed, carryOut: func() { d.retry(&pb.Event{Action: a}) }}, nil
}

func (d arbiter) actOnOther() error {
	return fmt.Errorf("the release goes on when the one that failed first does, so act on that: %s", d.Message)
}

func (d arbiter) considerUnhold(a *pb.Action) (effect, error) {
	if d.Admitted {
		return effect{}, errors.New("the release is not held")
	}
	e := effect{passesApp: awaitsApp(d.ReleaseStatus), tasks: where(d.unfinished(), func(t attempt) bool {
		return d.isInTheWay(t) || t.Phase == v1alpha1.PhaseMid && !t.inherited
	})}
	e.carryOut = func() {
		d.skip(a, e.tasks)
		if e.passesApp {
			d.warn(byActor("the tasks of app "+d.App+" were passed over", a))
		}
		if d.State == v1alpha1.StateFailed {
			d.retry(&pb.Event{Action: a})
		}
		// The person has asked for the pods now, whatever the rest of the apply brings.
		d.settleApply()
		d.runPhase(v1alpha1.PhasePre)
		d.cancelOpenPhases()
		d.pass()
	}
	return e, mayPassOver(a, e.tasks)
}

func where(tasks []attempt, is func(attempt) bool) []attempt {
	return slices.DeleteFunc(slices.Clone(tasks), func(t attempt) bool { return !is(t) })
}
