package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/await"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Attempt is a due task, as far as its definition and its release can get it ready.
// The caller does the rest before it offers the fact: it judges Targets, takes the Lock, and stores Pod.
type Attempt struct {
	*pb.Prepared
	Pod     *taskpod.Pod
	Targets []await.Target
	// Opens is when a window that is closed opens.
	Opens time.Time
}

// Prepare gets a due task ready, or says why it is skipped, waits or cannot run.
func (p *Plan) Prepare(due decide.DueTask, sources Sources) Attempt {
	def, found := p.Definition(due.Phase, due.Name)
	a, from := Attempt{Prepared: &pb.Prepared{RunId: due.RunID}}, sources(def.FromWorkload())
	if due.Phase == v1alpha1.PhaseManual {
		a.Problem = p.manualProblem(due, from)
	}
	if !found || def.Executor() != due.Executor {
		a.Problem = cmp.Or(a.Problem, "its definition is gone")
	}
	if a.Problem != "" {
		return a
	}
	a.Wait = cmp.Or(p.applyWait(def, due), sourceWait(from, due), decide.TwinWait(due))
	if a.Wait != nil {
		return a
	}
	due.Release = from.asSeenBy(due.Release)
	params, missing := p.params(def)
	unfit, variablesErr := paramProblem(def, params, missing), checkVariables(def.TaskSpec)
	var err error
	switch runs, whenErr := p.runs(def, due, params, from.Template); {
	case def.Problem != "":
		a.Problem = text.Message(def.Problem)
	case from.Err != nil:
		err = from.Err
	case whenErr == nil && !runs:
		a.Result = &pb.Result{
			Outcome: event.Skipped, Reason: decide.ReasonConditionFalse,
			Message: text.Message("its condition is false: " + strings.Join(strings.Fields(def.When), " ")),
		}
	case unfit != "":
		a.Wait = &pb.Wait{
			Reason: decide.WaitParameter, Message: unfit,
			Timeout: durationpb.New(due.Release.Status.Limits.MissingTask.Duration),
		}
	case whenErr != nil:
		err = fmt.Errorf("when: %w", whenErr)
	case variablesErr != nil:
		// The task was stored while admission was away.
		err = variablesErr
	case def.Window != nil:
		err = a.judgeWindow(def, due)
	case def.Wait != nil:
		a.Targets, err = targetsOf(def.Wait, due.Release, params)
	default:
		a, err = p.attempt(def, due, params, from)
	}
	if err != nil {
		return Attempt{Prepared: &pb.Prepared{RunId: due.RunID, Problem: text.Message(err.Error())}}
	}
	return a
}

// attempt is for a task that has nothing left to wait for but its lock, and in the mid phase the end of the old pods.
func (p *Plan) attempt(def Definition, due decide.DueTask, params map[string]string, from Source) (Attempt, error) {
	lock, lockErr := lockOf(def, due.Release, params)
	request, pod, err := p.request(def, due, params, from)
	prepared := &pb.Prepared{RunId: due.RunID, Lock: lock, Request: request, Warning: imageWarning(def, due)}
	if due.Phase == v1alpha1.PhaseMid && due.Executor.NeedsRunner() {
		if wait := decide.OutageWait(&due.Release.Status); wait != nil {
			prepared, pod = &pb.Prepared{RunId: due.RunID, Wait: wait}, nil
		}
	}
	return Attempt{Prepared: prepared, Pod: pod}, cmp.Or(lockErr, err)
}

// manualProblem says why a task cannot be run by hand, or is empty.
func (p *Plan) manualProblem(due decide.DueTask, from Source) string {
	switch listed := decide.ListedAs(p.Plan, due.Name); {
	case listed == nil && p.App != "":
		return fmt.Sprintf("the workload lists no task of that name; if its app does, name app/%s", p.App)
	case listed == nil:
		return "no task of that name is listed for it"
	case listed.GetPhase() == string(v1alpha1.PhaseMid):
		return "a mid task runs only while no pod does"
	case !due.Executor.NeedsRunner():
		return "only a job, exec, http or metric task can be run by hand"
	case from.Member != nil && decide.AwaitsApp(&from.Member.Status) &&
		!decide.HasMember(&due.Release.Status, from.Member.Name):
		return "the member that it is copied from has a new template, which this release is not for"
	}
	return ""
}

func sourceWait(from Source, due decide.DueTask) *pb.Wait {
	if from.Missing == "" {
		return nil
	}
	return &pb.Wait{
		Reason: decide.WaitNoMember, Message: text.Message(from.Missing),
		Timeout: durationpb.New(due.Release.Status.Limits.MissingTask.Duration),
	}
}

func (p *Plan) runs(
	def Definition, due decide.DueTask, params map[string]string, from *corev1.PodTemplateSpec,
) (bool, error) {
	undecided := []string{"", decide.WaitParameter, decide.WaitApply, decide.WaitNoMember, decide.WaitEarlierTask}
	// A condition that was true stays so, or a moment at zero replicas would drop a migration from its queue.
	if def.When == "" || !slices.Contains(undecided, due.WaitsFor) {
		return true, nil
	}
	rel := due.Release
	changed := func() []string {
		if rel.Status.Changed == nil && len(rel.Status.Causes) > 0 && rel.Status.Causes[0] != v1alpha1.CauseRollback {
			// It began before Bookend recorded paths.
			return workload.WithPathsBelow(workload.WholeTemplate, from)
		}
		return workload.WithPathsBelow(rel.Status.Changed, from)
	}
	return condition.When(def.When, condition.Release{Release: rel, Labels: p.labels, Changed: changed, Params: params})
}

func (a *Attempt) judgeWindow(def Definition, due decide.DueTask) error {
	state, err := windowAt(def.Window, due.Now)
	if state.Open {
		a.Result = &pb.Result{Outcome: event.Succeeded, Reason: "WindowOpen"}
		if !state.Until.IsZero() {
			a.ValidUntil = timestamppb.New(state.Until)
		}
		return nil
	}
	a.Opens, a.Wait = state.Until, &pb.Wait{Reason: decide.WaitWindow, Message: state.Describe()}
	if def.Timeout != nil {
		a.Wait.Timeout = durationpb.New(def.Timeout.Duration)
		a.Wait.Message += ", and the task waits for at most " + def.Timeout.Duration.String()
	} else {
		a.Wait.Deadline = timestamppb.New(state.Until.Add(defaultTimeout))
	}
	return err
}

// lockOf is empty for a task that has none. A Task's lock is its namespace's own.
func lockOf(def Definition, rel *v1alpha1.Release, params map[string]string) (string, error) {
	if def.Lock == "" {
		return "", nil
	}
	name, err := expandName(def.Lock, rel, params)
	if err != nil {
		return "", fmt.Errorf("lock: %w", err)
	}
	if def.Kind == v1alpha1.KindClusterTask {
		return name, nil
	}
	return rel.Namespace + "/" + name, nil
}

func targetsOf(wait *v1alpha1.WaitTask, rel *v1alpha1.Release, params map[string]string) ([]await.Target, error) {
	if wait == nil {
		return nil, nil
	}
	targets := make([]await.Target, len(wait.For))
	for i, entry := range wait.For {
		var err error
		if entry.Selector == nil {
			entry.Name, err = expandName(entry.Name, rel, params)
		}
		if err != nil {
			return nil, fmt.Errorf("wait.for[%d].name: %w", i, err)
		}
		if targets[i], err = await.Parse(entry); err != nil {
			return nil, fmt.Errorf("wait.for[%d].%w", i, err)
		}
	}
	return targets, nil
}
