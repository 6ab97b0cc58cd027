package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// startTimeout is how long a command waits for the release of a template that has just been applied.
const startTimeout = 3 * time.Second

// head returns the latest release. Straight after an apply, it first gives the watcher a moment to start that one.
func (t target) head(ctx context.Context) (*v1alpha1.Release, error) {
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var refusal error
	// However this ends, the list below has the answer or the error.
	_ = t.until(starting, func(all release.History) (bool, error) {
		live, err := t.live(starting)
		if live == nil || workload.Paused(live) {
			return true, err
		}
		head := all.Head()
		refusal = refusalOf(live, head)
		hasBegun := head != nil && release.Begun(head) && head.Status.Reason != decide.WaitNoRevision
		return hasBegun && head.Status.Ended == "" && hasTemplateOf(live, head), nil
	})
	all, err := t.releases(ctx)
	if err == nil {
		err = unreadableOf(all.Head())
	}
	return all.Head(), cmp.Or(refusal, err)
}

// refusalOf returns why the workload has no current release, if the API server has refused that. head may be nil.
func refusalOf(live workload.Workload, head *v1alpha1.Release) error {
	annotations := hold.AnnotationsOf(live.Object())
	if !annotations.ShowRefusal() || head != nil && head.Status.Ended == "" {
		return nil
	}
	return command.ExitError{Code: exitFailed, Err: fmt.Errorf("%s: %s", workload.KeyOf(live), annotations.Reason)}
}

func unreadableOf(rel *v1alpha1.Release) error {
	if err := workload.Unreadable(rel); err != nil {
		return fmt.Errorf("delete Release %s: %w", rel.Name, err)
	}
	return nil
}

// live returns the workload with its template. It is nil for an app, and if there is no such workload.
func (t target) live(ctx context.Context) (workload.Workload, error) {
	if t.Kind == workload.KindApp {
		return nil, nil
	}
	live, err := lookup.Get(ctx, t.client, t.Key)
	if live == nil {
		return nil, err
	}
	if err := lookup.Resolve(ctx, t.client, live); err != nil {
		return nil, err
	}
	return live, nil
}

// hasTemplateOf reports whether the release is of this very workload, and of the template that it has.
func hasTemplateOf(live workload.Workload, rel *v1alpha1.Release) bool {
	if live.Object().GetUID() != rel.Spec.Workload.UID {
		return false
	}
	// A controller may take two templates as one although their digests differ. The watcher's annotation confirms it.
	sameRevision := rel.Status.PodHash != "" && workload.StepsOf(live).Current == rel.Status.PodHash
	confirmed := hold.AnnotationsOf(live.Object()).Status == string(rel.Status.State)
	return sameRevision && confirmed || release.NewView(live, nil, nil).HasTemplateOf(rel)
}
