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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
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
		fmt.Fprintln(cmd.OutOrStdout(),
			text.Line(fmt.Sprintf("%s #%d: %s. It is now %s.", t.Key, head.Spec.Number, s.Answers[index].Message, s.State)))
		return true, nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the %s is recorded, but no watcher has taken it up in %s", action.Type, answerTimeout)
	}
	return err
}

// appendAction does not hold the resourceVersion, which the watcher keeps changing. Admission refuses a lost update.
func appendAction(ctx context.Context, c client.Client, rel *v1alpha1.Release, action v1alpha1.Action) error {
	actions, err := json.Marshal(append(rel.Spec.Actions, action))
	if err != nil {
		return err
	}
	change := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"actions":%s}}`, rel.UID, actions)
	return c.Patch(ctx, rel, client.RawPatch(types.MergePatchType, change))
}
