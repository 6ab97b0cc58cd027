package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Proposal is an action, with the words that its person sees before it is taken.
type Proposal struct {
	v1alpha1.Action
	// Effects has a sentence for each thing that it does.
	Effects []string `json:"effects"`
}

// Propose binds an action to the release as it is now, or says why it would be refused.
// A skip may be for several tasks.
func Propose(rel *v1alpha1.Release, action v1alpha1.Action, tasks ...string) (Proposal, error) {
	if len(tasks) == 0 {
		tasks = []string{action.Task}
	}
	var p Proposal
	for i, task := range tasks {
		action.Task = task
		bound, err := decide.Bind(rel, action)
		if err != nil {
			return p, err
		}
		if i > 0 && (bound.Restore || p.Restore) {
			return p, fmt.Errorf("the release that was rolled back failed on task %s alone", rel.Status.RolledBack.Task)
		}
		if i > 0 {
			bound.Task, bound.Steps = "", append(p.Steps, bound.Steps...)
		}
		p.Action, p.Effects = bound.Action, append(p.Effects, effectsOf(rel, bound)...)
	}
	return p, nil
}

var verbs = map[v1alpha1.ActionType]string{
	v1alpha1.ActionApprove: "This approves", v1alpha1.ActionReject: "This rejects",
	v1alpha1.ActionRetry: "This runs again", v1alpha1.ActionSkip: "This passes over",
	v1alpha1.ActionUnhold: "This passes over",
}

func effectsOf(rel *v1alpha1.Release, b decide.Bound) (effects []string) {
	switch failed := rel.Status.RolledBack; {
	case b.Restore && b.Type == v1alpha1.ActionSkip:
		return []string{"The failed template returns, and passes over task " + failed.Task + ": " + failed.Message,
			"Its other tasks run again, a migration too"}
	case b.Restore:
		return []string{"The failed template returns: " + failed.Message, "Its tasks run again, a migration too"}
	case b.Type == v1alpha1.ActionDismiss:
		return []string{"The failure no longer shows. The failed template is still refused"}
	case b.NextUntil != nil:
		return []string{"The next release passes over " + SkippedAhead(b.Action)}
	}
	for _, step := range b.Tasks {
		effects = append(effects, verbs[b.Type]+" "+describe(step))
	}
	if b.PassesApp != "" {
		effects = append(effects, fmt.Sprintf("This passes over the tasks of app %s, and its migration if it has one",
			b.PassesApp))
	}
	return effects
}

// SkippedAhead says which tasks a skip for the next release is for.
func SkippedAhead(a v1alpha1.Action) string {
	switch {
	case a.Task != "":
		return "task " + a.Task
	case a.Policy:
		return "its enforced pre tasks, and runs the others"
	case a.Enforced:
		return "every pre task, a migration too; --policy passes over the enforced ones alone"
	}
	return "every pre task that is not enforced, a migration too"
}

func describe(t decide.Step) string {
	label := Label(t.TaskStatus)
	if t.Enforced {
		label = "enforced " + label
	}
	switch {
	case t.Earlier > 0:
		return fmt.Sprintf("%s of release #%d, which has not ended", label, t.Earlier)
	case Failed(t.TaskStatus):
		return label + ", which failed: " + t.Message
	case Awaits(t.TaskStatus):
		return label + ", which waits for approval"
	case t.Wait != nil:
		return label + ", which waits: " + t.Wait.Message
	case t.State == v1alpha1.TaskRunning && !t.CancelOnSuperseded:
		return label + ", which goes on running, and whose result will not count"
	case t.State.Active():
		return label + ", which has not ended"
	}
	return label + ", which has not run"
}

// Offers returns the actions that the release would accept from someone who has the right to them.
func Offers(rel *v1alpha1.Release) (offers []Proposal) {
	offer := func(a v1alpha1.Action) {
		if p, err := Propose(rel, a); err == nil {
			offers = append(offers, p)
		}
	}
	for _, t := range Tasks(rel, Awaits) {
		offer(v1alpha1.Action{Type: v1alpha1.ActionApprove, Task: t.Name})
		offer(v1alpha1.Action{Type: v1alpha1.ActionReject, Task: t.Name})
	}
	offer(v1alpha1.Action{Type: v1alpha1.ActionRetry})
	// Each task gets a skip of its own.
	stoppers, _ := decide.Bind(rel, v1alpha1.Action{Type: v1alpha1.ActionSkip, Enforced: true})
	for _, t := range stoppers.Tasks {
		offer(v1alpha1.Action{Type: v1alpha1.ActionSkip, Task: t.Name, Enforced: t.Enforced})
	}
	if failed := rel.Status.RolledBack; stoppers.Restore {
		offer(v1alpha1.Action{Type: v1alpha1.ActionSkip, Task: failed.Task, Enforced: failed.Enforced})
	}
	offer(v1alpha1.Action{Type: v1alpha1.ActionDismiss})
	return offers
}

// LostApprovals warns of the approvals that a release would lose if another took its place.
func LostApprovals(rel *v1alpha1.Release) []string {
	var people []string
	for _, t := range rel.Status.Tasks {
		if t.Phase.Holds() && rel.Status.PassedAt == nil && rel.Status.Ended == "" {
			people = append(people, t.ApprovedBy...)
		}
	}
	people = slices.Compact(slices.Sorted(slices.Values(people)))
	if len(people) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("this replaces release #%d of %s, which %s approved: the new one has to be approved again",
		rel.Spec.Number, release.KeyOf(rel), strings.Join(people, " and "))}
}
