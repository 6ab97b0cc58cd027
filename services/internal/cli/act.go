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
func actionCommand(k *kubeFlags, action *v1alpha1.Action, short, example string) *cobra.Command {
	var meant meantRelease
	cmd := &cobra.Command{
		Use: string(action.Type) + " KIND/NAME", GroupID: groupAct, Short: short, Example: example,
		Args: needsTarget, ValidArgsFunction: k.completeTarget,
		RunE: func(cmd *cobra.Command, args []string) error { return act(k, cmd, args, *action, meant) },
	}
	cmd.Flags().StringVar(&action.Reason, "reason", "", "why; it goes into the event, with your user name")
	cmd.Flags().StringVar(&meant.release, "release", "",
		"refuse unless the current release, or the one that was rolled back, has this number or name")
	cmd.Flags().StringVar(&meant.image, "image", "", "refuse unless the current release has this image")
	if isAnswer(action.Type) {
		cmd.Flags().BoolVarP(&meant.yes, "yes", "y", false, "do not ask; it asks only at a terminal, and never if CI is set")
	}
	return cmd
}

func actionCommands(k *kubeFlags) []*cobra.Command {
	return []*cobra.Command{
		actionCommand(k, &v1alpha1.Action{Type: v1alpha1.ActionRetry}, "Run the failed tasks of a failed release again",
			`  bookend retry deployment/web -n shop --reason "the database is back"`),
		actionCommand(k, &v1alpha1.Action{Type: v1alpha1.ActionDismiss},
			"Stop showing the failure of a release that was rolled back",
			`  bookend dismiss deployment/web -n shop --reason "reverted in Git"`),
		answerCommand(k, v1alpha1.ActionApprove, "Pass a task that waits for approval",
			`  bookend approve rollout/web -n shop --image shop/web:1.4.2 --reason "CHG-1042"`),
		answerCommand(k, v1alpha1.ActionReject, "Fail a task that waits for approval",
			`  bookend reject rollout/web -n shop --release 7 --reason "change freeze"`),
		skipCommand(k), unholdCommand(k), resumeCommand(k),
	}
}

func answerCommand(k *kubeFlags, answer v1alpha1.ActionType, short, example string) *cobra.Command {
	action := &v1alpha1.Action{Type: answer}
	cmd := actionCommand(k, action, short, example)
	cmd.Flags().StringVar(&action.Task, "task", "", "which approval, if several wait")
	return cmd
}

func addEnforced(cmd *cobra.Command, action *v1alpha1.Action) {
	cmd.Flags().BoolVar(&action.Enforced, "enforced", false,
		"pass over enforced tasks too, which takes the RBAC verb skip-enforced")
}

func skipCommand(k *kubeFlags) *cobra.Command {
	action := &v1alpha1.Action{Type: v1alpha1.ActionSkip}
	cmd := actionCommand(k, action, "Go on without the tasks that a release waits for or failed on",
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

func act(k *kubeFlags, cmd *cobra.Command, args []string, action v1alpha1.Action, meant meantRelease) error {
	ctx := cmd.Context()
	t, err := k.target(args)
	if err != nil {
		return err
	}
	head, err := t.head(ctx)
	if err != nil {
		return err
	}
	action.Task = strings.ToLower(strings.TrimSpace(action.Task))
	about := head
	if failed := meant.rolledBack(ctx, t, head, action); failed != nil {
		about, action.Restore = failed, action.Type != v1alpha1.ActionDismiss
	}
	if err := meant.check(cmd, t, about, action); err != nil {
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
