package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	jsonpatch "gomodules.xyz/jsonpatch/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

const answerTimeout = time.Minute

// actionCommand returns a command that adds the action to the workload's current Release.
func (a *app) actionCommand(action *v1alpha1.Action, short, example string) *cobra.Command {
	cmd := &cobra.Command{
		Use: string(action.Type) + " KIND/NAME", GroupID: groupAct, Short: short, Example: example,
		Args: cobra.RangeArgs(1, 2), ValidArgsFunction: a.completeTarget,
		RunE: func(cmd *cobra.Command, args []string) error { return a.act(cmd, args, *action) },
	}
	cmd.Flags().StringVar(&action.Reason, "reason", "", "why; it goes into the event, with your user name")
	return cmd
}

func (a *app) retryCommand() *cobra.Command {
	return a.actionCommand(&v1alpha1.Action{Type: v1alpha1.ActionRetry}, "Run the failed tasks of a failed release again",
		`  bookend retry deployment/web -n shop --reason "the database is back"`)
}

func (a *app) approveCommand() *cobra.Command {
	action := &v1alpha1.Action{Type: v1alpha1.ActionApprove}
	cmd := a.actionCommand(action, "Pass a task that waits for approval",
		`  bookend approve rollout/web -n shop --reason "CHG-1042"`)
	cmd.Flags().StringVar(&action.Task, "task", "", "which approval, if several wait")
	return cmd
}

func (a *app) rejectCommand() *cobra.Command {
	action := &v1alpha1.Action{Type: v1alpha1.ActionReject}
	cmd := a.actionCommand(action, "Fail a task that waits for approval",
		`  bookend reject rollout/web -n shop --reason "change freeze"`)
	cmd.Flags().StringVar(&action.Task, "task", "", "which approval, if several wait")
	return cmd
}

func addEnforced(cmd *cobra.Command, action *v1alpha1.Action) {
	cmd.Flags().BoolVar(&action.Enforced, "enforced", false,
		"pass over enforced tasks too, which takes the RBAC verb skip-enforced")
}

func (a *app) skipCommand() *cobra.Command {
	action := &v1alpha1.Action{Type: v1alpha1.ActionSkip}
	cmd := a.actionCommand(action, "Go on without the tasks that a release waits for or failed on",
		`  bookend skip deployment/web -n shop --task smoke --reason "the test is broken"
  bookend skip deployment/web -n shop --next --expires 30m --reason "hotfix for INC-77"`)
	cmd.Flags().StringVar(&action.Task, "task", "", "skip only this task")
	addEnforced(cmd, action)
	next := cmd.Flags().Bool("next", false, "skip the pre tasks, or --task, of the next release instead")
	expires := cmd.Flags().Duration("expires", time.Hour, "with --next: how soon that release must start")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case !*next && cmd.Flags().Changed("expires"):
			return errors.New("--expires needs --next")
		case *expires <= 0:
			return errors.New("--expires must be above zero")
		case *next:
			action.NextUntil = &metav1.Time{Time: time.Now().Add(*expires)}
		}
		return nil
	}
	return cmd
}

func (a *app) act(cmd *cobra.Command, args []string, action v1alpha1.Action) error {
	t, err := a.target(args)
	if err != nil {
		return err
	}
	head, err := t.head(cmd.Context())
	if err != nil {
		return err
	}
	action.Task = strings.ToLower(strings.TrimSpace(action.Task))
	if action.NextUntil != nil && action.Task != "" {
		if err := checkTaskExists(cmd.Context(), t.client, head, action.Task); err != nil {
			return err
		}
	}
	if len(action.Reason) > text.MaxMessage {
		return fmt.Errorf("--reason has %d bytes; the limit is %d", len(action.Reason), text.MaxMessage)
	}
	if err := appendAction(cmd.Context(), t.client, head, action); err != nil {
		if strings.Contains(err.Error(), "failed calling webhook") {
			return fmt.Errorf("%w\nNo watcher answers. `bookend unhold --all` works without one", err)
		}
		return err
	}

	ctx, cancel := context.WithTimeout(cmd.Context(), answerTimeout)
	defer cancel()
	index := len(head.Spec.Actions) - 1
	err = t.until(ctx, func(all release.History) (bool, error) {
		at := slices.IndexFunc(all, func(rel *v1alpha1.Release) bool { return rel.UID == head.UID })
		if at < 0 {
			return true, errors.New("the release was deleted")
		}
		s := &all[at].Status
		if index >= len(s.Answers) {
			return false, nil
		}
		if !s.Answers[index].Accepted {
			return true, errors.New(text.Line(s.Answers[index].Message))
		}
		outcome := "It is now " + string(s.State)
		if action.Type == v1alpha1.ActionApprove && s.Reason == decide.WaitApproval {
			outcome += ", " + s.Message
		}
		if s.RolledBack.Release != "" && (s.Order == v1alpha1.OrderRestore || s.Ended != "") {
			outcome = "The failed template returns; its " + s.RolledBack.Message
		}
		fmt.Fprintln(cmd.OutOrStdout(),
			text.Line(fmt.Sprintf("%s #%d: %s. %s.", t.Key, head.Spec.Number, s.Answers[index].Message, outcome)))
		return true, nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the %s is recorded, but no watcher has taken it up in %s", action.Type, answerTimeout)
	}
	return err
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
