package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/tasklog"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

func runCommand(flags *eventFlags) *cobra.Command {
	action := v1alpha1.Action{Type: v1alpha1.ActionRun}
	cmd := &cobra.Command{
		Use: "run KIND/NAME --task TASK", GroupID: groupAct, Short: "Run one task for the current release, by hand",
		Long: `Run one of the tasks that the workload or the app lists, with the current release's template, and print its
output. It takes the task's lock, holds no pod, and does not change the release's outcome. It goes on if you
interrupt the command.
Exit codes: 0 it passed, 1 error, 2 it did not pass, 4 the release was replaced meanwhile.`,
		Example: `  bookend run deployment/web -n shop --task migrate --reason "skipped during INC-77"`,
		Args:    needsTarget, ValidArgsFunction: flags.completeTarget,
	}
	var meant meantRelease
	cmd.Flags().StringVar(&action.Task, "task", "", "the task to run")
	cmd.Flags().StringVar(&action.Reason, "reason", "", "why; it goes into the event, with your user name")
	cmd.Flags().StringVar(&meant.release, "release", "", "refuse unless the current release has this number or name")
	cobra.CheckErr(cmd.MarkFlagRequired("task"))
	flags.addNATSFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		action.Task = strings.ToLower(strings.TrimSpace(action.Task))
		t, err := flags.target(args)
		if err != nil {
			return err
		}
		reader, err := flags.logReader()
		if err != nil {
			return err
		}
		head, err := t.head(cmd.Context())
		if err != nil {
			return err
		}
		if err := cmp.Or(meant.check(cmd, head), t.checkOwnTask(cmd.Context(), head, action.Task)); err != nil {
			return err
		}
		if _, _, err = submit(cmd.Context(), t.client, head, action); err != nil {
			return err
		}
		return followRun(cmd, t, &tasklog.Follower{Reader: reader, OutputOf: prefixed(cmd, false)}, head, action.Task)
	}
	return cmd
}

// followRun prints what the task waits for and its output, until it has ended.
func followRun(cmd *cobra.Command, t target, follower *tasklog.Follower, rel *v1alpha1.Release, name string) error {
	ctx := cmd.Context()
	var task v1alpha1.TaskStatus
	var shown string
	err := t.until(ctx, func(all release.History) (bool, error) {
		now := all.Named(rel.Name)
		if now == nil {
			return true, errReleaseDeleted
		}
		rel = triage.UpToDate(now, all)
		task = triage.Tasks(rel, func(t v1alpha1.TaskStatus) bool {
			return t.Phase == v1alpha1.PhaseManual && t.Name == name
		})[0]
		if task.State != v1alpha1.TaskPending || task.NotBefore != nil {
			// Until then, its id is that of an earlier run.
			follower.See(ctx, rel, task)
		}
		if task.Wait != nil && task.Wait.Message != shown {
			shown = task.Wait.Message
			cmd.PrintErrln(name + ": it waits: " + text.Line(shown))
		}
		return task.State.Done() || rel.Status.Ended != "" && !stillRuns(task, rel), nil
	})
	follower.Close(ctx)
	about := fmt.Sprintf("task %s of %s", name, title(rel))
	switch {
	case err != nil:
		return err
	case task.State == v1alpha1.TaskSucceeded:
		fmt.Fprintf(cmd.OutOrStdout(), "The %s succeeded.\n", about)
		if rel.Status.State == v1alpha1.StateFailed {
			cmd.PrintErrf("The release is still Failed, until `%s` or a skip.\n", commandFor("retry", rel))
		}
		return nil
	case task.State == v1alpha1.TaskFailed || task.State == v1alpha1.TaskSkipped:
		return command.ExitError{Code: exitFailed, Err: fmt.Errorf("%s did not pass: %s", about, text.Line(task.Message))}
	}
	return command.ExitError{
		Code: exitSuperseded, Err: fmt.Errorf("the release was replaced; if the %s ran, `bookend events` has its result",
			about),
	}
}
