package hold

import (
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// StandIn returns the revision whose template a new pod gets in place of the one that its controller gave it.
// That is only for controllers that create pods themselves.
func StandIn(v release.View, pod release.Pod) (workload.Revision, bool) {
	// If the saved strategy is damaged, the default is what the workload will get.
	user, _ := UserStrategy(v.Workload)
	userKeepsOld := v.Workload.BelowPartition(pod.Name, user)
	fallback, held := Fallback(v)
	switch {
	case v.History.Admits(pod.Hash):
		// The pin's partition would take the pod back to before a rollout that the hold interrupted.
		pinKeepsOld := !userKeepsOld && v.Workload.BelowPartition(pod.Name, v.Workload.Strategy())
		return fallback, held && pinKeepsOld && pod.Hash != fallback.Hash && !failsToComeUp(v, fallback.Hash)
	case held:
		// A pod that would start beside an old one keeps the held template, and waits at its gate. That uses up the
		// surge, so the rollout stands still even while no watcher answers.
		return fallback, !fallback.Scalable && (pod.Node == "" || servingOn(v, pod.Node) == 0)
	case userKeepsOld && pod.Hash != v.PodHash():
		// A StatefulSet takes a first revision as rolled out, and so any that it has at zero replicas. It then keeps
		// to that one below its partition, even though it never passed.
		if earlier, found := passedBefore(v); found {
			return earlier, true
		}
		current, found := v.Revisions.Find(v.PodHash())
		return current, found && v.History.Admits(current.Hash)
	}
	return workload.Revision{}, false
}

// failsToComeUp reports whether the revision has pods, and none of them is ready.
func failsToComeUp(v release.View, hash string) bool {
	var hasPods bool
	for _, pod := range v.Pods {
		if pod.Hash == hash && pod.DeletionTimestamp == nil {
			if pod.Ready() {
				return false
			}
			hasPods = true
		}
	}
	return hasPods
}
