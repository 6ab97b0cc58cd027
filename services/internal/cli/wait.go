package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// The exit codes of `bookend wait`, beside 0 and 1.
const (
	exitFailed     = 2
	exitTimedOut   = 3
	exitSuperseded = 4
)

// justSuperseded is how long before the command starts a release may have been replaced and still be the caller's.
const justSuperseded = time.Minute

type waiter struct {
	target
	cmd            *cobra.Command
	image, version string
	// past are the releases that had ended before the command started. It is nil until the first look.
	past   map[types.UID]bool
	chosen types.UID
	shown  string
	// hint says why no release appears, if that is known.
	hint string
}

func (a *app) waitCommand() *cobra.Command {
	w := &waiter{}
	cmd := &cobra.Command{
		Use: "wait KIND/NAME", GroupID: groupLook, Short: "Wait for a release to end, for a pipeline",
		Long: `Wait for the release of the workload's current template or, with --image or --version,
for that release to appear.

Exit codes: 0 succeeded, 1 error, 2 failed, 3 timed out, 4 superseded.`,
		Example: "  bookend wait deployment/web -n shop\n" +
			"  bookend wait rollout/web -n shop --image shop/web:1.4.2 --timeout 1h",
		Args: cobra.RangeArgs(1, 2), ValidArgsFunction: a.completeTarget,
	}
	cmd.Flags().StringVar(&w.image, "image", "", "wait for a release that has this image, as the template spells it")
	cmd.Flags().StringVar(&w.version, "version", "", "wait for a release that has this bookend.dev/version")
	timeout := cmd.Flags().Duration("timeout", 30*time.Minute, "how long to wait")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if w.target, err = a.target(args); err != nil {
			return err
		}
		w.cmd, w.image, w.version = cmd, strings.TrimSpace(w.image), strings.TrimSpace(w.version)
		ctx, cancel := context.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		err = w.until(ctx, func(all release.History) (bool, error) { return w.look(ctx, all) })
		if errors.Is(err, context.DeadlineExceeded) {
			return command.ExitError{Code: exitTimedOut, Err: fmt.Errorf("timed out after %s: %s", *timeout, w.shown)}
		}
		return err
	}
	return cmd
}

func (w *waiter) look(ctx context.Context, all release.History) (bool, error) {
	if w.chosen == "" {
		if err := w.choose(ctx, all); err != nil || w.chosen == "" {
			w.show("waiting for the release of " + w.String() + " to appear in namespace " + w.Namespace + w.hint)
			return false, err
		}
	}
	at := slices.IndexFunc(all, func(rel *v1alpha1.Release) bool { return rel.UID == w.chosen })
	if at < 0 {
		return true, command.ExitError{Code: exitSuperseded, Err: errors.New("the release was deleted")}
	}
	rel := all[at]
	s := &rel.Status
	w.show(fmt.Sprintf("#%d %s: %s", rel.Spec.Number, s.State, s.Message))
	switch {
	case s.State == v1alpha1.StateSucceeded:
		w.printWarnings(s)
		return true, nil
	case s.State == v1alpha1.StateSuperseded:
		return true, command.ExitError{Code: exitSuperseded, Err: errors.New("the release was superseded")}
	case s.State == v1alpha1.StateFailed && (len(s.Answers) == len(rel.Spec.Actions) || s.Ended != ""):
		printLogCommands(w.cmd.OutOrStdout(), rel)
		w.printWarnings(s)
		if s.Reverted {
			w.show("Bookend returns to the last good template; `bookend retry " + w.String() + "` would try this one again")
		}
		return true, command.ExitError{Code: exitFailed, Err: errors.New(text.Line(s.Message))}
	}
	return false, nil
}

func (w *waiter) printWarnings(s *v1alpha1.ReleaseStatus) {
	for _, warning := range s.Warnings {
		w.cmd.PrintErrln("warning: " + text.Line(warning))
	}
}

