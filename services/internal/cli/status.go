package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

func (a *app) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "status [KIND/NAME]", GroupID: groupLook, Short: "Show each workload's current release, or one in full",
		Example: "  bookend status -A\n  bookend status deployment/web -n shop -o json",
		Args:    cobra.MaximumNArgs(2), ValidArgsFunction: a.completeTarget,
	}
	output := addOutput(cmd)
	all := cmd.Flags().BoolP("all-namespaces", "A", false, "look in every namespace")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return a.listStatus(cmd, *all, output.value)
		}
		t, err := a.target(args)
		if err != nil {
			return err
		}
		head, err := t.head(cmd.Context())
		if err != nil {
			return err
		}
		if output.value == formatJSON {
			return writeJSON(cmd.OutOrStdout(), public(head))
		}
		return printRelease(cmd.OutOrStdout(), head)
	}
	return cmd
}

func public(rel *v1alpha1.Release) *v1alpha1.Release {
	rel.ManagedFields, rel.Status.Outbox = nil, nil
	rel.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("Release"))
	return rel
}

func (a *app) listStatus(cmd *cobra.Command, everywhere bool, format string) error {
	namespace, err := a.currentNamespace()
	if err != nil {
		return err
	}
	c, err := a.client()
	if err != nil {
		return err
	}
	where := "namespace " + namespace + "; -A looks in all"
	if everywhere {
		namespace, where = "", "any namespace"
	}
	all, _, err := listReleases(cmd.Context(), c, client.InNamespace(namespace))
	if err != nil {
		return err
	}
	heads := release.History{}
	for _, rel := range all {
		if rel.Status.Ended == "" {
			heads = append(heads, public(rel))
		}
	}
	if format == formatJSON {
		return writeJSON(cmd.OutOrStdout(), heads)
	}
	if len(heads) == 0 {
		cmd.PrintErrln("No releases in " + where + ".")
		return nil
	}
	t := newTable(cmd.OutOrStdout(), "NAMESPACE", "WORKLOAD", "RELEASE", "STATE", "CAUSES", "AGE", "MESSAGE")
	for _, rel := range heads {
		message := rel.Status.Message
		if failed := rel.Status.RolledBack.Message; failed != "" {
			message += ", but " + failed
		}
		t.row(rel.Namespace, release.KeyOf(rel).String(), "#"+strconv.Itoa(int(rel.Spec.Number)), string(rel.Status.State),
			join(rel.Status.Causes), duration.HumanDuration(time.Since(rel.CreationTimestamp.Time)), message)
	}
	return t.Flush()
}

func printRelease(w io.Writer, rel *v1alpha1.Release) error {
	s, t := &rel.Status, newTable(w)
	field := func(name, value string) {
		if value != "" {
			t.row(name+":", value)
		}
	}
	field("Workload", fmt.Sprintf("%s in %s", release.KeyOf(rel), rel.Namespace))
	field("Release", fmt.Sprintf("#%d (%s)", rel.Spec.Number, rel.Name))
	field("Version", s.Version)
	field("App", s.App)
	for _, m := range s.Members {
		field("Member", m.Workload+" ("+m.Release+")")
	}
	field("Causes", join(s.Causes))
	field("Deployer", strings.Join(decide.Deployers(s), ", then "))
	if !slices.Contains(s.Causes, v1alpha1.CauseInstall) {
		field("Changed", strings.Join(s.Changed, ", "))
	}
	for _, image := range rel.Spec.Template.Images {
		field("Image", image.Container+" "+image.Image)
	}
	field("State", fmt.Sprintf("%s: %s", s.State, s.Message))
	field("In place of", s.RolledBack.Message)
	field("Ended", s.Ended)
	if s.Deadline != nil {
		field("Deadline", s.Deadline.Local().Format(time.DateTime))
	}
	for _, warning := range s.Warnings {
		field("Warning", warning)
	}
	if err := t.Flush(); err != nil || len(s.Tasks) == 0 {
		return err
	}
	fmt.Fprintln(w)
	t = newTable(w, "PHASE", "TASK", "MODE", "STATE", "ATTEMPT", "MESSAGE")
	inOrder := func(a, b v1alpha1.TaskStatus) int { return release.ComparePhases(a.Phase, b.Phase) }
	for _, task := range slices.SortedStableFunc(slices.Values(s.Tasks), inOrder) {
		switch {
		case task.Wait != nil:
			task.Message = task.Wait.Message
		case task.State == v1alpha1.TaskAwaiting && len(task.ApprovedBy) > 0:
			task.Message = "approved so far by " + strings.Join(task.ApprovedBy, " and ")
		}
		t.row(string(task.Phase), task.Name, string(task.Mode), string(task.State),
			strconv.Itoa(int(task.Attempt)), task.Message)
	}
	if err := t.Flush(); err != nil {
		return err
	}
	printLogCommands(w, rel)
	return nil
}

// printLogCommands says where to find the output of each task that failed.
func printLogCommands(w io.Writer, rel *v1alpha1.Release) {
	for _, task := range rel.Status.Tasks {
		switch {
		case task.State != v1alpha1.TaskFailed || task.Missing || !task.Executor.NeedsRunner():
		case slices.Contains([]string{"InvalidTask", decide.WaitParameter, decide.WaitLock}, task.Reason):
			// It never ran.
		case task.Executor == v1alpha1.ExecutorJob && task.ExitCode != nil:
			fmt.Fprintf(w, "Logs of %s: kubectl logs -n %s job/%s\n", task.Name, rel.Namespace, task.RunID)
		case task.Executor == v1alpha1.ExecutorJob:
			fmt.Fprintf(w, "Job of %s: kubectl describe -n %s job/%s\n", task.Name, rel.Namespace, task.RunID)
		default:
			fmt.Fprintf(w, "Output of %s, if it sets logTail: bookend events %s -n %s --release %d --type task.failed\n",
				task.Name, release.KeyOf(rel), rel.Namespace, rel.Spec.Number)
		}
	}
}
