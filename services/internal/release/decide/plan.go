package decide

import (
	"reflect"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// WantsPlan reports whether a Plan could still change the release.
func WantsPlan(s *v1alpha1.ReleaseStatus) bool {
	pending := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.State == v1alpha1.TaskPending })
	return s.Ended == "" && (s.State != v1alpha1.StateSucceeded || pending)
}

func (d *decision) replan(p *pb.Plan) {
	if !WantsPlan(d.ReleaseStatus) {
		return
	}
	was := d.DeepCopy()
	d.plan(p)
	if reflect.DeepEqual(was, d.DeepCopy()) {
		return
	}
	names := make([]string, len(d.Tasks))
	for i, t := range d.Tasks {
		names[i] = string(t.Phase) + " " + t.Name
	}
	d.emit(subject.ReleasePlanned, &pb.Event{Message: "tasks: " + orNone(strings.Join(names, ", "))})
	d.applySkip()
}

func orNone(list string) string {
	if list == "" {
		return "none"
	}
	return list
}

// plan brings the tasks that have not run, or would run again, in line with their definitions.
func (d *decision) plan(p *pb.Plan) {
	d.Problem, d.Rollback, d.Pauses = p.GetProblem(), p.GetRollback(), nil
	if d.PassedAt == nil {
		d.App = p.GetApp()
	}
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

	var tasks []v1alpha1.TaskStatus
	for _, t := range d.Tasks {
		i := slices.IndexFunc(wanted, func(w v1alpha1.TaskPlan) bool { return w.Phase == t.Phase && w.Name == t.Name })
		if d.replannable(&t) {
			if i < 0 && t.Attempt == 0 {
				continue
			}
			if i < 0 {
				// It stays on the list, so that listing it again cannot reuse an attempt's number.
				t.State, t.Reason, t.Message = v1alpha1.TaskSkipped, reasonUnlisted, "it no longer applies"
			} else {
				t.TaskPlan = wanted[i]
			}
			if !t.Missing {
				t.Deadline = nil
			}
		}
		if i >= 0 && t.Reason == reasonUnlisted && !d.closed(t.Phase) {
			t.TaskPlan = wanted[i]
			reset(&t)
		}
		if i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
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

const reasonUnlisted = "Unlisted"

func (d *decision) replannable(t *v1alpha1.TaskStatus) bool {
	return t.State == v1alpha1.TaskPending || t.State == v1alpha1.TaskFailed && !d.closed(t.Phase)
}

// closed reports whether the release is past the phase, so that it takes no new task.
func (d *decision) closed(name v1alpha1.Phase) bool {
	p := phase(d.ReleaseStatus, name)
	return d.State == v1alpha1.StateSucceeded || p != nil && p.Outcome == event.Succeeded || name.AtPause() && d.LiveAt != nil
}

func (d *decision) runsFor(phase v1alpha1.Phase, causes []string) bool {
	return slices.ContainsFunc(convert[v1alpha1.Cause](causes), func(c v1alpha1.Cause) bool {
		return slices.Contains(d.Causes, c) || phase != v1alpha1.PhasePre && slices.Contains(d.Owed, c)
	})
}
