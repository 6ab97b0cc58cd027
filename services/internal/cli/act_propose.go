package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// proposal is an action that is bound to one release.
type proposal struct {
	triage.Proposal
	release *v1alpha1.Release
}

// propose returns what the command would add to which Release. It returns at least one, or an error.
func (t target) propose(
	ctx context.Context, rel *v1alpha1.Release, action v1alpha1.Action, tasks []string,
) (all []proposal, _ error) {
	switch {
	case action.Policy && t.Kind == workload.KindApp:
		return t.proposeForMembers(ctx, action)
	case action.NextUntil != nil && len(tasks) > 0:
		for _, task := range tasks {
			action.Task = task
			p, err := triage.Propose(rel, action)
			if err := cmp.Or(err, t.checkOwnTask(ctx, rel, action.Task)); err != nil {
				return nil, err
			}
			all = append(all, proposal{p, rel})
		}
		return all, nil
	}
	p, err := triage.Propose(rel, action, tasks...)
	isForFailure := action.Type == v1alpha1.ActionRetry || action.Type == v1alpha1.ActionSkip && err != nil
	if isForFailure && !p.Restore {
		err = cmp.Or(t.checkFailedFirst(ctx, rel, action.Type, tasks), err)
	}
	if err != nil {
		return nil, fmt.Errorf("nothing was done: %w", err)
	}
	return []proposal{{p, rel}}, nil
}

// proposeForMembers is for an app's policy, because enforced tasks attach to its members.
func (t target) proposeForMembers(ctx context.Context, action v1alpha1.Action) (all []proposal, _ error) {
	releases, _, err := listReleases(ctx, t.client, client.InNamespace(t.Namespace))
	for _, rel := range releases {
		isMember := rel.Status.App == t.Name && rel.Status.Ended == ""
		if !isMember || action.NextUntil == nil && decide.UnmetPolicy(&rel.Status) == nil {
			continue
		}
		p, err := triage.Propose(rel, action)
		if err != nil {
			return nil, fmt.Errorf("nothing was done: %s: %w", title(rel), err)
		}
		all = append(all, proposal{p, rel})
	}
	if len(all) == 0 {
		err = cmp.Or(err, errors.New("nothing was done: no member of the app has an enforced task in its way"))
	}
	return all, err
}

// checkFailedFirst names the command for the release that failed first, if that is another one.
func (t target) checkFailedFirst(
	ctx context.Context, rel *v1alpha1.Release, verb v1alpha1.ActionType, tasks []string,
) error {
	all, err := t.neighbours(ctx, rel)
	origin := triage.Origin(rel, all)
	if app := triage.AppOf(rel, all); app != nil && rel.Status.State == v1alpha1.StateSucceeded {
		// It shows the failure of its app's post tasks.
		origin = triage.Origin(app, all)
	}
	if origin == rel || origin.Status.Ended != "" || origin.Status.State != v1alpha1.StateFailed {
		return err
	}
	instead := commandFor(string(verb), origin)
	if len(tasks) > 0 {
		instead += " --task " + strings.Join(tasks, ",")
	}
	return fmt.Errorf("%s failed because %s did, and goes on when that does. Run `%s`", title(rel), title(origin), instead)
}

// checkOwnTask refuses a task that does not exist, or that only the workload's app has.
func (t target) checkOwnTask(ctx context.Context, rel *v1alpha1.Release, name string) error {
	isNamed := func(t v1alpha1.TaskStatus) bool { return t.Name == name }
	all, err := t.neighbours(ctx, rel)
	app := triage.AppOf(rel, all)
	if app != nil && slices.ContainsFunc(app.Status.Tasks, isNamed) && !slices.ContainsFunc(rel.Status.Tasks, isNamed) {
		return fmt.Errorf("nothing was done: task %s is its app's, so name %s", name, release.KeyOf(app))
	}
	return cmp.Or(err, checkTaskExists(ctx, t.client, rel, name))
}

// checkTaskExists keeps a misspelt name from being accepted, and then doing nothing.
func checkTaskExists(ctx context.Context, c client.Client, head *v1alpha1.Release, name string) error {
	if slices.ContainsFunc(head.Status.Tasks, func(t v1alpha1.TaskStatus) bool { return t.Name == name }) {
		return nil
	}
	for _, definition := range []client.Object{&v1alpha1.Task{}, &v1alpha1.ClusterTask{}} {
		// A user who may not read the definitions has only the release to go by.
		if c.Get(ctx, client.ObjectKey{Namespace: head.Namespace, Name: name}, definition) == nil {
			return nil
		}
	}
	return fmt.Errorf("the current release has no task named %s, and you can read no Task or ClusterTask of that name",
		name)
}
