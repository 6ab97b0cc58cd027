package hold

import (
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Argo takes a revision as stable at once if its Rollout is new, or if the active Service selects no revision. It then
// removes the pods of every other revision. These rules make the revision that last passed the stable one again.

// NextStable returns the revision that a held workload's controller has to be told is the stable one.
func NextStable(v release.View) (podHash string, needed bool) {
	fallback, found := Fallback(v)
	// At zero replicas the controller might promote the held revision again at once.
	return fallback.Hash, found && stableNeverRan(v) && v.Workload.Replicas() > 0
}

// Switch points a Service at the pods of one revision.
type Switch struct{ Service, Label, PodHash string }

// NextSwitch returns the change of the active Service that has to come before NextStable. Until that Service selects a
// revision that passed, Argo makes the held one stable again at each sync.
func NextSwitch(v release.View) (Switch, bool) {
	steps := workload.StepsOf(v.Workload)
	podHash, needed := NextStable(v)
	to := Switch{Service: steps.ActiveService, Label: steps.HashLabel, PodHash: podHash}
	return to, needed && steps.ActiveService != "" && !v.History.Admits(steps.Active)
}

// KeepsFull reports whether Argo may not empty an old ReplicaSet, because it has mistaken the held one for stable.
func KeepsFull(v release.View) bool {
	return isHeld(v) && v.Workload.Replicas() > 0 && !v.History.Admits(workload.StepsOf(v.Workload).Stable)
}
