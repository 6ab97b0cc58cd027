package hold

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// While a workload is held, its controller still asks for pods of the held template. These rules have it heal and
// scale on the template that last passed instead.

// isHeld reports whether the workload is pinned for a template whose pods may not run.
func isHeld(v release.View) bool {
	return AnnotationsOf(v.Workload.Object()).Hold != "" && !v.History.Admits(v.PodHash())
}

// Fallback returns the revision that a held workload heals and scales on, if it has one.
func Fallback(v release.View) (workload.Revision, bool) {
	if !isHeld(v) {
		return workload.Revision{}, false
	}
	// Where there is a stable revision, Services select it and the controller removes the others.
	if stable := workload.StepsOf(v.Workload).Stable; v.History.Admits(stable) {
		return v.Revisions.Find(stable)
	}
	return passedBefore(v)
}

// passedBefore returns the last revision that passed, other than that of the workload's template.
func passedBefore(v release.View) (workload.Revision, bool) {
	current := v.PodHash()
	for _, rel := range slices.Backward(v.History) {
		s := &rel.Status
		hashes := s.RunningHashes
		if neverCameUp := s.State == v1alpha1.StateFailed && s.LiveAt == nil; s.PassedAt != nil && !neverCameUp {
			hashes = append(slices.Clone(hashes), s.PodHash)
		}
		for _, hash := range slices.Backward(hashes) {
			if revision, found := v.Revisions.Find(hash); found && hash != current && v.History.Admits(hash) {
				return revision, true
			}
		}
		if _, exists := v.Revisions.Find(s.PodHash); !exists && s.PassedAt != nil && s.Irreversible != "" {
			// Somebody has deleted its revision, and no earlier template may run after that task.
			break
		}
	}
	return workload.Revision{}, false
}

// KeepsRevision reports whether a controller may not prune this revision, because a held workload heals on it.
func KeepsRevision(v release.View, name string) bool {
	fallback, found := Fallback(v)
	return found && fallback.Name == name
}

// KeepsEmpty reports whether a ReplicaSet has to stay at zero replicas. copied are the annotations that the controller
// has copied to it, and mayRun is MayRun for its hash.
//
// Even a ReplicaSet that may run stays empty until the pin is gone, so that it replaces the old pods under the user's
// strategy. That of the workload's template is not kept empty without a pin, because only the end of a pin makes the
// controller try again.
func KeepsEmpty(v release.View, copied Annotations, hash string, mayRun bool) bool {
	annotations := AnnotationsOf(v.Workload.Object())
	if !mayRun && annotations.Status != "" && hash != v.PodHash() {
		// Another template has ended this one's hold, but a controller that lags still asks for its pods.
		return true
	}
	pinnedFor := annotations.Hold
	if pinnedFor == "" && annotations.Status != "" && annotations.Status != copied.Status && hash == v.PodHash() {
		// The pin has just ended, but the controller has yet to see that.
		pinnedFor = v.Digest
	}
	othersRun := slices.ContainsFunc(v.Revisions, func(r workload.Revision) bool {
		return r.Hash != hash && r.Replicas > 0
	})
	wouldReplace := pinnedFor == v.Digest && hash == v.PodHash() && othersRun
	return pinnedFor != "" && (!mayRun || wouldReplace)
}

// servingOn counts the pods on the node that may run and are not being deleted.
func servingOn(v release.View, node string) (count int) {
	for _, pod := range v.Pods {
		if pod.Node == node && pod.DeletionTimestamp == nil && v.History.Admits(pod.Hash) {
			count++
		}
	}
	return count
}

// Protects reports whether a DaemonSet's controller may not delete this pod during a hold. The controller would delete
// it as soon as it is unready beside a gated pod, or if the held template does not fit its node.
func Protects(v release.View, pod release.Pod) bool {
	ended := pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
	return isHeld(v) && v.History.Admits(pod.Hash) && !ended && servingOn(v, pod.Node) <= 1
}

// Resize is a new size for one of a workload's ReplicaSets.
type Resize struct {
	workload.Revision
	To int32
}

// Annotations returns those that the ReplicaSet gets with its new size.
func (r Resize) Annotations(w workload.Workload) map[string]string {
	owner, _ := w.(workload.ReplicaSetOwner)
	all := owner.SizeAnnotations()
	if r.To == 0 {
		// The webhook that keeps a ReplicaSet empty is called only if it has these annotations. A controller copies them only
		// to the ReplicaSet of the current template, so an older one gets them here.
		annotations := AnnotationsOf(w.Object())
		all[v1alpha1.HoldAnnotation], all[v1alpha1.StatusAnnotation] = annotations.Hold, annotations.Status
	}
	return all
}

// NextResize returns what the watcher has to scale for a held workload, because its controller will not.
// For mid tasks, that is every ReplicaSet to zero.
func NextResize(v release.View) (Resize, bool) {
	if isHeld(v) && v.History.InOutage() {
		at := slices.IndexFunc(v.Revisions, func(r workload.Revision) bool { return r.Replicas > 0 })
		if at < 0 {
			return Resize{}, false
		}
		return Resize{Revision: v.Revisions[at]}, true
	}
	if !isHeld(v) || !v.Workload.Observed() || stableNeverRan(v) {
		return Resize{}, false
	}
	missing := v.Workload.Replicas()
	for _, revision := range v.Revisions {
		switch gated, running := countPods(v, revision.Hash); {
		case v.History.Admits(revision.Hash):
			missing -= revision.Replicas
		case running > 0 && revision.Hash == v.PodHash() && !workload.Paused(v.Workload):
			// These pods got past the hold. The controller counts them, and would undo a resize that left them out.
			missing -= running
		case running > 0:
			// The controller counts this ReplicaSet's whole spec.replicas, gated pods included, so subtract all of it.
			missing -= revision.Replicas
		case gated > 0 && revision.Replicas > 0:
			// This ReplicaSet grew before admission knew that it is held. Empty it, or the controller would give it a share of
			// the replicas, at the cost of the pods that serve.
			return Resize{Revision: revision}, true
		}
	}
	// A controller that scales up from zero picks its newest revision, which is held. So the watcher scales the good one.
	fallback, found := Fallback(v)
	return Resize{Revision: fallback, To: fallback.Replicas + missing}, found && fallback.Scalable && missing > 0
}

// Stopped reports whether the workload has no pod that runs or could start, and is kept so.
func Stopped(v release.View) bool {
	return isHeld(v) && v.History.InOutage() &&
		!slices.ContainsFunc(v.Revisions, func(r workload.Revision) bool { return r.Replicas > 0 }) &&
		!slices.ContainsFunc(slices.Concat(v.Pods, v.Leaving), func(pod release.Pod) bool { return !Gated(pod.Pod) })
}

func countPods(v release.View, hash string) (gated, running int32) {
	for _, pod := range v.Pods {
		switch {
		case pod.Hash != hash:
		case Gated(pod.Pod):
			gated++
		case pod.DeletionTimestamp == nil:
			running++
		}
	}
	return gated, running
}
