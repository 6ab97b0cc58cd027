package decide

import (
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// A deploy tool writes a release's objects one at a time, and Tasks last. Until that apply has settled, a task that
// belongs to it may still have the last release's definition, so its result does not count yet.

// ApplyBound is the longest that a release waits for an apply to settle.
const ApplyBound = time.Minute

// Unsettled reports whether the release still expects changes from its apply.
func Unsettled(s *v1alpha1.ReleaseStatus) bool { return s.Apply.SettlesBy != nil && s.Ended == "" }

// followsApply reports whether a change of a task's definition would still be taken as part of the release's apply.
func followsApply(s *v1alpha1.ReleaseStatus, now time.Time) bool {
	return Unsettled(s) || s.Ended == "" && s.Apply.Definitions != "" && now.Before(s.StartedAt.Add(ApplyBound))
}

// planApply starts to wait again whenever the apply's definitions change, because more changes may follow.
func (d planner) planApply(p *pb.Plan) {
	changed := d.Apply.Definitions != p.GetApplyDefinitions()
	d.Apply.Definitions, d.Apply.Phases = p.GetApplyDefinitions(), nil
	switch {
	case d.Apply.Definitions == "":
		d.settleApply()
	case changed && d.Apply.SettlesBy == nil:
		d.Apply.SettlesBy = d.after(ApplyBound)
	}
	// A restart or a rollback waits only for the tasks that it runs.
	if d.runsFor(v1alpha1.PhasePre, convert[string](v1alpha1.DefaultCauses)) {
		d.Apply.Phases = convert[v1alpha1.Phase](p.GetApplyPhases())
	}
}

func (d *draft) settleApply() {
	d.Apply.SettlesBy = nil
	for i := range d.Tasks {
		if t := &d.Tasks[i]; t.Wait != nil && t.Wait.Reason == WaitApply {
			t.Wait, t.Deadline = nil, nil
		}
	}
}

// awaitsApply reports whether the phase has to stay open although its tasks may all have ended.
func awaitsApply(s *v1alpha1.ReleaseStatus, name v1alpha1.Phase) bool {
	return Unsettled(s) && slices.Contains(s.Apply.Phases, name)
}

// over reports whether the task has ended, with a result that counts.
func over(s *v1alpha1.ReleaseStatus, t *v1alpha1.TaskStatus) bool {
	mayBeRedefined := t.InApply && Unsettled(s) && followsDefinition(t)
	return t.State.Done() && t.Redefined == nil && !mayBeRedefined
}

// applyWait is empty once the apply has settled.
func (d explainer) applyWait() wait {
	if !Unsettled(d.ReleaseStatus) {
		return wait{}
	}
	return wait{WaitApply, "the rest of the apply, which may change its tasks", d.Apply.SettlesBy}
}
