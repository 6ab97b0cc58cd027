package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// meantRelease holds the flags that say which release an action is meant for.
type meantRelease struct {
	release string
	images  []string
	yes     bool
}

func (m meantRelease) trimmedImages() (images []string) {
	for _, typed := range m.images {
		if image := strings.TrimSpace(typed); image != "" {
			images = append(images, image)
		}
	}
	return images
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

// check returns nil if the release is the one that the user means.
func (m meantRelease) check(cmd *cobra.Command, rel *v1alpha1.Release) error {
	images, _ := decide.Images(rel)
	typed := m.trimmedImages()
	for _, flag := range []struct {
		name, typed string
		fits        bool
	}{
		{"release", m.release, isNamed(rel, m.release)},
		{"image", strings.Join(typed, ","), len(typed) > 0 && sets.New(images...).HasAll(typed...)},
	} {
		// An empty value is refused too, because it comes from a variable that a script did not set.
		if cmd.Flags().Changed(flag.name) && !flag.fits {
			return fmt.Errorf("nothing was done: --%s is %q, but the current release is %s, with %s",
				flag.name, flag.typed, title(rel), strings.Join(images, ", "))
		}
	}
	return nil
}

// confirm lists what is about to be done, and at a terminal asks.
func (m meantRelease) confirm(cmd *cobra.Command, rel *v1alpha1.Release, proposals []proposal) error {
	verb := proposals[0].Type
	asks := asksFirst(verb) && !m.yes && atTerminal()
	if asks {
		if err := printRelease(cmd.ErrOrStderr(), rel); err != nil {
			return err
		}
		cmd.PrintErrln()
	}
	for _, p := range proposals {
		for _, effect := range p.Effects {
			cmd.PrintErrln(text.Line(title(p.release) + ": " + effect + "."))
		}
		if len(p.Images) > 0 {
			cmd.PrintErrln(text.Line(title(p.release) + ": Its images are " + strings.Join(p.Images, ", ") + "."))
		}
	}
	if !asks {
		return nil
	}
	return (&asker{cmd: cmd}).confirm(fmt.Sprintf("Do you %s %s?", verb, title(rel)))
}

// atTerminal is false in CI, where a job may have a terminal at which nobody sits.
func atTerminal() bool {
	return os.Getenv("CI") == "" && term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

func asksFirst(t v1alpha1.ActionType) bool {
	return t != v1alpha1.ActionRetry && t != v1alpha1.ActionDismiss
}
