package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

func statusCommand(k *kubeFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use: "status [KIND/NAME]", GroupID: groupLook,
		Short:   "Show what each workload serves and its current release, or one in full",
		Example: "  bookend status -A\n  bookend status -A --awaiting\n  bookend status deployment/web -n shop -o json",
		Args:    cobra.MaximumNArgs(2), ValidArgsFunction: k.completeTarget,
	}
	output := addOutput(cmd)
	all := cmd.Flags().BoolP("all-namespaces", "A", false, "look in every namespace")
	awaiting := cmd.Flags().Bool("awaiting", false, "list only what waits for approval")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return listStatus(k, cmd, *all, *awaiting, output.value)
		}
		if *awaiting {
			return errors.New("--awaiting lists releases, and takes no KIND/NAME")
		}
		t, err := k.target(args)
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
		neighbours, err := t.neighbours(cmd.Context(), head)
		err = errors.Join(err, printRelease(cmd.OutOrStdout(), head))
		printNextCommands(cmd.OutOrStdout(), head, neighbours)
		return err
	}
	return cmd
}

func public(rel *v1alpha1.Release) *v1alpha1.Release {
	rel.ManagedFields, rel.Status.Outbox = nil, nil
	rel.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("Release"))
	return rel
}

// current is a workload's current release, with what serves meanwhile.
type current struct {
	*v1alpha1.Release
	Serving triage.Serving `json:"serving,omitzero"`
}

func listStatus(k *kubeFlags, cmd *cobra.Command, everywhere, awaiting bool, format string) error {
	c, namespace, err := k.connect()
	if err != nil {
		return err
	}
	where := "namespace " + namespace + "; -A looks in all"
	if everywhere {
		namespace, where = "", "any namespace"
	}
	all, _, err := listReleases(cmd.Context(), c, client.InNamespace(namespace))
	if everywhere && apierrors.IsForbidden(err) {
		return fmt.Errorf("you may not look in every namespace, so name one with -n: %w", err)
	}
	if err != nil {
		return err
	}
	heads, histories := []current{}, release.Histories(slices.Clone(all))
	for _, rel := range all {
		if rel.Status.Ended == "" && (!awaiting || slices.ContainsFunc(rel.Status.Tasks, triage.Awaits)) {
			heads = append(heads, current{public(rel), triage.ServingOf(histories[rel.Spec.Workload.UID])})
		}
	}
	switch {
	case format == formatJSON:
		return writeJSON(cmd.OutOrStdout(), heads)
	case len(heads) == 0 && awaiting:
		cmd.PrintErrln("Nothing waits for approval in " + where + ".")
		return nil
	case len(heads) == 0:
		cmd.PrintErrln("No releases in " + where + ".")
		return nil
	case awaiting:
		return printAwaiting(cmd.OutOrStdout(), heads)
	}
	return printCurrent(cmd.OutOrStdout(), heads)
}

func printCurrent(w io.Writer, heads []current) error {
	t := newTable(w, "NAMESPACE", "WORKLOAD", "RELEASE", "STATE", "CAUSES", "AGE", "SERVING", "VERSION", "SINCE", "BY",
		"NEXT", "MESSAGE")
	// A dash keeps the columns apart for a program that splits at spaces.
	cell := func(parts ...string) string { return cmp.Or(strings.Join(parts, ","), "-") }
	for _, rel := range heads {
		message := rel.Status.Message
		if failed := rel.Status.RolledBack.Shown(); failed != "" {
			message += ", but " + failed
		}
		if rel.Status.Danger != "" {
			message += "; " + rel.Status.Danger
		}
		serving, since := rel.Serving, "-"
		if !serving.Since.IsZero() {
			since = duration.HumanDuration(time.Since(serving.Since))
		}
		t.row(rel.Namespace, release.KeyOf(rel.Release).String(), "#"+strconv.Itoa(int(rel.Spec.Number)),
			string(rel.Status.State), cell(join(rel.Status.Causes)),
			duration.HumanDuration(time.Since(rel.CreationTimestamp.Time)),
			cell(serving.Images...), cell(serving.Version), since, cell(serving.Deployer), cell(serving.Next...), message)
	}
	return t.Flush()
}

func printAwaiting(w io.Writer, heads []current) error {
	t := newTable(w, "NAMESPACE", "WORKLOAD", "RELEASE", "TASK", "IMAGE", "DEPLOYER", "WAITING", "APPROVED BY")
	for _, head := range heads {
		rel := head.Release
		images, _ := decide.Images(rel)
		for _, task := range triage.Tasks(rel, triage.Awaits) {
			t.row(rel.Namespace, release.KeyOf(rel).String(), "#"+strconv.Itoa(int(rel.Spec.Number)), task.Name,
				strings.Join(images, ","), rel.Status.Deployer,
				duration.HumanDuration(time.Since(task.RequestedAt.Time)), strings.Join(task.ApprovedBy, ","))
		}
	}
	return t.Flush()
}
