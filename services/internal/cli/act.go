package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// actionCommand returns a command that adds the action to the workload's current Release.
func (a *app) actionCommand(action *v1alpha1.Action, short, example string) *cobra.Command {
	cmd := &cobra.Command{
		Use: string(action.Type) + " KIND/NAME", GroupID: groupAct, Short: short, Example: example,
		Args: needsTarget, ValidArgsFunction: a.completeTarget,
		RunE: func(cmd *cobra.Command, args []string) error { return a.act(cmd, args, *action) },
	}
	cmd.Flags().StringVar(&action.Reason, "reason", "", "why; it goes into the event, with your user name")
	cmd.Flags().StringVar(&a.meant.release, "release", "", "refuse unless the current release has this number or name")
	cmd.Flags().StringVar(&a.meant.image, "image", "", "refuse unless the current release has this image")
	return cmd
}

func (a *app) retryCommand() *cobra.Command {
	return a.actionCommand(&v1alpha1.Action{Type: v1alpha1.ActionRetry}, "Run the failed tasks of a failed release again",
		`  bookend retry deployment/web -n shop --reason "the database is back"`)
}

func (a *app) approveCommand() *cobra.Command {
	return a.answerCommand(v1alpha1.ActionApprove, "Pass a task that waits for approval",
		`  bookend approve rollout/web -n shop --image shop/web:1.4.2 --reason "CHG-1042"`)
}

func (a *app) rejectCommand() *cobra.Command {
	return a.answerCommand(v1alpha1.ActionReject, "Fail a task that waits for approval",
		`  bookend reject rollout/web -n shop --release 7 --reason "change freeze"`)
}

func (a *app) answerCommand(answer v1alpha1.ActionType, short, example string) *cobra.Command {
	action := &v1alpha1.Action{Type: answer}
	cmd := a.actionCommand(action, short, example)
	cmd.Flags().StringVar(&action.Task, "task", "", "which approval, if several wait")
	cmd.Flags().BoolVarP(&a.meant.yes, "yes", "y", false, "do not ask; it asks only at a terminal, and never if CI is set")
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
	ctx := cmd.Context()
	t, err := a.target(args)
	if err != nil {
		return err
	}
	head, err := t.head(ctx)
	if err != nil {
		return err
	}
	action.Task = strings.ToLower(strings.TrimSpace(action.Task))
	if err := a.meant.check(cmd, t, head, action); err != nil {
		return err
	}
	outcome, err := t.submit(ctx, head, action)
	if err != nil {
		return err
	}
	for _, what := range outcome.passedOver {
		cmd.PrintErrln("warning: this passed over " + text.Line(what))
	}
	fmt.Fprintln(cmd.OutOrStdout(), text.Line(outcome.message))
	return nil
}
