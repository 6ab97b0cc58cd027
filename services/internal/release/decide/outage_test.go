package decide_test

import (
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func recreating(settings ...string) *rt.Workload {
	return rt.Deployment(settings...).Recreating().Install()
}

func TestMidTasksRunBetweenTheOldPodsAndTheNew(t *testing.T) {
	deployed := func(settings ...string) *rt.Workload {
		return recreating(append([]string{"pre=migrate", "mid=seed"}, settings...)...).Deploy(2)
	}
	running := func(settings ...string) *rt.Workload {
		return deployed(settings...).Pass("migrate").Stopped().Runs("seed")
	}
	for name, c := range map[string]struct {
		*rt.Workload
		summary string
		outage  v1alpha1.Outage
	}{
		"pre comes first": {deployed().Stopped(), "Held TaskQueued: seed Pending, migrate Queued", ""},
		"and may fail":    {deployed().Fail("migrate"), "Failed TaskFailed: seed Pending, migrate Failed", ""},
		"the old pods end": {deployed().Pass("migrate"), "Held OldPodsEnding: seed Pending, migrate Succeeded",
			"Stopping"},
		"it runs":   {running(), "Held TaskRunning: seed Running, migrate Succeeded", "Stopped"},
		"it passes": {running().Pass("seed"), "Deploying PodsNotReady: seed Succeeded, migrate Succeeded", ""},
		"it is retried": {running().Fail("seed").Act("retry"), "Held TaskQueued: seed Queued, migrate Succeeded",
			"Stopped"},
		"it is passed over": {deployed().Act("unhold"), "Deploying PodsNotReady: seed Skipped, migrate Skipped", ""},
		"it is always waited for": {running("mid=seed:non-blocking"), "Held TaskRunning: seed Running, migrate Succeeded",
			"Stopped"},
		"a return waits":   {running().Deploy(1), "Held EarlierTask", "Stopping"},
		"and then goes on": {running().Deploy(1).Pass("seed"), "Deploying PodsNotReady", ""},
		"a missing task": {recreating("mid=seed,absent").Deploy(2),
			"Held TaskMissing: seed Pending, absent Pending", ""},
		"a missing parameter": {recreating("mid=probe").Deploy(2), "Held ParameterMissing: probe Pending", ""},
		"a false condition":   {recreating("mid=fill").Deploy(2), "Deploying PodsNotReady: fill Skipped", ""},
		"a restart":           {recreating("mid=seed").Restart(), "Deploying PodsNotReady", ""},
		"another strategy":    {rt.Deployment("mid=seed").Deploy(1), "Failed InvalidSettings: seed Pending", ""},
	} {
		rt.Equal(t, name, c.Summary(), c.summary)
		rt.Equal(t, name+": the outage", c.Status().Outage, c.outage)
		rt.Equal(t, name+": the old template may run", c.History.Admits("h1"), c.outage == "" && len(c.History) > 1)
	}
}

func TestAFailedMidTaskSaysThatNothingServesAndMayBeRolledBack(t *testing.T) {
	for settings, want := range map[string]v1alpha1.Order{
		"mid=seed": "", "mid=seed rollback=true": "", "mid=seed rollback=always": v1alpha1.OrderRevert,
		"mid=seed,drop rollback=always": "",
	} {
		s := recreating(strings.Fields(settings)...).Deploy(2).Stopped().Fail("seed").Status()
		rt.Equal(t, settings, s.Message, "nothing is serving: mid task seed failed: failed")
		rt.Equal(t, settings+": the order", s.Order, want)
	}
}
