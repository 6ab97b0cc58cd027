package decide

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// A person acts on what they saw, and the release may have moved on since. So an action lists the steps that were
// shown, and is refused if it would affect any other.

// Step is a task that an action would answer, pass over or run again.
type Step struct {
	v1alpha1.TaskStatus
	// Earlier is the number of the release that the attempt is left from, or else zero.
	Earlier int32
}

// Bound is an action with all that it would affect now, to show to its person.
type Bound struct {
	v1alpha1.Action
	Tasks []Step
	// PassesApp names the app whose tasks it would pass over, if any.
	PassesApp string
}

// Bind returns the action with the steps and the images that it would affect now, or why it would be refused.
func Bind(rel *v1alpha1.Release, action v1alpha1.Action) (Bound, error) {
	d := arbiter{newMachine(rel, time.Time{})}
	action.Restore = action.Restore || d.meansRolledBack(ActionToProto(action))
	e, err := d.consider(ActionToProto(action))
	b := Bound{Action: action}
	b.Steps = d.stepsOf(e)
	if len(b.Images) == 0 && len(b.Steps) > 0 {
		b.Images, _ = Images(rel)
	}
	for _, t := range e.tasks {
		step := Step{TaskStatus: *t.TaskStatus}
		if t.inherited {
			step.Earlier = t.release.GetNumber()
		}
		b.Tasks = append(b.Tasks, step)
	}
	if e.passesApp {
		b.PassesApp = d.App
	}
	return b, cmp.Or(err, d.checkSeen(ActionToProto(b.Action), e))
}

// Images returns those of the release, or of an app's members. added are those that only its pass would let run.
func Images(rel *v1alpha1.Release) (all, added []string) {
	for _, m := range rel.Status.Members {
		all = append(all, m.Images...)
		if !m.Exempt {
			added = append(added, m.NewImages...)
		}
	}
	if len(all) == 0 {
		for _, image := range rel.Spec.Template.Images {
			all = append(all, image.Image)
			if !slices.Contains(rel.Status.PreviousImages, image) {
				added = append(added, image.Image)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all))), slices.Compact(slices.Sorted(slices.Values(added)))
}

// stepOf is like pre/backup. Each time that the release goes on after a failure, its steps get new names.
func (d arbiter) stepOf(t attempt) string {
	name := string(t.Phase) + "/" + t.Name
	if t.inherited {
		name = fmt.Sprintf("release-%d/%s", t.release.GetNumber(), name)
	}
	if d.Retries > 0 {
		name += fmt.Sprint("@", d.Retries+1)
	}
	return name
}

func (d arbiter) stepsOf(e effect) (steps []string) {
	for _, t := range e.tasks {
		steps = append(steps, d.stepOf(t))
	}
	if e.passesApp {
		steps = append(steps, "app/"+d.App)
	}
	return steps
}

// fits reports whether the action's task and steps allow for this task.
func (d arbiter) fits(a *pb.Action, t attempt) bool {
	return cmp.Or(a.GetTask(), t.Name) == t.Name && (len(a.GetSteps()) == 0 || slices.Contains(a.GetSteps(), d.stepOf(t)))
}

func (d arbiter) checkSeen(a *pb.Action, e effect) error {
	steps := d.stepsOf(e)
	if slices.ContainsFunc(steps, func(step string) bool { return !slices.Contains(a.GetSteps(), step) }) {
		// A list of strings always encodes.
		list, _ := json.Marshal(steps)
		return fmt.Errorf("this %s would affect the steps %s, and the action does not list them all: "+
			"look at the release again, and give those as its steps if you mean them", a.GetType(), list)
	}
	_, added := Images(d.rel)
	for _, image := range added {
		if len(a.GetImages()) > 0 && !slices.Contains(a.GetImages(), image) {
			return fmt.Errorf("the release also brings the image %s, which the action does not name", image)
		}
	}
	return nil
}

func (d arbiter) movedOn(a *pb.Action) error {
	return fmt.Errorf("the release is not at %s, so look at it again: it is %s",
		strings.Join(a.GetSteps(), " or "), strings.TrimSuffix(string(d.State)+", "+d.Message, ", "))
}

// unfinished returns every task that a person could still pass over.
func (d arbiter) unfinished() []attempt {
	return where(d.attempts(), func(t attempt) bool {
		return !t.dismissed && (!t.State.Done() || failsRelease(t.TaskStatus) || t.Redefined != nil)
	})
}

// isInTheWay reports whether the release needs the task in the phase that it is at, now or after others.
func (d arbiter) isInTheWay(t attempt) bool {
	switch {
	case !waitedFor(t.TaskStatus):
		return false
	case t.inherited:
		return d.PassedAt == nil
	case t.Phase == v1alpha1.PhasePre:
		return !d.closed(t.Phase)
	}
	return phase(d.ReleaseStatus, t.Phase) != nil && t.Phase != v1alpha1.PhaseOnFailure
}

// isCurrent is false for a task whose turn has yet to come.
func (d arbiter) isCurrent(t attempt) bool {
	return t.State != v1alpha1.TaskPending || hasTurn(d.ReleaseStatus, t.TaskStatus)
}

// stoppers returns what keeps the release where it is: the tasks that failed, or else those that wait for a person or
// for the world, or else those that run. So a migration is not skipped with the backup or the freeze beside it.
func (d arbiter) stoppers() []attempt {
	current := where(d.unfinished(), func(t attempt) bool { return d.isInTheWay(t) && d.isCurrent(t) })
	failed := where(current, func(t attempt) bool { return failsRelease(t.TaskStatus) })
	if len(failed) > 0 || d.State.Finished() {
		return failed
	}
	waiting := where(current, func(t attempt) bool {
		lacksParameter := t.Wait != nil && t.Wait.Reason == WaitParameter
		return !t.Executor.NeedsRunner() || t.Missing || t.NotBefore != nil || lacksParameter
	})
	if len(waiting) > 0 {
		return waiting
	}
	return current
}

// showSteps puts the stoppers in the status, for those who act with kubectl.
func (d arbiter) showSteps() {
	d.Steps = nil
	if d.Ended == "" {
		d.Steps = d.stepsOf(effect{tasks: d.stoppers()})
	}
}
