package decide

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// ReasonSkipped marks a task that a person has passed over.
const ReasonSkipped = "Skipped"

// SkippedByPerson reports whether a skip or an unhold has passed over the task.
func SkippedByPerson(t v1alpha1.TaskStatus) bool { return t.Reason == ReasonSkipped }

func (d arbiter) considerSkip(a *pb.Action) (effect, error) {
	if a.GetNextUntil() != nil {
		return effect{carryOut: func() { d.NextSkips = append(d.NextSkips, actionFromProto(a)) }}, nil
	}
	tasks := d.meantBySkip(a)
	if len(tasks) == 0 {
		return effect{}, d.nothingToSkip(a)
	}
	return effect{tasks: tasks, carryOut: func() {
		d.skip(a, tasks)
		failedOnTask := d.State == v1alpha1.StateFailed && d.Reason == ReasonTaskFailed
		if failedOnTask && !slices.ContainsFunc(d.tasksOf(d.FailedPhase), failsRelease) {
			d.retry(&pb.Event{Action: a})
		}
	}}, mayPassOver(a, tasks)
}

// meantBySkip returns the tasks that the skip names, or else the stoppers.
func (d arbiter) meantBySkip(a *pb.Action) []attempt {
	named := where(d.unfinished(), func(t attempt) bool { return d.fits(a, t) && (t.Enforced || !a.GetPolicy()) })
	switch current := where(named, d.isCurrent); {
	case len(a.GetSteps()) > 0:
		return named
	case a.GetPolicy():
		return where(named, d.isInTheWay)
	case a.GetTask() == "":
		return d.stoppers()
	case len(current) > 0:
		// The same task may also be listed at a later pause.
		return current
	}
	return named
}

func (d arbiter) nothingToSkip(a *pb.Action) error {
	switch {
	case len(a.GetSteps()) > 0:
		return d.movedOn(a)
	case isApp(d.ReleaseStatus) && (d.Blocker.Reason == WaitMemberPolicy || d.Blocker.Reason == WaitWindow):
		return fmt.Errorf("the app waits for an enforced task of %s: name that, or use --policy", d.Blocker.Workload)
	case d.Blocker.Reason == WaitMemberAhead:
		return fmt.Errorf("the app waits for a member, and for no task: to let %s go on, unhold it", d.Blocker.Workload)
	case a.GetPolicy():
		return errors.New("no enforced task is in the release's way")
	case a.GetTask() != "":
		return fmt.Errorf("the release has no unfinished or failed task named %s", a.GetTask())
	case d.State == v1alpha1.StateFailed && failedWithAnother(d.ReleaseStatus):
		return d.actOnOther()
	case awaitsApp(d.ReleaseStatus):
		return fmt.Errorf("the release waits for no task of its own; to skip one of its app's, name app/%s", d.App)
	}
	return errors.New("the release waits for no task")
}

func mayPassOver(a *pb.Action, tasks []attempt) error {
	i := slices.IndexFunc(tasks, func(t attempt) bool { return t.Enforced })
	if i >= 0 && !a.GetEnforced() && !a.GetPolicy() {
		return fmt.Errorf("task %s is enforced: passing over it takes the RBAC verb %s, and `skip --policy` or --enforced",
			tasks[i].Name, v1alpha1.SkipEnforcedVerb)
	}
	return nil
}

func (d arbiter) skip(a *pb.Action, tasks []attempt) {
	for _, t := range tasks {
		d.dismiss(t, &pb.Result{Outcome: event.Skipped, Reason: ReasonSkipped, Message: byActor("skipped", a)})
		if t.Mode == v1alpha1.Blocking && !t.inherited {
			d.warn(describeSkip(t.TaskStatus))
		}
	}
}

func describeSkip(t *v1alpha1.TaskStatus) string {
	return fmt.Sprintf("%s task %s was %s", t.Phase, t.Name, t.Message)
}

// withSkips adds the blocking tasks that were skipped to a message of the release, unless it says so already.
func (d *draft) withSkips(message string) string {
	var names []string
	for _, t := range openSkips(d.ReleaseStatus) {
		if !strings.HasSuffix(message, describeSkip(&t)) {
			names = append(names, t.Name)
		}
	}
	if len(names) == 0 {
		return message
	}
	return message + " (skipped: " + strings.Join(names, ", ") + ")"
}

// skipAhead takes up the skips that were asked for before the release began.
func (d arbiter) skipAhead(skips []*pb.Action) {
	for _, a := range skips {
		if d.now.Before(a.GetNextUntil().AsTime()) {
			d.Skips = append(d.Skips, actionFromProto(a))
			d.emit(subject.ReleaseActed, &pb.Event{Action: a, Message: byActor("skip", a)})
		}
	}
	d.applySkips()
}

// applySkips is called again for each new plan, which may have more tasks.
func (d arbiter) applySkips() {
	for _, a := range skipsToProto(d.Skips, d.Skip) {
		d.skip(a, where(d.unfinished(), func(t attempt) bool {
			// With no name, it is only for what holds the pods.
			meant := t.Name == a.GetTask() || a.GetTask() == "" && d.isInTheWay(t) &&
				(t.inherited || t.Phase == v1alpha1.PhasePre)
			allowed := t.Enforced == a.GetPolicy() || t.Enforced && a.GetEnforced()
			return meant && allowed && t.Phase != v1alpha1.PhaseManual
		}))
	}
}

// skipsToProto also takes the one skip that an earlier Bookend may have stored.
func skipsToProto(skips []v1alpha1.Action, stored *v1alpha1.Action) (all []*pb.Action) {
	if stored != nil {
		all = append(all, ActionToProto(*stored))
	}
	for _, a := range skips {
		all = append(all, ActionToProto(a))
	}
	return all
}

// openSkips returns the blocking tasks that a person skipped in this release, and that have not passed by hand since.
func openSkips(s *v1alpha1.ReleaseStatus) (skipped []v1alpha1.TaskStatus) {
	for _, t := range s.Tasks {
		if SkippedByPerson(t) && t.Mode == v1alpha1.Blocking && !passedByHand(s, t.Name) {
			skipped = append(skipped, t)
		}
	}
	return skipped
}

// missedBefore names the tasks that were skipped earlier, and that this release has neither passed nor skipped again.
func missedBefore(s *v1alpha1.ReleaseStatus) []string {
	return slices.DeleteFunc(slices.Clone(s.Missed), func(name string) bool {
		return slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
			return t.Name == name && (t.State == v1alpha1.TaskSucceeded || SkippedByPerson(t) && t.Mode == v1alpha1.Blocking)
		})
	})
}

// missed names the skipped tasks that the next release has to know of.
// An approval or a window speaks of one release only.
func missed(s *v1alpha1.ReleaseStatus) []string {
	names := missedBefore(s)
	for _, t := range openSkips(s) {
		if t.Executor.NeedsRunner() && !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names
}

// warnOfMissed keeps a restart or a small change from hiding that a migration never ran.
func (d *draft) warnOfMissed() {
	for _, name := range missedBefore(d.ReleaseStatus) {
		d.warnOnce(describeMissed(name))
	}
}

func describeMissed(name string) string {
	return "task " + name + " was skipped in an earlier release, and has not passed since"
}
