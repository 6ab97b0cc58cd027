package hold

import (
	"slices"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// FallbackRevisionFor returns the revision whose template a new pod gets, in place of the one that its controller gave
// it. It applies to StatefulSets and DaemonSets, whose controllers create pods themselves.
func FallbackRevisionFor(v release.View, pod release.Pod) (workload.Revision, bool) {
	// If the saved strategy is damaged, the default is what the workload will get.
	user, _ := UserStrategy(v.Workload)
	userKeepsOld := workload.BelowPartition(v.Workload, pod.Name, user)
	fallback, held := Fallback(v)
	switch {
	case v.History.Admits(pod.Hash):
		// The hold has interrupted a rollout, and the pin's partition gives this pod the template from before that rollout.
		// Give it the rollout's own template instead, if a ready pod shows that this template works.
		pinKeepsOld := !userKeepsOld && workload.BelowPartition(v.Workload, pod.Name, v.Workload.Strategy())
		return fallback, held && pinKeepsOld && pod.Hash != fallback.Hash && hasReadyPod(v, fallback.Hash)
	case userKeepsOld && (held || pod.Hash != v.PodHash()):
		// A StatefulSet counts its first revision as rolled out, and any revision that it has at zero replicas. Pods below
		// the user's partition then get that revision, although it never passed.
		return lastRolledOut(v)
	}
	// A pod that would start beside an old one keeps the held template, and waits at its gate. That uses up the surge,
	// so the rollout stands still even while no watcher answers.
	return fallback, held && !fallback.Scalable && (pod.Node == "" || servingOn(v, pod.Node) == 0)
}

func hasReadyPod(v release.View, hash string) bool {
	return slices.ContainsFunc(v.Pods, func(pod release.Pod) bool { return pod.Hash == hash && pod.Ready() })
}

// lastRolledOut returns the last revision that every pod had. Where there is none, it returns one that has passed.
func lastRolledOut(v release.View) (workload.Revision, bool) {
	for _, rel := range slices.Backward(v.History) {
		revision, found := v.Revisions.Find(rel.Status.PodHash)
		if found && (rel.Status.LiveAt != nil || rel.Spec.Adopted) && v.History.Admits(revision.Hash) {
			return revision, true
		}
	}
	if earlier, found := passedBefore(v); found {
		return earlier, true
	}
	current, found := v.Revisions.Find(v.PodHash())
	return current, found && v.History.Admits(current.Hash)
}
