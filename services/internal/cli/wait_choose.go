package cli

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// justSuperseded is how long before the command starts a release may have been replaced and still be the caller's.
const justSuperseded = time.Minute

// choose finds the caller's release. An earlier success of the same image or version is not it.
func (w *waiter) choose(ctx context.Context, all release.History) error {
	if w.past == nil {
		if err := w.noteStart(ctx, all); err != nil {
			return err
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
		if rel.Status.Ended != "" && w.applied != nil && !hasTemplateOf(w.applied, rel) {
			// It is of an apply just before the caller's last.
			continue
		}
		if rel.Status.Ended != "" && w.Kind == workload.KindApp && rel.Status.State == v1alpha1.StateFailed &&
			w.image+w.version == "" {
			// A fix or a rollback has just replaced it, and the app's release for that is about to begin.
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

// noteStart notes what was so when the command started.
func (w *waiter) noteStart(ctx context.Context, all release.History) error {
	live, err := w.live(ctx)
	if err != nil {
		return err
	}
	if live != nil && live.Template() != nil && w.version == "" && w.hasImage(workload.Images(live.Template())) {
		w.applied = live
	}
	w.past = map[types.UID]bool{}
	for _, rel := range all {
		s := &rel.Status
		recent := s.State == v1alpha1.StateSuperseded && time.Since(s.FinishedAt.Time) < justSuperseded &&
			w.image+w.version != ""
		w.past[rel.UID] = s.Ended != "" && !recent
	}
	// A deploy tool may have rolled the caller's release back before this command started.
	undone := triage.Undone(all)
	if undone != nil && w.describes(undone) && !w.describes(all.Head()) && len(rollback.Barred(all)) == 0 {
		w.past[undone.UID] = false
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
	failed := rollback.Barred(all).Head()
	if hold.AnnotationsOf(live.Object()).RolledBack != "" && w.describes(failed) {
		return failed, nil
	}
	return nil, nil
}

func (w *waiter) describes(rel *v1alpha1.Release) bool {
	return (w.version == "" || rel.Status.Version == w.version) && w.hasImage(rel.Spec.Template.Images)
}

func (w *waiter) hasImage(images []v1alpha1.Image) bool {
	return w.image == "" || slices.ContainsFunc(images, func(i v1alpha1.Image) bool { return i.Image == w.image })
}

func (w *waiter) isCurrent(ctx context.Context, rel *v1alpha1.Release) (bool, error) {
	if w.Kind == workload.KindApp {
		all, _, err := listReleases(ctx, w.client, client.InNamespace(w.Namespace))
		return err == nil && !app.AwaitsSuccessor(rel, all), err
	}
	live, err := w.live(ctx)
	if live == nil {
		return false, err
	}
	w.hint = ""
	if workload.Paused(live) {
		w.hint = "; it is paused, and a new template is released only once it is resumed"
	}
	return hasTemplateOf(live, rel), nil
}
