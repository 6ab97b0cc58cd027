package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/events/history"
)

func historyCommand(flags *eventFlags) *cobra.Command {
	var f filters
	cmd := &cobra.Command{
		Use: "history [KIND/NAME]", GroupID: groupHistory, Short: "List past releases and how they ended",
		Example: "  bookend history deployment/web -n shop\n  bookend history --since 7d --type release.failed -o json",
		Args:    cobra.MaximumNArgs(2), ValidArgsFunction: flags.completeTarget,
	}
	f.add(cmd)
	f.addTypes(cmd)
	flags.addSourceFlags(cmd)
	output := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		from, err := flags.open(cmd, &f, args)
		if err != nil {
			return err
		}
		defer from.close()
		releases, readErr := history.Select(cmd.Context(), from.source, from.query)
		releases = slices.DeleteFunc(releases, func(r *history.Release) bool { return !r.Known() })
		switch {
		case output.value == formatJSON:
			err = writeJSON(cmd.OutOrStdout(), releases)
		case len(releases) > 0:
			t := newTable(cmd.OutOrStdout(), "STARTED", "NAMESPACE", "WORKLOAD", "RELEASE", "OUTCOME", "TOOK",
				"CAUSES", "IMAGE", "DEPLOYER", "CHANGED", "MESSAGE")
			for _, r := range releases {
				t.row(r.Started.Local().Format(time.DateTime), r.Namespace, r.Kind+"/"+r.Workload, "#"+strconv.Itoa(int(r.Number)),
					r.Outcome, history.Duration(r.Took()), join(r.Causes), r.Image, r.Deployer, fewFields(r.Changed),
					strings.Join(append([]string{r.Message}, r.Actions...), "; "))
			}
			err = t.Flush()
		case readErr == nil:
			cmd.PrintErrln("No releases match.")
		}
		if readErr != nil {
			return readErr
		}
		return err
	}
	return cmd
}

// fewFields keeps a row short. `-o json` has every path whole.
func fewFields(paths []string) string {
	const most = 3
	var short []string
	for _, path := range paths[:min(len(paths), most)] {
		short = append(short, containerOrSpec.ReplaceAllString(path, ""))
	}
	if len(paths) > most {
		short = append(short, fmt.Sprintf("+%d", len(paths)-most))
	}
	return strings.Join(short, ",")
}

var containerOrSpec = regexp.MustCompile(`^(spec\.containers\[[^]]*]|spec|metadata)\.`)
