package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// reasonUnlisted marks a task that had an attempt and then left the plan.
const reasonUnlisted = "Unlisted"

// WantsPlan reports whether a Plan could still change the release.
func WantsPlan(s *v1alpha1.ReleaseStatus, now time.Time) bool {
	return HasWorkLeft(s) || followsApply(s, now)
}

// HasWorkLeft reports whether the release is its workload's current one, and has yet to succeed or to start a task.
func HasWorkLeft(s *v1alpha1.ReleaseStatus) bool {
	pending := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.State == v1alpha1.TaskPending })
	return s.Ended == "" && (s.State != v1alpha1.StateSucceeded || pending)
}

func (d planner) replan(p *pb.Plan) {
	if !WantsPlan(d.ReleaseStatus, d.now) {
		return
	}
	d.plan(p)
	if !d.changed() {
		return
	}
	names := make([]string, len(d.Tasks))
	for i, t := range d.Tasks {
		names[i] = string(t.Phase) + " " + t.Name
	}
	d.emit(subject.ReleasePlanned, &pb.Event{Message: "tasks: " + orNone(strings.Join(names, ", "))})
	arbiter(d).applySkips()
	if d.State == v1alpha1.StateFailed && d.Reason == ReasonInvalidSettings && d.Problem == "" {
		d.recover("its settings are valid again")
	}
}

func orNone(list string) string { return cmp.Or(list, "none") }

// plan brings the tasks that have not run, or would run again, in line with their definitions.
// A plan that has a problem may lack what could not be read, so it takes nothing away.
func (d planner) plan(p *pb.Plan) {
	d.Problem = p.GetProblem()
	whole := d.Problem == ""
	d.planApply(p)
	if whole {
		d.Rollback, d.RollbackAlways, d.MaxRestarts, d.Pauses = false, false, 0, nil
	}
	d.Rollback, d.RollbackAlways = d.Rollback || p.GetRollback(), d.RollbackAlways || p.GetRollbackAlways()
	d.MaxRestarts = cmp.Or(p.GetMaxRestarts(), d.MaxRestarts)
	if d.PassedAt == nil && (whole || p.GetApp() != "") {
		if p.GetApp() == "" && awaitsApp(d.ReleaseStatus) && d.AppGate.State != v1alpha1.AppMissing {
			d.warnOnce("it left app " + d.App + " before that had passed")
		}
		d.App, d.Selected, d.Recreates = p.GetApp(), p.GetSelected(), p.GetRecreates()
	}
	wanted := d.wantedTasks(p)
	d.followUnlisted(wanted)

	var tasks []v1alpha1.TaskStatus
	for _, t := range d.Tasks {
		at := indexOf(wanted, &t)
		switch {
		case isManual(&t):
			planManual(&t, p)
		case at >= 0:
			d.redefine(&t, wanted[at])
			wanted = slices.Delete(wanted, at, at+1)
		case !whole || !d.replannable(&t):
		case t.Attempt == 0:
			d.warnIfGone(&t)
			continue
		default:
			d.warnIfGone(&t)
			// It stays on the list, so that listing it again cannot reuse an attempt's number.
			t.State, t.Reason, t.Message, t.Deadline = v1alpha1.TaskSkipped, reasonUnlisted, "it no longer applies", nil
		}
		tasks = append(tasks, t)
	}
	for _, t := range wanted {
		if !d.closed(t.Phase) {
			tasks = append(tasks, v1alpha1.TaskStatus{TaskPlan: t, State: v1alpha1.TaskPending})
		}
	}
	d.Tasks = tasks
}

func indexOf(wanted []v1alpha1.TaskPlan, t *v1alpha1.TaskStatus) int {
	return slices.IndexFunc(wanted, func(w v1alpha1.TaskPlan) bool { return w.Phase == t.Phase && w.Name == t.Name })
}

// followUnlisted has the tasks that are left wait for one that was taken off the list while it runs. It may only have
// been renamed, and a migration must not start beside itself.
func (d planner) followUnlisted(wanted []v1alpha1.TaskPlan) {
	for _, t := range d.Tasks {
		if indexOf(wanted, &t) >= 0 || !t.State.Active() || !t.Executor.NeedsRunner() || !waitedFor(&t) {
			continue
		}
		for i := range wanted {
			if wanted[i].Phase == t.Phase {
				wanted[i].After = append(wanted[i].After, t.Name)
			}
		}
	}
}

// wantedTasks returns those that run for the release's causes. It also notes the pauses that have any task.
func (d planner) wantedTasks(p *pb.Plan) []v1alpha1.TaskPlan {
	var wanted []v1alpha1.TaskPlan
	for _, planned := range p.GetTasks() {
		t := taskPlanFromProto(planned)
		if t.Phase.AtPause() && !slices.Contains(d.Pauses, t.Phase) {
			d.Pauses = append(d.Pauses, t.Phase)
		}
		if t.Missing || d.runsFor(t.Phase, planned.GetCauses()) {
			wanted = append(wanted, t)
		}
	}
	return wanted
}

// warnIfGone leaves a trace of a task that was taken away while the release waited for it.
func (d planner) warnIfGone(t *v1alpha1.TaskStatus) {
	gone := fmt.Sprintf("%s task %s no longer applies, and has not passed", t.Phase, t.Name)
	switch {
	case t.Enforced && t.Phase != v1alpha1.PhaseOnFailure:
		d.warnOnce("enforced " + gone)
	case t.Wait != nil && t.Wait.Reason != WaitApply && t.Mode == v1alpha1.Blocking:
		d.warnOnce(gone)
	}
}

func (d planner) replannable(t *v1alpha1.TaskStatus) bool {
	mayRunAgain := t.State == v1alpha1.TaskFailed && !d.closed(t.Phase)
	return t.State == v1alpha1.TaskPending || mayRunAgain
}

// closed reports whether the release is past the phase, so that it takes no new task.
func closed(s *v1alpha1.ReleaseStatus, name v1alpha1.Phase) bool {
	p := phase(s, name)
	passed := p != nil && p.Outcome == event.Succeeded
	leftBehind := name.AtPause() && s.LiveAt != nil || name == v1alpha1.PhaseMid && s.PassedAt != nil
	return s.State == v1alpha1.StateSucceeded || passed || leftBehind
}

func (d *draft) closed(name v1alpha1.Phase) bool { return closed(d.ReleaseStatus, name) }

func (d *draft) runsFor(phase v1alpha1.Phase, causes []string) bool {
	return slices.ContainsFunc(convert[v1alpha1.Cause](causes), func(c v1alpha1.Cause) bool {
		unverified := !phase.Holds() && slices.Contains(d.UnverifiedCauses, c)
		return slices.Contains(d.Causes, c) || unverified
	})
}
