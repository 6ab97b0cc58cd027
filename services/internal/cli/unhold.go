package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/suspend"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

func unholdCommand(k *kubeFlags) *cobra.Command {
	action := &v1alpha1.Action{Type: v1alpha1.ActionUnhold}
	cmd := actionCommand(k, action, "Let a held release's pods run, or with --all turn Bookend off",
		`  bookend unhold deployment/web -n shop --reason "migrated by hand"
  bookend unhold --all --reason "Bookend is down and we must deploy"`)
	cmd.Use, cmd.Args = "unhold {KIND/NAME | --all}", cobra.MaximumNArgs(2)
	addEnforced(cmd, action)
	all := cmd.Flags().Bool("all", false,
		"lift every hold in the cluster, and hold nothing until \"bookend resume\"; needs no watcher and no NATS")
	unholdOne := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *all == (len(args) > 0):
			return errors.New("give either a workload like deployment/web, or --all")
		case !*all:
			return unholdOne(cmd, args)
		case cmd.Flags().Changed("release") || cmd.Flags().Changed("image"):
			return errors.New("--all is the whole cluster, and takes neither --release nor --image")
		case cmd.Flags().Changed("namespace"):
			return fmt.Errorf("--all is the whole cluster. For one namespace: kubectl label namespace %s %s-",
				k.namespace, v1alpha1.EnabledLabel)
		}
		c, err := k.client()
		if err != nil {
			return err
		}
		if action.Actor, err = lookup.User(cmd.Context(), c); err != nil {
			return err
		}
		action.Reason = text.Message(action.Reason)
		if err := suspend.All(cmd.Context(), c, *action, cmd.OutOrStdout()); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "Bookend is suspended: it holds nothing and starts no task until `bookend resume`.")
		return nil
	}
	return cmd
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
