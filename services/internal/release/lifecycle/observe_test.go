package lifecycle_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestObserve(t *testing.T) {
	const complete = "{status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}}"
	onNode := rt.Deployment("pre=migrate").Edit("{spec: {template: {spec: {nodeName: one}}}}").Deploy(1)
	for name, c := range map[string]struct {
		*rt.Workload
		live    bool
		slipped string
	}{
		"complete":                   {upgrade().Edit(complete), true, ""},
		"complete under a pin":       {upgrade("strategy={}").Edit(complete), false, ""},
		"a held pod":                 {upgrade("pre=migrate").Pod("old", "h1").GatedPod("new", "h2"), false, ""},
		"a held pod with no gate":    {upgrade("pre=migrate").Pod("new", "h2"), false, "new"},
		"a pod that cannot be gated": {onNode.Pod("new", "h1"), false, ""},
		"a pod that passed":          {upgrade().Pod("new", "h2"), false, ""},
	} {
		o := lifecycle.Observe(c.View(), c.Status())
		rt.Equal(t, name+": live", o.GetLive(), c.live)
		rt.Equal(t, name+": slipped", o.GetSlippedPod(), c.slipped)
	}
}
