package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/tasklog"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

type logsOptions struct {
	target
	cmd           *cobra.Command
	reader        tasklog.Reader
	task, release string
}

func logsCommand(flags *eventFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use: "logs KIND/NAME", GroupID: groupLook, Short: "Show what a release's tasks printed",
		Long: `Show the output of the tasks that failed, or else of those that are running, or else of all that ran.

It takes the current release or, after a rollback, the release that was rolled back. For a member of an app, it also
looks at the app's tasks. Once a task's pod is gone, it shows the lines that the task's logTail kept.`,
		Example: "  bookend logs deployment/web -n shop\n  bookend logs deployment/web -n shop --release 7 --task smoke\n" +
			"  bookend logs deployment/web -n shop --follow",
		Args: needsTarget, ValidArgsFunction: flags.completeTarget,
	}
	o := &logsOptions{cmd: cmd}
	cmd.Flags().StringVar(&o.task, "task", "", "only this task")
	cmd.Flags().StringVar(&o.release, "release", "", "this release, by number or name")
	follow := cmd.Flags().BoolP("follow", "f", false, "keep printing until the release, or --task, has ended")
	flags.addNATSFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		o.task = strings.ToLower(strings.TrimSpace(o.task))
		if o.target, err = flags.target(args); err != nil {
			return err
		}
		if o.reader, err = flags.logReader(); err != nil {
			return err
		}
		rel, err := o.choose(cmd.Context())
		if err != nil {
			return err
		}
		tasks, err := o.tasksToShow(cmd.Context(), rel)
		if err != nil {
			return err
		}
		if *follow && !o.isOver(rel, tasks) {
			return o.follow(cmd.Context(), rel)
		}
		return o.show(cmd.Context(), rel, tasks)
	}
	return cmd
}

func (flags *eventFlags) logReader() (tasklog.Reader, error) {
	config, err := flags.kube.REST()
	if err != nil {
		return tasklog.Reader{}, err
	}
	pods, err := corev1client.NewForConfig(config)
	return tasklog.Reader{Pods: pods, Dial: flags.dial}, err
}

func (o *logsOptions) choose(ctx context.Context) (*v1alpha1.Release, error) {
	all, err := o.releases(ctx)
	if err != nil {
		return nil, err
	}
	if o.release != "" {
		if rel := all.Last(func(rel *v1alpha1.Release) bool { return isNamed(rel, o.release) }); rel != nil {
			return triage.UpToDate(rel, all), nil
		}
		return nil, fmt.Errorf(
			"%s has the releases #%d to #%d, and not %s; `bookend replay` shows one that is no longer kept",
			o.Key, all[0].Spec.Number, all.Head().Spec.Number, o.release)
	}
	if undone := triage.Undone(all); undone != nil && len(triage.Suspects(all.Head())) == 0 {
		o.note(fmt.Sprintf("Release #%d is a rollback, so this shows #%d.", all.Head().Spec.Number, undone.Spec.Number))
		return triage.UpToDate(undone, all), nil
	}
	return all.Head(), nil
}

// ownedTask is a task with its release.
type ownedTask struct {
	v1alpha1.TaskStatus
	rel *v1alpha1.Release
}

// tasksToShow looks at the release, and at those on which it depends.
func (o *logsOptions) tasksToShow(ctx context.Context, rel *v1alpha1.Release) (tasks []ownedTask, _ error) {
	related, err := o.related(ctx, rel)
	if err != nil {
		return nil, err
	}
	hasRun := func(t v1alpha1.TaskStatus) bool { return triage.HasOutput(triage.LastRun(t)) }
	picks := []func(*v1alpha1.Release) []v1alpha1.TaskStatus{triage.Suspects, tasksWith(hasRun)}
	if o.task != "" {
		picks = append(picks[:0], tasksWith(func(t v1alpha1.TaskStatus) bool { return t.Name == o.task }))
	}
	for _, pick := range picks {
		for _, rel := range related {
			for _, t := range pick(rel) {
				tasks = append(tasks, ownedTask{t, rel})
			}
		}
		if len(tasks) > 0 {
			return tasks, nil
		}
	}
	if o.task == "" {
		return nil, nil
	}
	var names []string
	for _, t := range rel.Status.Tasks {
		names = append(names, t.Name)
	}
	return nil, fmt.Errorf("%s has no task named %s; it has [%s]", title(rel), o.task, strings.Join(names, ", "))
}

