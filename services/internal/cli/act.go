package cli

import (
	"errors"
	"fmt"
	"slices"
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
	cmd.Flags().StringSliceVar(&meant.images, "image", nil,
		"refuse unless the current release has these images and, without --release, no other that is new")
	if asksFirst(action.Type) {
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
	cmd := actionCommand(k, action, "Go on without the tasks that a release failed on or waits for now",
		`  bookend skip deployment/web -n shop --task smoke --reason "the test is broken"
  bookend skip deployment/web -n shop --next --policy --reason "hotfix for INC-77"`)
	cmd.Long = `Pass over the tasks that have failed. If none has, pass over those that wait for a person, a window or an
object. If there are none of those either, pass over those that are running. Later tasks still run.`
	cmd.Flags().StringSlice("task", nil, "skip only these tasks, also if their turn has yet to come")
	cmd.Flags().BoolVar(&action.Policy, "policy", false,
		"skip the enforced tasks and no others, which takes the RBAC verb skip-enforced; for an app, those of its members")
	cmd.MarkFlagsMutuallyExclusive("task", "policy")
	addEnforced(cmd, action)
	next := cmd.Flags().Bool("next", false, "act on the next release: on all its pre tasks, or on --task or --policy")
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
	tasks, err := typedTasks(cmd, action)
	if err != nil {
		return err
	}
	about := head
	if failed := meant.rolledBack(ctx, t, head, action); failed != nil {
		about, action.Restore = failed, action.Type != v1alpha1.ActionDismiss
	}
	if err := meant.check(cmd, about); err != nil {
		return err
	}
	if about == head && !cmd.Flags().Changed("release") {
		action.Images = meant.trimmedImages()
	}
	proposals, err := t.propose(ctx, head, action, tasks)
	if err != nil {
		return err
	}
	if err := meant.confirm(cmd, about, proposals); err != nil {
		return err
	}
	for _, p := range proposals {
		after, answer, err := submit(ctx, t.client, p.release, p.Action)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), text.Line(fmt.Sprintf("%s: %s. %s.", title(after), answer,
			standing(after, p.Action))))
	}
	return nil
}

// typedTasks returns the names in --task, which only a skip takes several of.
func typedTasks(cmd *cobra.Command, action v1alpha1.Action) ([]string, error) {
	typed := []string{action.Task}
	if action.Type == v1alpha1.ActionSkip {
		// skipCommand has defined the flag.
		typed, _ = cmd.Flags().GetStringSlice("task")
	}
	tasks := slices.Compact(slices.Sorted(slices.Values(commaList(typed...))))
	if cmd.Flags().Changed("task") && len(tasks) == 0 || len(tasks) > 1 && action.Type != v1alpha1.ActionSkip {
		// An empty value may come from a variable that a script did not set.
		return nil, errors.New("nothing was done: --task must name a task")
	}
	return tasks, nil
}

// standing says where an action has left the release.
func standing(rel *v1alpha1.Release, action v1alpha1.Action) string {
	switch s := &rel.Status; {
	case action.Type == v1alpha1.ActionDismiss:
		return "The failed template is still refused"
	case action.Restore:
		return "The failed template returns; its " + s.RolledBack.Message
	case action.NextUntil != nil:
		return "It is for the next release, if that starts before " + action.NextUntil.Local().Format(time.DateTime)
	case s.State == v1alpha1.StateHeld || s.State == v1alpha1.StateFailed:
		return fmt.Sprintf("It is now %s, %s", s.State, s.Message)
	default:
		return "It is now " + string(s.State)
	}
}
