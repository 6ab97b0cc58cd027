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

func (d *draft) tasksOf(name v1alpha1.Phase) []*v1alpha1.TaskStatus {
	var tasks []*v1alpha1.TaskStatus
	for i := range d.Tasks {
		if d.Tasks[i].Phase == name {
			tasks = append(tasks, &d.Tasks[i])
		}
	}
	return tasks
}

// runPhase starts the phase if need be and reports whether it has passed. A blocking task's failure fails the release.
func (d machine) runPhase(name v1alpha1.Phase) bool {
	p := d.startPhase(name)
	if p.Outcome != "" {
		return p.Outcome == event.Succeeded
	}
	if name == v1alpha1.PhaseOnFailure {
		d.waiveSharedFailure()
	}
	unfinished := func(t *v1alpha1.TaskStatus) bool { return waitedFor(t) && !over(d.ReleaseStatus, t) }
	if d.failOnTask(p) || slices.ContainsFunc(d.tasksOf(name), unfinished) || awaitsApply(d.ReleaseStatus, name) {
		return false
	}
	d.finishPhase(p, event.Succeeded)
	return true
}

// runListedPhase is runPhase for a phase after the pass. With settings that cannot be read its tasks are unknown,
// and unknown is never a pass.
func (d machine) runListedPhase(name v1alpha1.Phase) bool {
	if d.Problem != "" && !d.closed(name) {
		d.FailedPhase = name
		d.fail(ReasonInvalidSettings, fmt.Sprintf("its %s tasks cannot run: %s", name, d.Problem))
		return false
	}
	return d.runPhase(name)
}

func (d machine) startPhase(name v1alpha1.Phase) *v1alpha1.PhaseStatus {
	if phase(d.ReleaseStatus, name) == nil {
		d.Phases = append(d.Phases, v1alpha1.PhaseStatus{Name: name, StartedAt: *d.stamp()})
		if len(d.tasksOf(name)) > 0 {
			d.emit(subject.ReleasePhaseStarted, &pb.Event{Phase: string(name)})
		}
	}
	return phase(d.ReleaseStatus, name)
}

// failOnTask fails the release if a blocking task of the phase has failed, and reports whether one has.
func (d machine) failOnTask(p *v1alpha1.PhaseStatus) bool {
	tasks := d.tasksOf(p.Name)
	at := slices.IndexFunc(tasks, func(t *v1alpha1.TaskStatus) bool { return failsRelease(t) && over(d.ReleaseStatus, t) })
	if at < 0 {
		return false
	}
	d.FailedPhase = p.Name
	d.finishPhase(p, event.Failed)
	d.fail(ReasonTaskFailed, describeFailure(tasks[at]))
	return true
}

// failsRelease leaves out on-failure tasks: their release has failed already, and one must not stop the others.
func failsRelease(t *v1alpha1.TaskStatus) bool {
	return t.State == v1alpha1.TaskFailed && t.Mode == v1alpha1.Blocking && t.Phase != v1alpha1.PhaseOnFailure
}

func describeFailure(t *v1alpha1.TaskStatus) string {
	return fmt.Sprintf("%s task %s failed: %s", t.Phase, t.Name, t.Message)
}

func (d machine) finishPhase(p *v1alpha1.PhaseStatus, outcome string) {
	p.Outcome = outcome
	if len(d.tasksOf(p.Name)) > 0 {
		d.emit(subject.ReleasePhaseFinished, &pb.Event{
			Phase: string(p.Name), Result: &pb.Result{Outcome: outcome}, Duration: d.since(&p.StartedAt),
		})
	}
}

func (d machine) cancelOpenPhases() {
	for i := range d.Phases {
		if d.Phases[i].Outcome == "" {
			d.finishPhase(&d.Phases[i], event.Cancelled)
		}
	}
}

func openPhase(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(s.Phases, func(p v1alpha1.PhaseStatus) bool { return p.Outcome == "" })
}
