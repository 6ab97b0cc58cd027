package decide

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// A person can run one of the listed tasks by hand. It joins the release in the phase manual, which nothing waits for.

func isManual(t *v1alpha1.TaskStatus) bool { return t.Phase == v1alpha1.PhaseManual }

func (d arbiter) considerRun(a *pb.Action) (effect, error) {
	name := a.GetTask()
	if name == "" {
		return effect{}, errors.New("name the task to run")
	}
	if policy := UnmetPolicy(d.ReleaseStatus); policy != nil {
		return effect{}, fmt.Errorf("no task starts before the enforced task %s has passed", policy.Name)
	}
	if blocked(d.ReleaseStatus) {
		return effect{}, errors.New("the release can start no task yet: " + d.Message)
	}
	for _, t := range d.attempts() {
		switch {
		case t.Name != name:
		case t.State.Active() || t.State == v1alpha1.TaskPending && isManual(t.TaskStatus):
			return effect{}, fmt.Errorf("task %s is running already", name)
		case t.State == v1alpha1.TaskPending && t.Phase != v1alpha1.PhaseOnFailure:
			return effect{}, fmt.Errorf("%s task %s has yet to have its turn in this release", t.Phase, name)
		}
	}
	return effect{carryOut: func() { d.addManual(name) }}, nil
}

// addManual leaves the task missing until the next plan brings its definition.
func (d arbiter) addManual(name string) {
	at := slices.IndexFunc(d.Tasks, func(t v1alpha1.TaskStatus) bool { return isManual(&t) && t.Name == name })
	if at < 0 {
		at, d.Tasks = len(d.Tasks), append(d.Tasks, v1alpha1.TaskStatus{})
	}
	t := &d.Tasks[at]
	d.forgetWarning(describeFailure(t))
	t.TaskPlan = v1alpha1.TaskPlan{Name: name, Phase: v1alpha1.PhaseManual, Mode: v1alpha1.NonBlocking, Missing: true}
	reset(t)
}

// planManual gives a task that has yet to start the settings that it has where the workload lists it.
func planManual(t *v1alpha1.TaskStatus, p *pb.Plan) {
	if t.State != v1alpha1.TaskPending {
		return
	}
	var listed v1alpha1.TaskPlan
	if planned := ListedAs(p, t.Name); planned != nil {
		listed = taskPlanFromProto(planned)
	}
	listed.Name, listed.Phase, listed.Mode = t.Name, v1alpha1.PhaseManual, v1alpha1.NonBlocking
	listed.After, listed.Missing, listed.Enforced, listed.InApply = nil, false, false, false
	t.TaskPlan = listed
	if t.Wait == nil {
		t.Deadline = nil
	}
}

// ListedAs returns the first task of the plan that has this name, in any phase, or nil.
func ListedAs(p *pb.Plan, name string) *pb.PlannedTask {
	for _, t := range p.GetTasks() {
		if t.GetName() == name {
			return t
		}
	}
	return nil
}

func passedByHand(s *v1alpha1.ReleaseStatus, name string) bool {
	return slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return isManual(&t) && t.Name == name && t.State == v1alpha1.TaskSucceeded
	})
}

// makeUpForSkips takes back the warning for a skipped task that has now passed by hand.
func (d *draft) makeUpForSkips(name string) {
	d.forgetWarning(describeMissed(name))
	for i := range d.Tasks {
		if t := &d.Tasks[i]; t.Name == name && SkippedByPerson(*t) {
			d.forgetWarning(describeSkip(t))
		}
	}
}

// TwinWait keeps a task from running beside itself, if it is run by hand or was skipped while it ran.
// It is nil if the task may start.
func TwinWait(due DueTask) *pb.Wait {
	s := &due.Release.Status
	for _, t := range attempts(due.Release, s) {
		// One that has a lock is waited for in the lock's queue.
		isUnwatched := isManual(t.TaskStatus) || t.dismissed && t.Lock == ""
		if t.Name == due.Name && t.State.Active() && (isUnwatched || due.Phase == v1alpha1.PhaseManual) {
			return &pb.Wait{
				Reason:  WaitEarlierTask,
				Message: fmt.Sprintf("its %s run in release #%d has yet to end", t.Phase, t.release.GetNumber()),
				Timeout: durationpb.New(s.Limits.Queue.Duration + t.Timeout.Duration + s.Limits.Grace.Duration),
			}
		}
	}
	return nil
}
