package decide

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// advance takes the release as far as what is known allows.
func (d machine) advance() {
	d.Inherited = slices.DeleteFunc(d.Inherited, func(t v1alpha1.InheritedTask) bool { return !t.State.Active() })
	if d.Ended != "" {
		return
	}
	d.reopenClosedWindows()
	d.rerunRedefined()
	for was := v1alpha1.State(""); was != d.State; {
		was = d.State
		switch d.State {
		case v1alpha1.StateHeld, v1alpha1.StatePreparing:
			d.prepare()
		case v1alpha1.StateDeploying:
			d.deploy()
		case v1alpha1.StateVerifying:
			d.verify()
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

// prepare runs the pre tasks: the enforced ones, then those of the workload's app, then its own. The app's mid tasks
// follow, and then its own.
func (d machine) prepare() {
	s := d.ReleaseStatus
	switch {
	case d.Problem != "":
		d.fail(ReasonInvalidSettings, d.Problem)
	case d.aborted():
		// The end of the pin changes the steps, and Argo would forget the abort.
		d.fail(ReasonAborted, "the Rollout was aborted")
	case d.Blocker.Failed:
		d.fail(d.Blocker.Reason, d.Blocker.Message)
	case awaitsApp(s) && d.AppGate.State == v1alpha1.AppFailed:
		d.fail(ReasonAppFailed, d.AppGate.Message)
	case blocked(s) || awaitsRevision(s) || awaitedInheritance(s) != nil:
	case appComesFirst(s):
		if slices.ContainsFunc(d.tasksOf(v1alpha1.PhasePre), isPolicy) {
			d.failOnTask(d.startPhase(v1alpha1.PhasePre))
		}
	case !d.runPhase(v1alpha1.PhasePre) || awaitsApp(s):
	case len(d.tasksOf(v1alpha1.PhaseMid)) == 0 && !awaitsApply(s, v1alpha1.PhaseMid) || d.runPhase(v1alpha1.PhaseMid):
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

// pass lifts the hold.
func (d machine) pass() {
	d.WithoutApp = d.WithoutApp || awaitsApp(d.ReleaseStatus)
	d.State, d.Admitted, d.PassedAt, d.Blocker = v1alpha1.StateDeploying, true, d.stamp(), v1alpha1.Blocker{}
	d.Progress.Since, d.Progress.Waiting, d.Outage = d.stamp(), "", ""
	d.emit(subject.ReleasePassed, &pb.Event{Duration: d.since(d.StartedAt)})
}

func (d *draft) aborted() bool {
	return d.Progress.Rollout.Aborted && d.Order != v1alpha1.OrderRetry
}

func (d machine) deploy() {
	if d.aborted() {
		d.fail(ReasonAborted, "the Rollout was aborted")
		return
	}
	if !d.runPhase(v1alpha1.PhasePre) {
		// A pre task runs again, with a definition that came after the pass.
		return
	}
	if !d.runPauses() || !d.live {
		return
	}
	d.State, d.LiveAt = v1alpha1.StateVerifying, d.stamp()
	d.NoPodRan = d.Progress.Replicas == 0 && !isApp(d.ReleaseStatus)
	if d.NoPodRan {
		d.warn("no pod ran, because the workload has zero replicas")
	}
	d.waiveUnreachedPauses()
	d.endStep()
	d.emit(subject.ReleaseLive, &pb.Event{Duration: d.since(d.PassedAt)})
}

func (d machine) verify() {
	if !d.runPhase(v1alpha1.PhasePre) || !d.runListedPhase(v1alpha1.PhasePost) || AwaitsRerun(d.ReleaseStatus) {
		return
	}
	if !isApp(d.ReleaseStatus) || d.runListedPhase(v1alpha1.PhasePromotion) {
		d.succeed()
	}
}

func (d machine) succeed() {
	d.Tasks = slices.DeleteFunc(d.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhaseOnFailure && t.State == v1alpha1.TaskPending
	})
	d.warnOfMissed()
	d.conclude(v1alpha1.StateSucceeded, "Succeeded", "")
	d.summarizeSuccess()
	e := d.conclusion()
	if d.FailingSince != nil {
		e.RestoredAfter, d.FailingSince = d.since(d.FailingSince), nil
	}
	d.emit(subject.ReleaseSucceeded, e)
}

func (d *draft) summarizeSuccess() {
	d.Reason, d.Message = "Succeeded", "live"
	if len(d.Warnings) > 0 {
		d.Reason, d.Message = "SucceededWithWarnings", d.withSkips("live, but "+d.Warnings[len(d.Warnings)-1])
	}
	if d.ObserveOnly {
		d.Message += " (" + observeOnlyNote + ")"
	}
}

func (d machine) conclude(state v1alpha1.State, reason, message string) {
	d.State, d.Reason, d.Message, d.Deadline, d.FinishedAt = state, reason, message, nil, d.stamp()
}

func (d machine) conclusion() *pb.Event {
	e := &pb.Event{
		Reason: d.Reason, Message: d.Message, Duration: d.since(d.StartedAt),
		Warnings: slices.Clone(d.Warnings), AppWarnings: d.AppWarnings,
	}
	for _, m := range d.Members {
		if !slices.Contains(e.GetMembers(), m.Workload) {
			e.Members = append(e.Members, m.Workload)
		}
	}
	return e
}