func tasksWith(is func(v1alpha1.TaskStatus) bool) func(*v1alpha1.Release) []v1alpha1.TaskStatus {
	return func(rel *v1alpha1.Release) []v1alpha1.TaskStatus { return triage.Tasks(rel, is) }
}

func (o *logsOptions) isOver(rel *v1alpha1.Release, tasks []ownedTask) bool {
	if o.task == "" {
		return rel.Status.State.Finished() && !slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool {
			return stillRuns(t, rel)
		})
	}
	return !slices.ContainsFunc(tasks, func(t ownedTask) bool {
		mayStillRun := t.State == v1alpha1.TaskPending && !t.rel.Status.State.Finished()
		return stillRuns(t.TaskStatus, t.rel) || mayStillRun && t.rel.Status.Ended == ""
	})
}

// stillRuns is false for an attempt whose result nobody will record.
func stillRuns(t v1alpha1.TaskStatus, rel *v1alpha1.Release) bool {
	isInherited := rel.Status.Ended == decide.EndSuperseded && triage.HasOutput(t)
	return t.State.Active() && (rel.Status.Ended == "" || isInherited)
}

func (o *logsOptions) note(line string) { o.cmd.PrintErrln(text.Line(line)) }

func (o *logsOptions) show(ctx context.Context, rel *v1alpha1.Release, tasks []ownedTask) error {
	if !slices.ContainsFunc(tasks, func(t ownedTask) bool { return triage.Failed(t.TaskStatus) }) {
		o.note(fmt.Sprintf("%s is %s: %s", title(rel), rel.Status.State, rel.Status.Message))
	}
	if len(tasks) == 0 {
		o.note("No task of it has run.")
	}
	var errs []error
	for _, t := range tasks {
		o.note(strings.TrimSuffix(
			fmt.Sprintf("==> %s of %s, %s: %s", triage.Label(t.TaskStatus), title(t.rel), t.State, t.Message), ": "))
		errs = append(errs, o.reader.Copy(ctx, t.rel, triage.LastRun(t.TaskStatus), tasklog.Output{
			Line: func(line string) { fmt.Fprintln(o.cmd.OutOrStdout(), line) }, Note: o.note,
		}))
	}
	return errors.Join(errs...)
}

func (o *logsOptions) follow(ctx context.Context, rel *v1alpha1.Release) error {
	follower := &tasklog.Follower{Reader: o.reader, OutputOf: prefixed(o.cmd, false)}
	err := o.until(ctx, func(all release.History) (bool, error) {
		now := all.Named(rel.Name)
		if now == nil {
			return true, errReleaseDeleted
		}
		rel = triage.UpToDate(now, all)
		if err := o.followTasks(ctx, follower, rel, o.task); err != nil {
			return false, err
		}
		tasks, err := o.tasksToShow(ctx, rel)
		return err == nil && o.isOver(rel, tasks), err
	})
	follower.Close(ctx)
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	o.note(fmt.Sprintf("%s is %s: %s", title(rel), rel.Status.State, rel.Status.Message))
	return err
}

// followTasks shows the follower the named task, or every task, of the release and of those on which it depends.
func (t target) followTasks(ctx context.Context, f *tasklog.Follower, rel *v1alpha1.Release, name string) error {
	related, err := t.related(ctx, rel)
	for _, rel := range related {
		for _, task := range triage.Tasks(rel, func(t v1alpha1.TaskStatus) bool { return name == "" || t.Name == name }) {
			f.See(ctx, rel, task)
		}
	}
	return err
}

// prefixed starts each line with its task's name, since tasks run side by side.
func prefixed(cmd *cobra.Command, withWorkload bool) func(*v1alpha1.Release, v1alpha1.TaskStatus) tasklog.Output {
	return func(rel *v1alpha1.Release, t v1alpha1.TaskStatus) tasklog.Output {
		name := t.Name
		if withWorkload {
			name = release.KeyOf(rel).String() + " " + name
		}
		return tasklog.Output{
			Line: func(line string) { fmt.Fprintln(cmd.OutOrStdout(), name+" | "+line) },
			Note: func(line string) { cmd.PrintErrln(name + ": " + text.Line(line)) },
		}
	}
}
