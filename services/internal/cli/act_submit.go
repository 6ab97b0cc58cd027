package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	jsonpatch "gomodules.xyz/jsonpatch/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

const answerTimeout = time.Minute

// outcome is what came of an action that was accepted.
type outcome struct {
	message    string
	passedOver []string
}

// submit adds the action to this Release and to no other, and returns the watcher's answer.
func (t target) submit(ctx context.Context, rel *v1alpha1.Release, action v1alpha1.Action) (result outcome, _ error) {
	if err := t.checkAction(ctx, rel, action); err != nil {
		return result, err
	}
	before := rel.DeepCopy()
	if err := appendAction(ctx, t.client, rel, action); err != nil {
		if strings.Contains(err.Error(), "failed calling webhook") {
			return result, fmt.Errorf("%w\nNo watcher answers. `bookend unhold --all` works without one", err)
		}
		return result, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	index := len(rel.Spec.Actions) - 1
	err := t.until(ctx, func(all release.History) (bool, error) {
		after := all.Named(rel.Name)
		switch {
		case after == nil:
			return true, errReleaseDeleted
		case index >= len(after.Status.Answers):
			return false, nil
		case !after.Status.Answers[index].Accepted:
			return true, errors.New(text.Line(after.Status.Answers[index].Message))
		}
		if after.Status.Order == v1alpha1.OrderDismiss {
			// A command that follows this one must not find the failure still showing.
			return false, nil
		}
		result.message = fmt.Sprintf("%s: %s. %s.", title(rel), after.Status.Answers[index].Message, standing(after, action))
		result.passedOver = triage.PassedOver(before, after)
		return true, nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the %s is recorded, but no watcher has taken it up in %s", action.Type, answerTimeout)
	}
	return result, err
}

// standing says where an action has left the release.
func standing(rel *v1alpha1.Release, action v1alpha1.Action) string {
	switch s := &rel.Status; {
	case action.Type == v1alpha1.ActionDismiss:
		return "The failed template is still refused"
	case s.RolledBack.Release != "" && (s.Order == v1alpha1.OrderRestore || s.Ended != ""):
		return "The failed template returns; its " + s.RolledBack.Message
	case action.Type == v1alpha1.ActionApprove && s.Reason == decide.WaitApproval:
		return fmt.Sprintf("It is now %s, %s", s.State, s.Message)
	default:
		return "It is now " + string(s.State)
	}
}

// checkAction refuses what the watcher would take, but to no effect.
func (t target) checkAction(ctx context.Context, rel *v1alpha1.Release, action v1alpha1.Action) error {
	switch {
	case len(action.Reason) > text.MaxMessage:
		return fmt.Errorf("the reason has %d bytes; the limit is %d", len(action.Reason), text.MaxMessage)
	case action.NextUntil != nil && action.Task != "":
		return checkTaskExists(ctx, t.client, rel, action.Task)
	case action.NextUntil != nil, action.Restore,
		action.Type != v1alpha1.ActionRetry && action.Type != v1alpha1.ActionSkip:
		return nil
	case action.Task != "" && decide.Refusal(rel, action) == nil:
		// The task is the release's own.
		return nil
	}
	origin, err := t.failedFirst(ctx, rel)
	if origin == nil {
		return err
	}
	instead := commandFor(string(action.Type), origin)
	if action.Task != "" {
		instead += " --task " + action.Task
	}
	return fmt.Errorf("%s failed because %s did, and goes on when that does. Run `%s`", title(rel), title(origin), instead)
}

// failedFirst returns another workload's current release with which this one failed, or nil.
func (t target) failedFirst(ctx context.Context, rel *v1alpha1.Release) (*v1alpha1.Release, error) {
	if !triage.FailedWithAnother(rel) {
		return nil, nil
	}
	all, err := t.neighbours(ctx, rel)
	if origin := triage.Origin(rel, all); origin != rel && origin.Status.Ended == "" {
		return origin, nil
	}
	return nil, err
}

// checkTaskExists keeps a misspelt skip for the next release from being accepted and then skipping nothing.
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

// appendAction has the API server add the action to the end of the list, whoever else adds one at the same time.
// It leaves rel as that write stored it.
func appendAction(ctx context.Context, c client.Client, rel *v1alpha1.Release, action v1alpha1.Action) error {
	apply := func(operations ...jsonpatch.Operation) error {
		change, err := json.Marshal(append(operations, jsonpatch.NewOperation("test", "/metadata/uid", rel.UID)))
		if err != nil {
			return err
		}
		return c.Patch(ctx, rel, client.RawPatch(types.JSONPatchType, change))
	}
	const list = "/spec/actions"
	if len(rel.Spec.Actions) == 0 {
		// The test fails if someone else has started the list since.
		err := apply(jsonpatch.NewOperation("test", list, json.RawMessage("null")),
			jsonpatch.NewOperation("add", list, []v1alpha1.Action{action}))
		if !apierrors.IsInvalid(err) || c.Get(ctx, client.ObjectKeyFromObject(rel), rel) != nil ||
			len(rel.Spec.Actions) == 0 {
			return err
		}
	}
	return apply(jsonpatch.NewOperation("add", list+"/-", action))
}
