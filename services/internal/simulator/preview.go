package simulator

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/preview"
	"github.com/bookend-dev/bookend/services/internal/watcher/dryrun"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

const rulePlan = "plan: it says something else than what happens"

// forecast is what `bookend plan` said of a change, until the next operation makes that out of date.
type forecast struct {
	preview.Release
	// after is the workload's latest Release when it was made, or nil.
	after *v1alpha1.Release
	made  time.Time
}

// isEarly reports whether an app may still be waiting for the apply to settle.
func (f forecast) isEarly(now time.Time) bool {
	return strings.HasPrefix(f.Workload, "app/") && now.Sub(f.made) < quietAfter
}

// forecast runs `bookend plan` on a manifest that is about to be applied. It applies to a cluster that has caught up
// with earlier changes: until then, what the watcher makes of those is not in any Release that it could read.
func (w *world) forecast(ctx context.Context, next client.Object) {
	if !w.idle || !w.watcher.up() || !w.api.webhooksOn() || w.nats.down || workload.Paused(kinds.Wrap(next)) {
		return
	}
	var noDialect *keptn.Adapter
	run := &dryrun.Run{
		Cluster: w.api.objects, Dialect: noDialect, DefaultMode: v1alpha1.Blocking, Deployer: story.Deployer, Now: w.now,
	}
	previews, err := run.Preview(ctx, []client.Object{clone(next)})
	if err != nil {
		w.violate(rulePlan, err)
	}
	for _, p := range previews {
		w.forecasts = append(w.forecasts, forecast{Release: p, after: w.latestRelease(p.Workload), made: w.now})
	}
}

func (w *world) latestRelease(target string) (latest *v1alpha1.Release) {
	for _, rel := range w.releasesOf("") {
		if release.KeyOf(rel).String() == target && rel.Status.Ended == "" {
			latest = rel
		}
	}
	return latest
}

// checkForecasts compares them with the releases, if those have had their turn. Any operation but a wait ends them.
func (w *world) checkForecasts(next story.Op) {
	for _, f := range w.forecasts {
		if w.idle && w.watcher.up() && !w.overtaken(f) && !f.isEarly(w.now) {
			w.compared++
			if err := w.check(f); err != nil {
				w.violate(rulePlan, fmt.Errorf("%s: %w", f.Workload, err))
			}
		}
	}
	if next.Verb != story.Wait {
		w.forecasts = nil
	}
	// With time, an app's release may give way to another member's, and a workload's to its rollback.
	w.forecasts = slices.DeleteFunc(w.forecasts, func(f forecast) bool {
		if f.isEarly(w.now) && f.NoRelease == "" {
			return false
		}
		rel := w.latestRelease(f.Workload)
		return f.NoRelease != "" || rel == nil || rel.Spec.Workload.Kind == workload.KindApp || rel.Status.Rollback
	})
}

// overtaken reports whether the app passed, or migrated, between the plan and the release that the plan was for.
// The plan could not know that, and counted on members that still waited.
func (w *world) overtaken(f forecast) bool {
	if f.after == nil || f.after.Spec.Workload.Kind != workload.KindApp || f.after.Status.PassedAt != nil {
		return false
	}
	return slices.ContainsFunc(w.releasesOf(""), func(rel *v1alpha1.Release) bool {
		since := rel.Spec.Workload == f.after.Spec.Workload && rel.Spec.Number >= f.after.Spec.Number
		migrated := rel.UID != f.after.UID && rel.Status.PassedAt == nil &&
			slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool { return t.State == v1alpha1.TaskSucceeded })
		return since && rel.Status.Ended != "" && (migrated || rel.UID == f.after.UID && rel.Status.PassedAt != nil)
	})
}

// check allows for the release to have given way already: to its rollback, or in an app to another member's.
func (w *world) check(f forecast) error {
	for _, rel := range w.releasesOf("") {
		since := f.after == nil || rel.Spec.Number >= f.after.Spec.Number
		if release.KeyOf(rel).String() == f.Workload && f.NoRelease == "" && since && f.compare(rel) == nil {
			return nil
		}
	}
	return f.compare(w.latestRelease(f.Workload))
}

func (f forecast) compare(rel *v1alpha1.Release) error {
	isNew := rel != nil && (f.after == nil || f.after.UID != rel.UID)
	switch {
	case f.NoRelease != "" && isNew:
		return fmt.Errorf("it has release %d, although %s", rel.Spec.Number, f.NoRelease)
	case f.NoRelease != "" || len(f.Problems) > 0 && len(f.Tasks) == 0:
		return nil
	case rel == nil || !isNew && rel.Spec.Workload.Kind != workload.KindApp:
		return fmt.Errorf("it has no release for %s", f.Causes)
	case rel.Status.Causes == nil || rel.Spec.Adopted:
		return nil
	case !slices.Equal(f.Causes, f.causesOf(rel)) || !slices.Equal(f.Changed, rel.Status.Changed):
		return fmt.Errorf("its release is for %s %s, not %s %s", rel.Status.Causes, rel.Status.Changed, f.Causes, f.Changed)
	}
	for _, actual := range rel.Status.Tasks {
		at := slices.IndexFunc(f.Tasks, func(t preview.Task) bool { return t.Phase == actual.Phase && t.Name == actual.Name })
		if at < 0 {
			return fmt.Errorf("task %s was not in the plan", actual.Name)
		}
		if err := compareTask(f.Tasks[at], &actual, &rel.Status, isNew); err != nil {
			return err
		}
	}
	for _, t := range f.Tasks {
		dropped := t.Phase == v1alpha1.PhaseOnFailure && rel.Status.State == v1alpha1.StateSucceeded
		if t.Runs && !dropped && !slices.ContainsFunc(rel.Status.Tasks, func(actual v1alpha1.TaskStatus) bool {
			return t.Phase == actual.Phase && t.Name == actual.Name
		}) {
			return fmt.Errorf("task %s is not in the release", t.Name)
		}
	}
	return nil
}

// causesOf leaves out the cause of a member that Bookend has rolled back since, and that has joined the app's release.
func (f forecast) causesOf(rel *v1alpha1.Release) []v1alpha1.Cause {
	return slices.DeleteFunc(slices.Clone(rel.Status.Causes), func(c v1alpha1.Cause) bool {
		hasJoined := rel.Spec.Workload.Kind == workload.KindApp && rel.Status.State == v1alpha1.StateFailed
		return hasJoined && c == v1alpha1.CauseRollback && !slices.Contains(f.Causes, c)
	})
}

func compareTask(planned preview.Task, actual *v1alpha1.TaskStatus, s *v1alpha1.ReleaseStatus, isNew bool) error {
	started := actual.State.Active() || actual.State == v1alpha1.TaskSucceeded
	switch {
	case planned.Mode != actual.Mode || planned.Executor != actual.Executor:
		return fmt.Errorf("task %s is %s %s, not as in %+v", actual.Name, actual.Mode, actual.Executor, planned)
	case planned.Runs && (actual.Reason == decide.ReasonConditionFalse || actual.Reason == "Reused"),
		planned.Runs && actual.Wait != nil && actual.Wait.Reason == decide.WaitParameter,
		!planned.Runs && started && isNew:
		return fmt.Errorf("task %s is %s %s, not as in %+v", actual.Name, actual.State, actual.Reason, planned)
	}
	for _, earlier := range s.Tasks {
		comesFirst := earlier.Phase == actual.Phase && slices.Contains(planned.After, earlier.Name)
		if started && comesFirst && earlier.Attempt == 0 {
			return fmt.Errorf("task %s started before %s", actual.Name, earlier.Name)
		}
	}
	return nil
}
