package workloads

import (
	"cmp"
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pinnedAheadGrace is how long a workload stays pinned for a change of its referent that never came.
const pinnedAheadGrace = 10 * time.Second

// carryOut makes the workload and its pods match the stored decisions. It writes the workload at most once.
func (r *reconcile) carryOut(ctx context.Context) error {
	v := r.view()
	gatesErr := r.handleGated(ctx, func(pod release.Pod) hold.Fate { return hold.FateOf(v, pod) })
	// With another template, what admission set is for a release that has yet to begin.
	if !v.Current() || !release.Begun(v.History.Head()) || r.memo.patched != "" {
		return gatesErr
	}
	return errors.Join(gatesErr, r.writeNext(ctx, v))
}

// writeNext makes the most urgent of the writes that the workload's current release calls for.
func (r *reconcile) writeNext(ctx context.Context, v release.View) error {
	if marks, due := r.marksToWrite(v); due {
		return r.mark(ctx, marks)
	}
	if v.History.Head().Status.Order == v1alpha1.OrderRevert {
		return r.revert(ctx)
	}
	if podHash, needed := hold.NextStable(v); needed {
		return r.Cluster.Steer(ctx, v.Workload, func(w workload.Workload) { w.SetStable(podHash) })
	}
	if resize, needed := hold.NextResize(v); needed {
		return r.resize(ctx, resize)
	}
	if move := hold.NextMove(v); move != workload.Stay {
		return r.Cluster.Steer(ctx, v.Workload, func(w workload.Workload) { w.Steer(move) })
	}
	return nil
}

// liftHold takes everything of Bookend's off a workload that has left its charge.
func (r *reconcile) liftHold(ctx context.Context) error {
	r.memo.staleSince = time.Time{}
	var markErr error
	if hold.MarksOf(r.cached.Workload.Object()) != (hold.Marks{}) && r.memo.patched == "" {
		markErr = r.mark(ctx, hold.Marks{})
	}
	v := r.view()
	return errors.Join(markErr, r.handleGated(ctx, func(pod release.Pod) hold.Fate {
		if r.referred && !hold.MayRun(v, pod.Hash, true) {
			return hold.KeepGated
		}
		return hold.Ungate
	}))
}

// marksToWrite returns the marks that the workload should have, and whether to write them now.
func (r *reconcile) marksToWrite(v release.View) (hold.Marks, bool) {
	want := hold.ForRelease(v)
	if r.awaitsReferent(v) || !hold.NeedsWrite(hold.MarksOf(v.Workload.Object()), want) {
		r.memo.staleSince = time.Time{}
		return want, false
	}
	if !hold.CanDefer(v, want) {
		return want, true
	}
	// Each patch of a Deployment costs its controller several writes.
	r.memo.staleSince = cmp.Or(r.memo.staleSince, r.Clock.Now())
	return want, !r.Defer(r.memo.staleSince, 0)
}

// awaitsReferent reports whether to leave a pin in place for a template that is still expected.
func (r *reconcile) awaitsReferent(v release.View) bool {
	if !hold.PinnedAhead(v) {
		r.memo.pinnedAheadSince = time.Time{}
		return false
	}
	r.memo.pinnedAheadSince = cmp.Or(r.memo.pinnedAheadSince, r.Clock.Now())
	until := r.memo.pinnedAheadSince.Add(pinnedAheadGrace)
	if !r.Clock.Now().Before(until) {
		return false
	}
	r.WakeAt(until)
	return true
}

func (r *reconcile) mark(ctx context.Context, marks hold.Marks) error {
	if err := r.Cluster.Mark(ctx, r.cached.Workload, marks); err != nil {
		return err
	}
	r.memo.patched, r.memo.staleSince = r.cached.Workload.Object().GetResourceVersion(), time.Time{}
	return nil
}

// handleGated gives each gated pod its fate, once.
func (r *reconcile) handleGated(ctx context.Context, fateOf func(release.Pod) hold.Fate) error {
	handled := map[types.UID]bool{}
	var errs []error
	for _, pod := range r.cached.Pods {
		if !hold.Gated(pod.Pod) || pod.DeletionTimestamp != nil {
			continue
		}
		var err error
		switch fate := fateOf(pod); {
		case r.memo.handled[pod.UID]:
		case fate == hold.Ungate:
			err = r.Cluster.Ungate(ctx, pod.Pod)
		case fate == hold.Delete:
			err = r.Cluster.DeletePod(ctx, pod.Pod)
		default:
			continue
		}
		if errs = append(errs, err); err == nil {
			handled[pod.UID] = true
		}
	}
	r.memo.handled = handled
	return errors.Join(errs...)
}

// resize scales a ReplicaSet, unless the cache has yet to show a change of the workload's own size.
func (r *reconcile) resize(ctx context.Context, resize hold.Resize) error {
	live, err := r.liveIfUnchanged(ctx)
	if live == nil || live.Object().GetGeneration() != r.cached.Workload.Object().GetGeneration() {
		return err
	}
	return r.Cluster.Resize(ctx, live, resize)
}

// revert writes the last good template back. The release that follows has the cause rollback.
func (r *reconcile) revert(ctx context.Context) error {
	hash := r.History.Head().Status.GoodPodHash
	revision, found := r.cached.Revisions.Find(hash)
	if !found {
		r.Warn("RollbackImpossible", "revision "+hash+" is gone: raise revisionHistoryLimit")
		return nil
	}
	good, err := r.Inventory.RevisionTemplate(ctx, r.Key, revision.Name)
	if err != nil {
		return err
	}
	live, err := r.liveIfUnchanged(ctx)
	if live == nil {
		return err
	}
	return r.Cluster.SetTemplate(ctx, live, good)
}
