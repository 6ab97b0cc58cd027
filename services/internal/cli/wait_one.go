package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// waiter waits for the release of one workload.
type waiter struct {
	target
	*waitOptions
	// prefix tells its lines from those of other workloads.
	prefix string
	// past are the releases that had ended before the command started. It is nil until the first look.
	past map[types.UID]bool
	// applied is the workload as it was when the command started, if its template is one that the caller asks for.
	applied workload.Workload
	chosen  types.UID
	// latest is the chosen release, as it was last seen.
	latest *v1alpha1.Release
	shown  string
	steps  map[triage.Step]bool
	// hint says why no release appears, if that is known.
	hint string
}

func (w *waiter) wait(ctx context.Context) error {
	w.steps = map[triage.Step]bool{}
	return w.until(ctx, func(all release.History) (bool, error) { return w.look(ctx, all) })
}

func (w *waiter) look(ctx context.Context, all release.History) (bool, error) {
	if w.chosen == "" {
		if err := w.choose(ctx, all); err != nil {
			return false, err
		}
	}
	if w.chosen == "" {
		// An error here only leaves the command waiting.
		if live, _ := w.live(ctx); live != nil {
			if refusal := refusalOf(live, all.Head()); refusal != nil {
				return true, refusal
			}
		}
		w.show("waiting for the release of " + w.String() + " to appear in namespace " + w.Namespace + w.why(ctx, all))
		return false, nil
	}
	rel := all.Last(func(rel *v1alpha1.Release) bool { return rel.UID == w.chosen })
	if rel == nil {
		return true, w.exit(exitSuperseded, errReleaseDeleted.Error())
	}
	if err := unreadableOf(rel); err != nil {
		return true, err
	}
	if w.follower != nil {
		if err := w.followTasks(ctx, w.follower, rel, ""); err != nil {
			return false, err
		}
		w.follower.CatchUp()
	}
	w.showProgress(rel)
	switch s := &rel.Status; {
	case decide.AwaitsRerun(s):
		// Its outcome is about to be decided again.
	case s.State == v1alpha1.StateSucceeded:
		w.printWarnings(s)
		return true, nil
	case s.State == v1alpha1.StateSuperseded:
		return true, w.exit(exitSuperseded, "the release was superseded")
	case s.State == v1alpha1.StateFailed && (len(s.Answers) == len(rel.Spec.Actions) || s.Ended != ""):
		// Without the other releases, only the command for their logs is missing.
		neighbours, _ := w.neighbours(ctx, rel)
		printNextCommands(w.cmd.OutOrStdout(), rel, neighbours)
		w.printWarnings(s)
		if s.Reverted {
			w.show("it is rolled back; `bookend retry " + w.String() + "` would try this one again")
		}
		return true, w.exit(exitFailed, s.Message)
	}
	return false, nil
}

// why says what keeps a release from appearing, if that is known.
func (w *waiter) why(ctx context.Context, all release.History) string {
	if len(all) == 0 && w.Kind != workload.KindApp {
		if live, err := lookup.Get(ctx, w.client, w.Key); live == nil && err == nil {
			return "; there is no such workload yet"
		}
	}
	if head := all.Head(); head != nil && head.Status.Ended == decide.EndUnmanaged {
		return "; Bookend has stopped following it, as when it is suspended: see `bookend doctor`"
	}
	return w.hint
}

func (w *waiter) exit(code int, message string) error {
	return command.ExitError{Code: code, Err: errors.New(strings.Replace(w.prefix, " ", ": ", 1) + text.Line(message))}
}

// showProgress prints the steps that are new, and then what the release waits for.
func (w *waiter) showProgress(rel *v1alpha1.Release) {
	s, number := &rel.Status, fmt.Sprintf("#%d ", rel.Spec.Number)
	if w.latest == nil && !rel.Spec.Adopted {
		started := number + "started: " + join(s.Causes)
		for _, image := range rel.Spec.Template.Images {
			started += ", " + imageChange(s, image)
		}
		w.print(s.StartedAt.Time, started)
	}
	w.latest = rel
	for _, step := range triage.Steps(rel) {
		if !w.steps[step] {
			w.steps[step] = true
			w.print(step.At, number+step.What)
		}
	}
	if s.Message == "" {
		return
	}
	at := time.Now()
	if s.FinishedAt != nil {
		at = s.FinishedAt.Time
	}
	w.showAt(at, fmt.Sprintf("%s%s: %s", number, s.State, s.Message))
}

func (w *waiter) printWarnings(s *v1alpha1.ReleaseStatus) {
	for _, warning := range s.Warnings {
		w.cmd.PrintErrln("warning: " + w.prefix + text.Line(warning))
	}
}

// show prints where the wait stands, unless it has just said so.
func (w *waiter) show(line string) { w.showAt(time.Now(), line) }

func (w *waiter) showAt(at time.Time, line string) {
	if line != w.shown {
		w.shown = line
		w.print(at, line)
	}
}

func (w *waiter) print(at time.Time, line string) {
	fmt.Fprintln(w.cmd.OutOrStdout(), at.Local().Format(time.TimeOnly), w.prefix+text.Line(line))
}
