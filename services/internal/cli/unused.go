package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/unused"
)

type unusedFlags struct {
	withCRDs                         bool
	excludeNamespaces, excludeLabels []string
	includeLabels, older, newer      string
	groupBy, output                  *choice
	deletion
}

func unusedCommand(k *kubeFlags) *cobra.Command {
	var u unusedFlags
	cmd := &cobra.Command{
		Use: "unused [KIND,…]", GroupID: groupLook, Short: "Find workloads, analysis templates and tasks that nothing uses",
		Long: `Find what nothing uses, in every namespace or in those of -n, which takes a list. Objects of no namespace are
reported either way. The label kor/used=true hides an object, and kor/used=false flags it.

Exit codes: 0 done, with or without findings; 1 something could not be listed or deleted.`,
		Example: "  bookend unused --include-crds\n  bookend unused analysistemplates,jobs -n shop --older-than 30d " +
			"--delete",
		ValidArgs: command.List(unused.Kinds()),
		RunE:      func(cmd *cobra.Command, args []string) error { return runUnused(k, cmd, args, &u) },
	}
	f := cmd.Flags()
	f.BoolVar(&u.withCRDs, "include-crds", false, "add Rollouts, analysis templates and tasks")
	f.StringSliceVarP(&u.excludeNamespaces, "exclude-namespaces", "e", nil, "leave out these namespaces")
	f.StringVar(&u.includeLabels, "include-labels", "", "only objects that match this selector, like team=shop,tier!=db")
	// kor's -l is left out: to kubectl it means the opposite, and --delete would act on that.
	f.StringSliceVar(&u.excludeLabels, "exclude-labels", nil,
		"leave out objects that have any of these labels, like keep or team=shop")
	f.StringVar(&u.older, "older-than", "", "only objects older than this, like 12h or 30d")
	f.StringVar(&u.newer, "newer-than", "", "only objects newer than this")
	f.BoolVar(&u.delete, "delete", false, "delete each finding, after asking and checking it again")
	f.BoolVar(&u.unasked, "no-interactive", false, "with --delete: do not ask")
	f.BoolVar(&u.dryRun, "dry-run", false, "with --delete: only say what would be deleted")
	u.groupBy = addChoice(cmd, "group-by", "", "grouping", "namespace", "resource")
	u.output = addChoice(cmd, "output", "o", "format", "table", formatJSON, "yaml")
	return cmd
}

func runUnused(k *kubeFlags, cmd *cobra.Command, args []string, u *unusedFlags) error {
	kinds, err := unused.ParseKinds(commaList(args...), u.withCRDs)
	if err != nil {
		return err
	}
	if (u.unasked || u.dryRun) && !u.delete {
		return errors.New("--no-interactive and --dry-run need --delete")
	}
	filter, err := u.filter(commaList(k.namespace))
	if err != nil {
		return err
	}
	c, err := k.client()
	if err != nil {
		return err
	}
	report := unused.Scan(cmd.Context(), c, kinds, filter)
	for _, notice := range report.Notices {
		cmd.PrintErrln("notice: " + notice)
	}
	errs := []error{errors.Join(report.Failures...), u.print(cmd.OutOrStdout(), report)}
	if u.delete {
		errs = append(errs, u.deleteEach(cmd, c, report.Findings))
	}
	return errors.Join(errs...)
}

func commaList(typed ...string) []string {
	return command.List(strings.Split(strings.Join(typed, ","), ","))
}

func (u *unusedFlags) filter(namespaces []string) (unused.Filter, error) {
	f := unused.Filter{Namespaces: namespaces, ExcludeNamespaces: command.List(u.excludeNamespaces)}
	var errs []error
	note := func(flag string, err error) {
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", flag, err))
		}
	}
	for _, name := range slices.Concat(f.Namespaces, f.ExcludeNamespaces) {
		errs = append(errs, bus.CheckName("namespace", name))
	}
	var err error
	f.Include, err = labels.Parse(strings.Trim(u.includeLabels, ", "))
	note("--include-labels", err)
	for _, typed := range u.excludeLabels {
		if selector, err := labels.Parse(typed); err != nil || !selector.Empty() {
			f.Exclude = append(f.Exclude, selector)
			note("--exclude-labels", err)
		}
	}
	f.CreatedBefore, err = parseTime(u.older)
	note("--older-than", err)
	f.CreatedAfter, err = parseTime(u.newer)
	note("--newer-than", err)
	return f, errors.Join(errs...)
}

func (u *unusedFlags) print(out io.Writer, report unused.Report) error {
	groups := map[string][]unused.Finding{}
	for _, f := range report.Findings {
		group := cmp.Or(f.Namespace, "(cluster)")
		if u.groupBy.value == "resource" {
			group = f.Kind
		}
		groups[group] = append(groups[group], f)
	}
	switch {
	case u.output.value == formatJSON:
		return writeJSON(out, groups)
	case u.output.value == "yaml":
		encoded, err := yaml.Marshal(groups)
		fmt.Fprint(out, string(encoded))
		return err
	case len(groups) == 0 && len(report.Failures) == 0:
		fmt.Fprintln(out, "Nothing unused was found.")
	}
	if len(groups) == 0 {
		return nil
	}
	t := newTable(out, "NAMESPACE", "KIND", "NAME", "AGE", "REASON")
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for _, f := range groups[group] {
			t.row(cmp.Or(f.Namespace, "(cluster)"), f.Kind, f.Name, duration.HumanDuration(time.Since(f.Created)), f.Reason)
		}
	}
	return t.Flush()
}
