package workloads

import (
	"cmp"
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pinnedAheadGrace is how long a workload stays pinned for a change of its referent that never came.
const pinnedAheadGrace = 10 * time.Second

// carryOut makes the workload and its pods match the stored decisions. It writes the workload at most once.
func (r *reconcile) carryOut(ctx context.Context) error {
	v := r.view()
	// This comes first, because the good revision may go as soon as the new pods run.
	keepErr := r.keepTemplates(ctx, v)
	podsErr := r.handlePods(ctx, func(pod release.Pod) hold.PodAction { return hold.ActionFor(v, pod) })
	var writeErr error
	switch {
	case r.memo.patched != "":
	case v.Current() && release.Begun(v.History.Head()):
		writeErr = r.writeNext(ctx, v)
	default:
		// What admission set is for a release that has yet to begin.
		writeErr = r.keepServing(ctx, v)
	}
	return errors.Join(keepErr, podsErr, writeErr)
}

// writeNext makes the most urgent of the writes that the workload's current release calls for.
func (r *reconcile) writeNext(ctx context.Context, v release.View) error {
	if annotations, due := r.annotationsToWrite(v); due {
		return r.annotate(ctx, annotations)
	}
	if r.isTimeToRepin(v.Workload) {
		return r.Cluster.Annotate(ctx, v.Workload, hold.AnnotationsOf(v.Workload.Object()))
	}
	switch v.History.Head().Status.Order {
	case v1alpha1.OrderRevert, v1alpha1.OrderRestore, v1alpha1.OrderDismiss:
		return r.setTemplate(ctx, v)
	}
	if move := hold.NextMove(v); move != workload.Stay {
		return r.Cluster.Steer(ctx, v.Workload, func(p workload.Progressive) { p.Steer(move) })
	}
	return r.keepServing(ctx, v)
}

// keepServing makes the most urgent of the writes that need no current release. A template can be without one for
// long, if the workload is paused or a quota refuses the Release.
func (r *reconcile) keepServing(ctx context.Context, v release.View) error {
	if to, needed := hold.NextSwitch(v); needed {
		return r.switchService(ctx, to)
	}
	if podHash, needed := hold.NextStable(v); needed {
		return r.Cluster.Steer(ctx, v.Workload, func(p workload.Progressive) { p.SetStable(podHash) })
	}
	if resize, needed := hold.NextResize(v); needed {
		return r.resize(ctx, resize)
	}
	return r.overrideStatus(ctx)
}

// isTimeToRepin reports whether to write a held workload again, so that admission completes its pin.
func (r *reconcile) isTimeToRepin(w workload.Workload) bool {
	if !hold.LacksPin(w) {
		r.memo.pinAskedAt = time.Time{}
		return false
	}
	if r.WaitsUntil(r.memo.pinAskedAt.Add(rewriteAfter)) {
		return false
	}
	r.memo.pinAskedAt = r.Clock.Now()
	r.WakeIn(rewriteAfter)
	return true
}

// liftHold takes everything of Bookend's off a workload that it no longer manages.
func (r *reconcile) liftHold(ctx context.Context) error {
	r.memo.staleSince = time.Time{}
	have, want := hold.AnnotationsOf(r.cached.Workload.Object()), hold.Annotations{}
	if r.referred {
		// These are about the releases of the workload that refers to this one.
		want = hold.Annotations{Deployers: have.Deployers}.WithRollbackOf(have)
	}
	var writeErr error
	switch {
	case r.memo.patched != "":
	case hold.NeedsWrite(r.cached.Workload, want):
		writeErr = r.annotate(ctx, want)
	default:
		writeErr = r.overrideStatus(ctx)
	}
	v := r.view()
	return errors.Join(writeErr, r.handlePods(ctx, func(pod release.Pod) hold.PodAction {
		if !hold.Gated(pod.Pod) || r.referred && !hold.MayRun(v, pod.Hash, true) {
			return hold.Leave
		}
		return hold.Ungate
	}))
}

// annotationsToWrite returns the annotations that the workload should have, and whether to write them now.
func (r *reconcile) annotationsToWrite(v release.View) (hold.Annotations, bool) {
	want := hold.ForRelease(v, r.plan)
	if head := v.History.Head(); head.Status.State == v1alpha1.StateSucceeded && app.Owes(r.owingApp, head) {
		want = want.WithApp(r.owingApp, r.plan)
	}
	if r.awaitsReferent(v) || !hold.NeedsWrite(v.Workload, want) {
		r.memo.staleSince = time.Time{}
		return want, false
	}
	if !hold.CanDefer(v, want) {
		return want, true
	}
	// Each patch of a Deployment costs its controller several writes.
	r.memo.staleSince = cmp.Or(r.memo.staleSince, r.Clock.Now())
	return want, !r.WaitsUntil(r.memo.staleSince.Add(store.WriteDelay))
}

// awaitsReferent reports whether to leave a pin in place for a template that is still expected.
func (r *reconcile) awaitsReferent(v release.View) bool {
	if !hold.PinnedAhead(v) {
		r.memo.pinnedAheadSince = time.Time{}
		return false
	}
	r.memo.pinnedAheadSince = cmp.Or(r.memo.pinnedAheadSince, r.Clock.Now())
	return r.WaitsUntil(r.memo.pinnedAheadSince.Add(pinnedAheadGrace))
}

func (r *reconcile) annotate(ctx context.Context, annotations hold.Annotations) error {
	if err := r.Cluster.Annotate(ctx, r.cached.Workload, annotations); err != nil {
		return err
	}
	r.memo.patched, r.memo.staleSince = r.cached.Workload.Object().GetResourceVersion(), time.Time{}
	return nil
}

// handlePods gives each pod its action, once.
func (r *reconcile) handlePods(ctx context.Context, actionFor func(release.Pod) hold.PodAction) error {
	handled := map[types.UID]bool{}
	var errs []error
	for _, pod := range r.cached.Pods {
		if pod.DeletionTimestamp != nil {
			continue
		}
		var err error
		switch action := actionFor(pod); {
		case action == hold.Leave:
			continue
		case r.memo.handled[pod.UID]:
		case action == hold.Ungate:
			err = r.Cluster.Ungate(ctx, pod.Pod)
		default:
			err = r.Cluster.DeletePod(ctx, pod.Pod)
		}
		errs = append(errs, err)
		if err == nil {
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

// switchService reads the workload again first, because a write to its Service cannot depend on its version.
func (r *reconcile) switchService(ctx context.Context, to hold.Switch) error {
	cached := r.cached.Workload.Object()
	live, err := r.liveIfUnchanged(ctx)
	if live == nil || live.Object().GetResourceVersion() != cached.GetResourceVersion() {
		return err
	}
	return r.Cluster.SwitchService(ctx, cached.GetNamespace(), to)
}
