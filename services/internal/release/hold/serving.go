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
	}
	return workload.Revision{}, false
}

// KeepsRevision reports whether a controller may not prune this revision, because a held workload heals on it.
func KeepsRevision(v release.View, name string) bool {
	fallback, found := Fallback(v)
	return found && fallback.Name == name
}

// KeepsEmpty reports whether a ReplicaSet may not get its first pod.
// copied are the annotations that its controller has copied to it, and mayRun is MayRun for its hash.
//
// Even one that may run waits for the pin to go, so that it replaces other pods under the user's own strategy.
// Only the end of a pin makes the controller ask again, so nothing is kept empty without one.
func KeepsEmpty(v release.View, copied Annotations, hash string, mayRun bool) bool {
	annotations := AnnotationsOf(v.Workload.Object())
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

// Protects reports whether a DaemonSet's controller may not delete this pod. It would as soon as the pod is unready
// beside a gated one, or if the held template does not fit its node.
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
		// Admission keeps a ReplicaSet empty only if it has these. A controller copies them to the current one alone.
		annotations := AnnotationsOf(w.Object())
		all[v1alpha1.HoldAnnotation], all[v1alpha1.StatusAnnotation] = annotations.Hold, annotations.Status
	}
	return all
}

// NextResize returns what the watcher has to scale for a held workload, because its controller will not.
func NextResize(v release.View) (Resize, bool) {
	if !isHeld(v) || !v.Workload.Observed() || stableNeverRan(v) {
		return Resize{}, false
	}
	missing := v.Workload.Replicas()
	for _, revision := range v.Revisions {
		switch gated, running := countPods(v, revision.Hash); {
		case v.History.Admits(revision.Hash):
			missing -= revision.Replicas
		case running > 0 && revision.Hash == v.PodHash() && !workload.Paused(v.Workload):
			// They got past the hold. The controller counts them, and would undo a resize that did not.
			missing -= running
		case running > 0:
			// Here the controller counts their gated neighbours too.
			missing -= revision.Replicas
		case gated > 0 && revision.Replicas > 0:
			// It grew before admission knew it as held. The controller would take its share from the pods that serve.
			return Resize{Revision: revision}, true
		}
	}
	// From zero replicas, a controller turns to its newest revision.
	fallback, found := Fallback(v)
	return Resize{Revision: fallback, To: fallback.Replicas + missing}, found && fallback.Scalable && missing > 0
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
