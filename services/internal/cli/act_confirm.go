package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// meantRelease holds the flags that say which release an action is meant for.
type meantRelease struct {
	release, image string
	yes            bool
}

// check returns nil if the current release is the one that the user means.
func (m meantRelease) check(cmd *cobra.Command, t target, head *v1alpha1.Release, action v1alpha1.Action) error {
	all, err := t.neighbours(cmd.Context(), head)
	if err != nil {
		return err
	}
	images := triage.Images(head, all)
	for _, flag := range []struct {
		name, typed string
		fits        bool
	}{
		{"release", m.release, isNamed(head, m.release)},
		{"image", m.image, slices.Contains(images, strings.TrimSpace(m.image))},
	} {
		// An empty value is refused too, because it comes from a variable that a script did not set.
		if cmd.Flags().Changed(flag.name) && !flag.fits {
			return fmt.Errorf("nothing was done: --%s is %q, but the current release is %s, with %s",
				flag.name, flag.typed, title(head), strings.Join(images, ", "))
		}
	}
	isAnswer := action.Type == v1alpha1.ActionApprove || action.Type == v1alpha1.ActionReject
	if !isAnswer || m.yes || !atTerminal() || !slices.ContainsFunc(head.Status.Tasks, triage.Awaits) {
		return nil
	}
	if err := printRelease(cmd.OutOrStdout(), head, all); err != nil {
		return err
	}
	user := asker{cmd: cmd}
	if yes, err := user.ask(fmt.Sprintf("\nDo you %s %s?", action.Type, title(head))); !yes {
		return errors.Join(errors.New("nothing was done"), err)
	}
	return nil
}

// atTerminal is false in CI, where a job may have a terminal at which nobody sits.
func atTerminal() bool {
	return os.Getenv("CI") == "" && term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}
