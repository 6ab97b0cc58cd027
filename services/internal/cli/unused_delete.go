package cli

import (
	"errors"
	"fmt"
	"path"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/unused"
)

type deletion struct{ delete, unasked, dryRun bool }

// deleteEach talks on stderr, so that the report on stdout stays whole.
func (d deletion) deleteEach(cmd *cobra.Command, c client.Client, findings []unused.Finding) error {
	user := asker{cmd: cmd}
	var errs []error
	for _, f := range findings {
		name := f.Kind + " " + path.Join(f.Namespace, f.Name)
		if !d.unasked && !d.dryRun {
			yes, err := user.ask("Delete " + name + "?")
			if errors.Is(err, errNoAnswer) {
				err = fmt.Errorf("%w; --no-interactive deletes without asking", err)
			}
			if err != nil {
				return errors.Join(append(errs, err)...)
			}
			if !yes {
				continue
			}
		}
		switch err := unused.Delete(cmd.Context(), c, f, d.dryRun); {
		case errors.Is(err, unused.ErrChanged):
			cmd.PrintErrf("Left %s: %v.\n", name, err)
		case err != nil:
			errs = append(errs, fmt.Errorf("delete %s: %w", name, err))
		case d.dryRun:
			cmd.PrintErrf("Would delete %s.\n", name)
		default:
			cmd.PrintErrf("Deleted %s.\n", name)
		}
	}
	return errors.Join(errs...)
}
