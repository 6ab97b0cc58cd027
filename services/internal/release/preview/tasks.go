package preview

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// Task is one task that is listed or attached.
type Task struct {
	Phase v1alpha1.Phase `json:"phase"`
	Name  string         `json:"name"`
	// Runs is set if it would be started when its phase comes.
	Runs bool `json:"runs"`
	// Step counts from 1 in each phase. A task comes after some of the step before its own.
	Step     int               `json:"step,omitempty"`
	After    []string          `json:"after,omitempty"`
	Mode     v1alpha1.Mode     `json:"mode"`
	Executor v1alpha1.Executor `json:"executor,omitempty"`
	// From is the kind of its definition, and how it came to the release.
	From   string            `json:"from,omitempty"`
	Params map[string]string `json:"params,omitempty"`
	Lock   string            `json:"lock,omitempty"`
	// Note says what it would wait for, or why it would not run.
	Note string `json:"note,omitempty"`
}

// describe takes whether the workload has pods to start from, although it is new.
func describe(
	rel *v1alpha1.Release, p *plan.Plan, sources plan.Sources, hasPredecessor bool, now time.Time,
) Release {
	s := &rel.Status
	preview := Release{
		Namespace: rel.Namespace, Workload: release.KeyOf(rel).String(), Causes: s.Causes, Changed: s.Changed, App: s.App,
		Warnings: p.SettingWarnings(),
	}
	if p.Problem != "" {
		preview.Problems = []string{p.Problem}
		return preview
	}
	// An earlier release's attempt may delay a task, but changes nothing of what it does.
	s.Inherited = nil
	for _, planned := range p.Tasks {
		t := Task{
			Phase: v1alpha1.Phase(planned.GetPhase()), Name: planned.GetName(), Mode: v1alpha1.Mode(planned.GetMode()),
			Executor: v1alpha1.Executor(planned.GetExecutor()), From: origin(p, planned),
		}
		var problem string
		switch status := t.statusIn(s); {
		case status == nil:
			t.Note = "it runs only for " + strings.Join(planned.GetCauses(), ", ")
		case status.Reason == decide.ReasonReused:
			t.Note = status.Message
		case status.State != v1alpha1.TaskPending:
			t.Note = fmt.Sprintf("it is %s already: %s", status.State, cmp.Or(status.Message, "the release is under way"))
		case t.Phase.AtPause() && !status.Missing && slices.Contains(s.Causes, v1alpha1.CauseInstall) && !hasPredecessor:
			t.Note = "a Rollout does not pause in its first release"
		case p.MayBeHidden(planned):
			t.Runs, t.Note = true, "it is no Task of the namespace, and may be a ClusterTask"
		case status.Missing:
			problem = "there is no " + cmp.Or(status.Needs, "Task or ClusterTask of that name")
		default:
			due := decide.DueTask{TaskPlan: status.TaskPlan, Release: rel, Now: now}
			// A preview has every object of the apply already.
			due.InApply = false
			t.After, problem = decide.Before(s, status), t.take(p.Prepare(due, sources), status)
		}
		if problem != "" {
			t.Note, preview.Problems = problem, append(preview.Problems, fmt.Sprintf("%s task %s: %s", t.Phase, t.Name, problem))
		}
		preview.Tasks = append(preview.Tasks, t)
	}
	order(preview.Tasks)
	return preview
}

func (t *Task) statusIn(s *v1alpha1.ReleaseStatus) *v1alpha1.TaskStatus {
	for i := range s.Tasks {
		if status := &s.Tasks[i]; status.Phase == t.Phase && status.Name == t.Name {
			return status
		}
	}
	return nil
}

func origin(p *plan.Plan, t *pb.PlannedTask) string {
	def, _ := p.Definition(v1alpha1.Phase(t.GetPhase()), t.GetName())
	switch {
	case t.GetEnforced():
		return def.Kind + ", enforced"
	case t.GetAttached():
		return def.Kind + ", attached"
	case def.Kind == "":
		return "listed"
	}
	return def.Kind + ", listed"
}

// take returns what would keep the task from running as it should.
func (t *Task) take(a plan.Attempt, status *v1alpha1.TaskStatus) (problem string) {
	switch {
	case a.GetProblem() != "":
		return a.GetProblem()
	case a.GetWait().GetReason() == decide.WaitParameter, a.GetWait().GetReason() == decide.WaitNoMember:
		return a.GetWait().GetMessage()
	case a.GetResult().GetOutcome() == event.Skipped:
		t.Note = a.GetResult().GetMessage()
		return ""
	}
	t.Runs, t.Params, t.Lock = true, a.GetRequest().GetParams(), lock.Name(a.GetLock())
	var targets []string
	for _, target := range a.Targets {
		targets = append(targets, target.Describe())
	}
	switch {
	case t.Phase == v1alpha1.PhaseMid && t.Executor.NeedsRunner():
		t.Note = "the old pods end first, and nothing serves meanwhile"
	case a.GetWait() != nil:
		t.Note = a.GetWait().GetMessage()
	case a.GetResult() != nil:
		t.Note = "the window is open now"
	case targets != nil:
		t.Note = "until " + strings.Join(targets, ", and ")
	case status.Approval != nil:
		t.Note = decide.ApprovalRules(status.Approval)
	}
	return ""
}

// order gives each task that runs its step, and sorts them all.
func order(tasks []Task) {
	var stepOf func(t Task) int
	steps := map[string]int{}
	stepOf = func(t Task) int {
		key := string(t.Phase) + " " + t.Name
		if _, known := steps[key]; known {
			return steps[key]
		}
		steps[key] = 0
		var step int
		for _, other := range tasks {
			if other.Phase == t.Phase && slices.Contains(t.After, other.Name) {
				step = max(step, stepOf(other))
			}
		}
		if t.Runs {
			step++
		}
		steps[key] = step
		return step
	}
	for i, t := range tasks {
		if t.Runs {
			tasks[i].Step = stepOf(t)
		}
	}
	slices.SortStableFunc(tasks, func(a, b Task) int {
		return cmp.Or(release.ComparePhases(a.Phase, b.Phase),
			cmp.Compare(cmp.Or(a.Step, math.MaxInt), cmp.Or(b.Step, math.MaxInt)))
	})
}
