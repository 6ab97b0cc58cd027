package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/suspend"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

func unholdCommand(k *kubeFlags) *cobra.Command {
	action := &v1alpha1.Action{Type: v1alpha1.ActionUnhold}
	cmd := actionCommand(k, action, "Let a held release's pods run, or with --all turn Bookend off",
		`  bookend unhold deployment/web -n shop --reason "migrated by hand"
  bookend unhold --all --dry-run
  bookend unhold --all --reason "Bookend is down and we must deploy"`)
	cmd.Use, cmd.Args = "unhold {KIND/NAME | --all}", cobra.MaximumNArgs(2)
	addEnforced(cmd, action)
	all := cmd.Flags().Bool("all", false,
		"lift every hold in the cluster, and hold nothing until \"bookend resume\"; needs no watcher and no NATS")
	dryRun := cmd.Flags().Bool("dry-run", false, "with --all: only list the releases that it would let through")
	unlessHeld := cmd.Flags().Bool("unless-held", false,
		"with --all: refuse, with exit code 2, if any release is held or has failed")
	unholdOne := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *all == (len(args) > 0):
			return errors.New("give either a workload like deployment/web, or --all")
		case !*all && (cmd.Flags().Changed("dry-run") || cmd.Flags().Changed("unless-held")):
			return errors.New("--dry-run and --unless-held need --all")
		case !*all:
			return unholdOne(cmd, args)
		case cmd.Flags().Changed("release") || cmd.Flags().Changed("image"):
			return errors.New("--all is the whole cluster, and takes neither --release nor --image")
		case cmd.Flags().Changed("namespace"):
			return fmt.Errorf("--all is the whole cluster. For one namespace: kubectl label namespace %s %s-",
				k.namespace, v1alpha1.EnabledLabel)
		}
		// actionCommand has defined the flag.
		yes, _ := cmd.Flags().GetBool("yes")
		return unholdAll{dryRun: *dryRun, unlessHeld: *unlessHeld, yes: yes}.run(k, cmd, *action)
	}
	return cmd
}

// unholdAll has the flags of `unhold --all`.
type unholdAll struct{ dryRun, unlessHeld, yes bool }

func (u unholdAll) run(k *kubeFlags, cmd *cobra.Command, action v1alpha1.Action) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	c, err := k.client()
	if err != nil {
		return err
	}
	stakes, err := suspend.AtStake(ctx, c)
	switch {
	case err == nil:
		err = printStakes(out, stakes)
	case !u.dryRun && !u.unlessHeld:
		// This is the way out of an outage, so it has to work when little else does.
		_, err = fmt.Fprintln(cmd.ErrOrStderr(), "Cannot tell which releases this lets through:", err)
	}
	if err != nil || u.dryRun {
		return err
	}
	if len(stakes) > 0 && u.unlessHeld {
		return command.ExitError{Code: exitFailed, Err: errors.New(
			"nothing was done: mend or revert these releases, or let them all through with `bookend unhold --all`")}
	}
	if len(stakes) > 0 && !u.yes && atTerminal() {
		if err := (&asker{cmd: cmd}).confirm("Do you turn Bookend off?"); err != nil {
			return err
		}
	}
	if action.Actor, err = lookup.User(ctx, c); err != nil {
		return err
	}
	action.Reason = text.Message(action.Reason)
	if err := suspend.All(ctx, c, action, out); err != nil {
		return err
	}
	fmt.Fprintln(out, "Bookend is suspended: it holds nothing and starts no task until `bookend resume`.\n"+
		"A task that is running goes on to its end.")
	return nil
}

func printStakes(w io.Writer, stakes []suspend.Stake) error {
	if len(stakes) == 0 {
		fmt.Fprintln(w, "No release is held or has failed.")
		return nil
	}
	fmt.Fprintln(w, "Turning Bookend off lets these through, with none of their remaining tasks:")
	t := newTable(w, "NAMESPACE", "WORKLOAD", "STATE", "IMAGES", "MESSAGE")
	for _, s := range stakes {
		t.row(s.Namespace, s.String(), s.State, strings.Join(s.Images, ","), s.Message)
	}
	return t.Flush()
}

func resumeCommand(k *kubeFlags) *cobra.Command {
	return &cobra.Command{
		Use: "resume", GroupID: groupAct, Short: "Turn Bookend on again after unhold --all", Example: "  bookend resume",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := k.client()
			if err != nil {
				return err
			}
			if err := suspend.Resume(cmd.Context(), c); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Bookend is on. The watcher adopts what runs now, with no tasks.")
			return nil
		},
	}
}
