package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// meantRelease holds the flags that say which release an action is meant for.
type meantRelease struct {
	release, image string
	yes            bool
}

// rolledBack returns the release that was rolled back, if --release names that one and the action can be for it.
func (m meantRelease) rolledBack(
	ctx context.Context, t target, head *v1alpha1.Release, action v1alpha1.Action,
) *v1alpha1.Release {
	fitting := []v1alpha1.ActionType{v1alpha1.ActionRetry, v1alpha1.ActionSkip, v1alpha1.ActionDismiss}
	name := client.ObjectKey{Namespace: head.Namespace, Name: head.Status.RolledBack.Release}
	if m.release == "" || name.Name == "" || action.NextUntil != nil || !slices.Contains(fitting, action.Type) {
		return nil
	}
	// If it cannot be read, check refuses the action.
	if failed := (&v1alpha1.Release{}); t.client.Get(ctx, name, failed) == nil && isNamed(failed, m.release) {
		return failed
	}
	return nil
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
	if !isAnswer(action.Type) || m.yes || !atTerminal() || !slices.ContainsFunc(head.Status.Tasks, triage.Awaits) {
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

func isAnswer(t v1alpha1.ActionType) bool {
	return t == v1alpha1.ActionApprove || t == v1alpha1.ActionReject
}
