package cli

import (
	"bufio"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/unused"
)

type deletion struct{ delete, unasked, dryRun bool }

// deleteEach talks on stderr, so that the report on stdout stays whole.
func (d deletion) deleteEach(cmd *cobra.Command, c client.Client, findings []unused.Finding) error {
	answers := make(chan string)
	go func() {
		// A read of the terminal cannot be interrupted, so Ctrl-C is heard beside it.
		defer close(answers)
		for lines := bufio.NewScanner(cmd.InOrStdin()); !d.unasked && !d.dryRun && lines.Scan(); {
			answers <- strings.ToLower(strings.TrimSpace(lines.Text()))
		}
	}()
	var errs []error
	for _, f := range findings {
		name := f.Kind + " " + path.Join(f.Namespace, f.Name)
		if !d.unasked && !d.dryRun {
			cmd.PrintErrf("Delete %s? [y/N] ", name)
			select {
			case <-cmd.Context().Done():
				return errors.Join(append(errs, cmd.Context().Err())...)
			case answer, open := <-answers:
				if !open {
					return errors.Join(append(errs,
						errors.New("the input ended with no answer; --no-interactive deletes without asking"))...)
				}
				if answer != "y" && answer != "yes" {
					continue
				}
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
