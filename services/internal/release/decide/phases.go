package decide

import (
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

func phase(s *v1alpha1.ReleaseStatus, name v1alpha1.Phase) *v1alpha1.PhaseStatus {
	for i := range s.Phases {
		if s.Phases[i].Name == name {
			return &s.Phases[i]
		}
	}
	return nil
}

func (d *decision) tasksOf(name v1alpha1.Phase) []*v1alpha1.TaskStatus {
	var tasks []*v1alpha1.TaskStatus
	for i := range d.Tasks {
		if d.Tasks[i].Phase == name {
			tasks = append(tasks, &d.Tasks[i])
		}
	}
	return tasks
}

// runPhase starts the phase if need be and reports whether it has passed. A blocking task's failure fails the release.
func (d *decision) runPhase(name v1alpha1.Phase) bool {
	tasks := d.tasksOf(name)
	if phase(d.ReleaseStatus, name) == nil {
		d.Phases = append(d.Phases, v1alpha1.PhaseStatus{Name: name, StartedAt: *d.stamp()})
		if len(tasks) > 0 {
			d.emit(subject.ReleasePhaseStarted, &pb.Event{Phase: string(name)})
		}
	}
	p := phase(d.ReleaseStatus, name)
	if p.Outcome != "" {
		return p.Outcome == event.Succeeded
	}
	if i := slices.IndexFunc(tasks, failsRelease); i >= 0 {
		t := tasks[i]
		d.FailedPhase = name
		d.finishPhase(p, event.Failed)
		d.fail(ReasonTaskFailed, describeFailure(t))
		return false
	}
	if slices.ContainsFunc(tasks, func(t *v1alpha1.TaskStatus) bool { return waitedFor(t) && !t.State.Done() }) {
		return false
	}
	d.finishPhase(p, event.Succeeded)
	return true
}

// failsRelease leaves out on-failure tasks: their release has failed already, and one must not stop the others.
func failsRelease(t *v1alpha1.TaskStatus) bool {
	return t.State == v1alpha1.TaskFailed && t.Mode == v1alpha1.Blocking && t.Phase != v1alpha1.PhaseOnFailure
}

func describeFailure(t *v1alpha1.TaskStatus) string {
	return fmt.Sprintf("%s task %s failed: %s", t.Phase, t.Name, t.Message)
}

func (d *decision) finishPhase(p *v1alpha1.PhaseStatus, outcome string) {
	p.Outcome = outcome
	if len(d.tasksOf(p.Name)) > 0 {
		d.emit(subject.ReleasePhaseFinished, &pb.Event{
			Phase: string(p.Name), Result: &pb.Result{Outcome: outcome}, Duration: d.since(&p.StartedAt),
		})
	}
}

func (d *decision) cancelOpenPhases() {
	for i := range d.Phases {
		if d.Phases[i].Outcome == "" {
			d.finishPhase(&d.Phases[i], event.Cancelled)
		}
	}
}

func openPhase(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(s.Phases, func(p v1alpha1.PhaseStatus) bool { return p.Outcome == "" })
}
