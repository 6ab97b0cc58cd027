package decide

import (
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
)

// The values of a rollout event's `pause` at which tasks run.
const (
	canaryPause    = "CanaryPauseStep"
	blueGreenPause = "BlueGreenPause"
)

// listedPause returns the phase of the pause that the Rollout is at, if the workload hands that pause to Bookend.
func listedPause(s *v1alpha1.ReleaseStatus) (v1alpha1.Phase, bool) {
	var name v1alpha1.Phase
	switch r := s.Progress.Rollout; {
	case r.Aborted:
	case r.Pause == canaryPause && r.Step != nil:
		name = v1alpha1.PausePhase(*r.Step)
	case r.Pause == blueGreenPause:
		name = v1alpha1.PhasePrePromotion
	}
	return name, slices.Contains(s.Pauses, name)
}

// reachedPauses returns the pauses whose tasks count, even if a person has promoted the Rollout past them.
func (d machine) reachedPauses() []v1alpha1.Phase {
	var reached []v1alpha1.Phase
	add := func(name v1alpha1.Phase) {
		if name.AtPause() && !slices.Contains(reached, name) {
			reached = append(reached, name)
		}
	}
	for _, p := range d.Phases {
		add(p.Name)
	}
	if name, listed := listedPause(d.ReleaseStatus); listed {
		add(name)
	}
	// After a retry a task waits for its pause to come again. Once the Rollout is promoted, that never will.
	for _, t := range d.Tasks {
		if t.Attempt > 0 && t.State != v1alpha1.TaskSkipped && d.Progress.Rollout.Promoted {
			add(t.Phase)
		}
	}
	return reached
}

// runPauses reports whether every pause that was reached has passed.
func (d machine) runPauses() bool {
	passed := true
	for _, name := range d.reachedPauses() {
		if d.State != v1alpha1.StateDeploying {
			return false
		}
		d.passOverApprovals(name)
		passed = d.runListedPhase(name) && passed
	}
	return passed
}

// passOverApprovals ends the approvals of a pause once the Rollout is promoted, because no answer could stop it now.
func (d machine) passOverApprovals(pause v1alpha1.Phase) {
	for _, t := range d.tasksOf(pause) {
		if t.Executor == v1alpha1.ExecutorApproval && !t.State.Done() && d.Progress.Rollout.Promoted {
			const why = "the Rollout was promoted by hand"
			d.waive(t, "PassedOver", why)
			d.warn(fmt.Sprintf("the approval of %s task %s was passed over: %s", t.Phase, t.Name, why))
		}
	}
}

func (d machine) waiveUnreachedPauses() {
	for i := range d.Tasks {
		t := &d.Tasks[i]
		unreached := t.Phase.AtPause() && phase(d.ReleaseStatus, t.Phase) == nil
		if unreached && t.State == v1alpha1.TaskPending {
			d.waive(t, "NotReached", "the Rollout did not stop at this pause")
		}
	}
}

// Promotable returns the pause that the Rollout may now be moved past.
func Promotable(s *v1alpha1.ReleaseStatus) (v1alpha1.Phase, bool) {
	name, listed := listedPause(s)
	p := phase(s, name)
	deploying := s.State == v1alpha1.StateDeploying && s.Ended == ""
	return name, listed && deploying && p != nil && p.Outcome == event.Succeeded
}
