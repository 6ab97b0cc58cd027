package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/cli/doctor"
	"github.com/bookend-dev/bookend/services/internal/cli/natsfind"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/keptn"
)

func doctorCommand(flags *eventFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use: "doctor", GroupID: groupLook, Short: "Find what would keep tasks from running",
		Long: "Find what would keep tasks from running, in every namespace or in one.\n" +
			"It also warns of a pod of Bookend's that cannot start, a certificate near its end, NATS near a limit,\n" +
			"a subscription that lags, and mixed versions.\n\n" +
			"Exit codes: 0 nothing but warnings, 1 error, 2 problems found.",
		Example: "  bookend doctor\n  bookend doctor -n shop -o json", Args: cobra.NoArgs,
	}
	output := addOutput(cmd)
	flags.addNATSFlags(cmd)
	keptnNamespace := cmd.Flags().String("keptn-namespace", keptn.DefaultNamespace, "the watcher's --keptn-namespace")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := flags.client()
		if err != nil {
			return err
		}
		namespace, err := flags.visibleNamespace(cmd, c)
		if err != nil {
			return err
		}
		findings, err := (&doctor.Exam{
			Client: c, Namespace: namespace, Cluster: flags.cluster, Dial: flags.dial, KeptnNamespace: *keptnNamespace,
			Usages: flags.natsUsages, Version: command.Version(), BookendNamespace: flags.bookendNamespace,
		}).Run(cmd.Context())
		if err != nil {
			return err
		}
		if output.value == formatJSON {
			err = writeJSON(cmd.OutOrStdout(), findings)
		} else {
			err = printFindings(cmd.OutOrStdout(), findings)
		}
		if n := problems(findings); n > 0 && err == nil {
			return command.ExitError{Code: exitFailed, Err: fmt.Errorf("problems found: %d", n)}
		}
		return err
	}
	return cmd
}

func (flags *eventFlags) natsUsages(ctx context.Context) ([]natsfind.Usage, error) {
	if flags.nats.URL != "" {
		return nil, nil
	}
	config, err := flags.kube.REST()
	if err != nil {
		return nil, err
	}
	return natsfind.Usages(ctx, config, flags.bookendNamespace)
}

func problems(findings []doctor.Finding) int {
	var n int
	for _, f := range findings {
		if !f.Unchecked && !f.Warning {
			n++
		}
	}
	return n
}

func printFindings(w io.Writer, findings []doctor.Finding) error {
	t := newTable(w)
	for _, f := range findings {
		level := "problem"
		if f.Unchecked {
			level = "not checked"
		} else if f.Warning {
			level = "warning"
		}
		t.row(level, f.Object, f.Message)
	}
	switch {
	case problems(findings) > 0:
	case slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Warning }):
		t.row("Only warnings were found.")
	default:
		t.row("No problems found.")
	}
	return t.Flush()
}
