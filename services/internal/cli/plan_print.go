package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/preview"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

func printPlan(w io.Writer, report planReport) error {
	for i, rel := range report.Releases {
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := printPreview(w, rel); err != nil {
			return err
		}
	}
	if len(report.Releases) == 0 {
		fmt.Fprintln(w, "The manifests have no workload, so nothing would be released.")
	}
	printEach(w, "Warning: ", report.Warnings)
	printEach(w, "Problem: ", report.Problems)
	return nil
}

func printEach(w io.Writer, prefix string, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(w, prefix+text.Line(line))
	}
}

func printPreview(w io.Writer, rel preview.Release) error {
	head := "a release for " + join(rel.Causes)
	if rel.NoRelease != "" {
		head = "no release, because " + rel.NoRelease
	}
	if rel.App != "" {
		head += ", after the pre tasks of app/" + rel.App
	}
	fmt.Fprintln(w, text.Line(fmt.Sprintf("%s in %s: %s", rel.Workload, rel.Namespace, head)))
	if len(rel.Changed) > 0 && !slices.Contains(rel.Causes, v1alpha1.CauseInstall) {
		fmt.Fprintln(w, "  Changed: "+text.Line(strings.Join(rel.Changed, ", ")))
	}
	t := newTable(w)
	if len(rel.Tasks) > 0 {
		t.row("  PHASE", "STEP", "TASK", "MODE", "EXECUTOR", "FROM", "NOTE")
	} else if rel.NoRelease == "" && len(rel.Problems) == 0 {
		t.row("  It has no tasks.")
	}
	for _, task := range rel.Tasks {
		step := "-"
		if task.Runs {
			step = strconv.Itoa(task.Step)
		}
		t.row("  "+string(task.Phase), step, task.Name, string(task.Mode), string(task.Executor), task.From, noteOf(task))
	}
	err := t.Flush()
	printEach(w, "  Warning: ", rel.Warnings)
	printEach(w, "  Problem: ", rel.Problems)
	return err
}

func noteOf(task preview.Task) string {
	var parts []string
	if !task.Runs {
		return "would not run: " + task.Note
	}
	if task.Note != "" {
		parts = append(parts, task.Note)
	}
	if task.Lock != "" {
		parts = append(parts, "lock "+task.Lock)
	}
	for _, name := range slices.Sorted(maps.Keys(task.Params)) {
		parts = append(parts, name+"="+task.Params[name])
	}
	return strings.Join(parts, "; ")
}
