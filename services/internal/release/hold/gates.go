package hold

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Gated reports whether the pod has Bookend's gate.
func Gated(pod *corev1.Pod) bool {
	return slices.Contains(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.Gate})
}

// MayRun reports whether a pod with this hash may run. Admission gates every other pod, and the watcher leaves it
// gated.
// referred is set for a Deployment whose template a Rollout uses. The Rollout has the releases then, so the
// Deployment's pods may run, unless they are of an earlier template that never passed.
func MayRun(v release.View, hash string, referred bool) bool {
	switch {
	case v.History.Admits(hash):
		return true
	case !referred || v.KeepsHoldAsReferent():
		return false
	}
	return hash == v.PodHash() || !v.History.Names(hash)
}

// PodAction is what the watcher does to a pod.
type PodAction int

// The actions.
const (
	Leave PodAction = iota
	Ungate
	Delete
)

// ActionFor returns what to do with a pod of a workload that is managed by Bookend.
func ActionFor(v release.View, pod release.Pod) PodAction {
	admitted := MayRun(v, pod.Hash, false)
	switch {
	case !Gated(pod.Pod):
		if rollback.BlocksRollout(v, pod) && v.Current() {
			return Delete
		}
	case admitted && mayStartNow(v, pod):
		if pod.Node != "" && servingOn(v, pod.Node) > 1 {
			// This pod would run beside an old one, and so would one on every node that healed during the hold. Delete it, so
			// that the controller creates it again within the user's maxSurge.
			return Delete
		}
		return Ungate
	case !admitted && superseded(v, pod) && workload.NeverReplaces(v.Workload, pod.Name):
		return Delete
	case !admitted && awaitsFallback(v, pod):
		return Delete
	}
	return Leave
}

// mayStartNow reports whether a gated pod whose template has passed can start. While pods of another revision run, it
// has to wait until the controller follows the user's strategy again.
func mayStartNow(v release.View, pod release.Pod) bool {
	otherRevisionRuns := slices.ContainsFunc(v.Pods, func(other release.Pod) bool {
		return other.Hash != pod.Hash && !Gated(other.Pod)
	})
	switch {
	case !otherRevisionRuns:
		return true
	case v.Workload.Strategy().Type == workload.Recreate:
		return false
	}
	return pod.Hash != v.History.Head().Status.PodHash || followsUserStrategy(v.Workload)
}

func followsUserStrategy(w workload.Workload) bool {
	return !AnnotationsOf(w.Object()).Pinned() && w.Observed()
}

// superseded reports whether the pod's revision is older than one that has passed and is being rolled out.
func superseded(v release.View, pod release.Pod) bool {
	s := &v.History.Head().Status
	if !s.Admitted || s.PodHash == "" || !v.Current() || !followsUserStrategy(v.Workload) {
		return false
	}
	// The cache may show the pod of a later template before it shows that template.
	_, known := v.Revisions.Find(pod.Hash)
	return known && v.Revisions.Latest().Hash == s.PodHash
}

// awaitsFallback reports whether the gated pod keeps a pod of the last good template from being created. If it is
// deleted, admission gives its replacement that template.
func awaitsFallback(v release.View, pod release.Pod) bool {
	_, known := v.Revisions.Find(pod.Hash)
	_, hasFallback := FallbackRevisionFor(v, pod)
	return known && hasFallback
}
