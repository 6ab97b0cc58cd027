package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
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
		releases, readErr := flags.pastReleases(cmd, &f, args)
		if releases == nil {
			return readErr
		}
		var err error
		switch {
		case output.value == formatJSON:
			err = writeJSON(cmd.OutOrStdout(), releases)
		case len(releases) > 0:
			t := newTable(cmd.OutOrStdout(), "STARTED", "NAMESPACE", "WORKLOAD", "RELEASE", "OUTCOME", "TOOK",
				"CAUSES", "IMAGE", "COMMIT", "DEPLOYER", "CHANGED", "MESSAGE")
			for _, r := range releases {
				t.row(r.Started.Local().Format(time.DateTime), r.Namespace, r.Kind+"/"+r.Workload, "#"+strconv.Itoa(int(r.Number)),
					r.Outcome, history.Duration(r.Took()), join(r.Causes), r.Image, text.Head(r.Commit, shortHash), r.Deployer,
					fewFields(r.Changed), strings.Join(append([]string{r.Message}, r.Actions...), "; "))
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

const shortHash = 7

// pastReleases reads the events. For a user who may not, it reads the Releases that the cluster still has.
func (flags *eventFlags) pastReleases(cmd *cobra.Command, f *filters, args []string) ([]*history.Release, error) {
	from, err := flags.open(cmd, f, args)
	if err == nil {
		defer from.close()
		releases, err := history.Select(cmd.Context(), from.source, from.query)
		return slices.DeleteFunc(releases, func(r *history.Release) bool { return !r.Known() }), err
	}
	if !apierrors.IsForbidden(err) {
		return nil, err
	}
	if len(from.query.Types) > 0 {
		return nil, fmt.Errorf("--type needs the events: %w", err)
	}
	c, err := flags.client()
	if err == nil {
		from.query.Namespace, err = flags.visibleNamespace(cmd, c)
	}
	if err != nil {
		return nil, err
	}
	stored, _, err := listReleases(cmd.Context(), c, client.InNamespace(from.query.Namespace))
	if err != nil {
		return nil, err
	}
	cmd.PrintErrln("You may not read NATS, so " + history.StoredOnly + ".")
	return history.SelectStored(stored, from.query), nil
}

// fewFields keeps a row short. `-o json` has every path whole.
func fewFields(paths []string) string {
	const most = 3
	var short []string
	for _, path := range paths {
		// Several containers or members may have changed the same field.
		if field := containerOrSpec.ReplaceAllString(path, ""); !slices.Contains(short, field) {
			short = append(short, field)
		}
	}
	if len(short) > most {
		short = append(short[:most], fmt.Sprintf("+%d", len(short)-most))
	}
	return strings.Join(short, ",")
}

var containerOrSpec = regexp.MustCompile(`^(spec\.containers\[[^]]*]|spec|metadata)\.`)
