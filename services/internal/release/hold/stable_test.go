package hold_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestARolloutIsToldItsStableRevisionOnlyIfArgosNeverRan(t *testing.T) {
	for status, want := range map[string]bool{
		"stableRS: h1}, spec: {replicas: 2": false, "stableRS: h2}, spec: {replicas: 2": true,
		"stableRS: h2}, spec: {replicas: 0": false,
	} {
		podHash, needed := hold.NextStable(held("Rollout").Edit(`{status: {observedGeneration: "0", ` + status + "}}").View())
		rt.Equal(t, status, needed, want)
		rt.Equal(t, "the hash", podHash, "h1")
	}
}

func TestTheActiveServiceIsSwitchedOnlyFromARevisionThatNeverPassed(t *testing.T) {
	const blueGreen = `{spec: {replicas: 2, strategy: {blueGreen: {activeService: live}}}}`
	for status, want := range map[string]bool{
		"stableRS: h2": true,
		"stableRS: h2, blueGreen: {activeSelector: h2}":   true,
		"stableRS: h2, blueGreen: {activeSelector: h1}":   false,
		"stableRS: h1, blueGreen: {activeSelector: h1}":   false,
		"stableRS: h2, conditions: [{type: InvalidSpec}]": false,
	} {
		w := held("Rollout").Edit(blueGreen).Edit(`{status: {observedGeneration: "0", ` + status + "}}")
		got, needed := hold.NextSwitch(w.View())
		rt.Equal(t, status, needed, want)
		if needed {
			rt.Equal(t, "the switch", got, hold.Switch{Service: "live", Label: "rollouts-pod-template-hash", PodHash: "h1"})
		}
	}
}

func TestOldReplicaSetsStayFullWhileArgoTakesTheHeldOneAsStable(t *testing.T) {
	with := func(w *rt.Workload, stable, replicas string) *rt.Workload {
		return w.Edit(`{status: {observedGeneration: "0", stableRS: "` + stable + `"}, spec: {replicas: ` + replicas + "}}")
	}
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"the held one is stable": {with(held("Rollout"), "h2", "2"), true},
		"none is stable yet":     {with(held("Rollout"), "", "2"), true},
		"the old one is stable":  {with(held("Rollout"), "h1", "2"), false},
		"scaled to zero":         {with(held("Rollout"), "h2", "0"), false},
		"passed":                 {with(held("Rollout").Pass("migrate"), "h2", "2"), false},
	} {
		rt.Equal(t, name, hold.KeepsFull(c.View()), c.want)
	}
}