// choose finds the caller's release. An earlier success of the same image or version is not it.
func (w *waiter) choose(ctx context.Context, all release.History) error {
	if w.past == nil {
		w.past = map[types.UID]bool{}
		for _, rel := range all {
			s := &rel.Status
			recent := s.State == v1alpha1.StateSuperseded && time.Since(s.FinishedAt.Time) < justSuperseded &&
				w.image+w.version != ""
			w.past[rel.UID] = s.Ended != "" && !recent
		}
	}
	switch failed, err := w.rolledBack(ctx, all); {
	case err != nil:
		return err
	case failed != nil:
		w.chosen = failed.UID
		return nil
	}
	for _, rel := range slices.Backward(all) {
		if w.past[rel.UID] || rel.Status.State == "" || !w.describes(rel) {
			continue
		}
		if rel.Status.Order == v1alpha1.OrderRestore {
			// The release of the template that a retry brings back is still to come.
			return nil
		}
		if rel.Status.Ended == "" {
			if current, err := w.isCurrent(ctx, rel); !current {
				// The watcher has yet to see a newer template.
				w.past[rel.UID] = err == nil && rel.Status.State.Finished() &&
					(w.Kind != workload.KindApp || rel.Status.PassedAt != nil)
				return err
			}
		}
		w.chosen = rel.UID
		break
	}
	return nil
}

// rolledBack returns the release that was rolled back, if its template is still the one that was last asked for.
func (w *waiter) rolledBack(ctx context.Context, all release.History) (*v1alpha1.Release, error) {
	if len(rollback.Barred(all)) == 0 || all.Head().Status.Order == v1alpha1.OrderRestore {
		return nil, nil
	}
	live, err := lookup.Get(ctx, w.client, w.Key)
	if live == nil {
		return nil, err
	}
	if failed := rollback.Marked(all, hold.MarksOf(live.Object()).RolledBack); failed != nil && w.describes(failed) {
		return failed, nil
	}
	return nil, nil
}

func (w *waiter) describes(rel *v1alpha1.Release) bool {
	return (w.version == "" || rel.Status.Version == w.version) &&
		(w.image == "" || slices.ContainsFunc(rel.Spec.Template.Images, func(i v1alpha1.Image) bool {
			return i.Image == w.image
		}))
}

func (w *waiter) isCurrent(ctx context.Context, rel *v1alpha1.Release) (bool, error) {
	if w.Kind == workload.KindApp {
		return w.isCurrentApp(ctx, rel)
	}
	live, err := lookup.Get(ctx, w.client, w.Key)
	if live == nil || live.Object().GetUID() != rel.Spec.Workload.UID {
		return false, err
	}
	if w.hint = ""; live.Paused() {
		w.hint = "; it is paused, and a new template is released only once it is resumed"
	}
	if err := lookup.Resolve(ctx, w.client, live); err != nil {
		return false, err
	}
	// A controller may take two templates as one although their digests differ. The watcher's annotation confirms it.
	sameRevision := rel.Status.PodHash != "" && live.Steps().Current == rel.Status.PodHash
	confirmed := hold.MarksOf(live.Object()).Status == string(rel.Status.State)
	return sameRevision && confirmed || release.NewView(live, nil, nil).HasTemplateOf(rel), nil
}

// isCurrentApp reports whether no member waits for a release of the app that has yet to begin.
func (w *waiter) isCurrentApp(ctx context.Context, app *v1alpha1.Release) (bool, error) {
	all, _, err := listReleases(ctx, w.client, client.InNamespace(w.Namespace))
	return err == nil && !slices.ContainsFunc(all, func(rel *v1alpha1.Release) bool {
		waits := rel.Status.App == w.Name && decide.AwaitsApp(&rel.Status) && rel.Status.State != v1alpha1.StateFailed
		return waits && !decide.HasMember(&app.Status, rel.Name)
	}), err
}

func (w *waiter) show(line string) {
	if line = text.Line(line); line != w.shown {
		w.shown = line
		fmt.Fprintln(w.cmd.OutOrStdout(), time.Now().Format(time.TimeOnly), line)
	}
}
