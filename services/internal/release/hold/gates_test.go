package hold_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func upgrade(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install().Deploy(2) }

func TestMayRun(t *testing.T) {
	failed := func() *rt.Workload { return upgrade("pre=migrate").Fail("migrate") }
	for name, c := range map[string]struct {
		*rt.Workload
		hash           string
		referred, want bool
	}{
		"the old template":                 {failed(), "h1", false, true},
		"a failed template":                {failed(), "h2", false, false},
		"a template with no release yet":   {upgrade().Image(3).Revise(), "h3", false, false},
		"a template that passed":           {upgrade(), "h2", false, true},
		"a referent's failed template":     {failed(), "h2", true, false},
		"a referent's new template":        {failed().Image(3).Revise(), "h3", true, true},
		"a referent's earlier, failed one": {failed().Image(3).Revise(), "h2", true, false},
	} {
		rt.Equal(t, name, hold.MayRun(c.View(), c.hash, c.referred), c.want)
	}
}

func TestFateOfAGatedPod(t *testing.T) {
	const (
		pinned   = "strategy={}"
		recreate = "{spec: {strategy: {type: Recreate}}}"
		unseen   = "{metadata: {generation: 2}}"
	)
	mended := func(kind string) *rt.Workload {
		return rt.New(kind, "web", "pre=migrate").Deploy(1).Fail("migrate").Deploy(2)
	}
	partitioned := mended("StatefulSet").Edit(partition(1))
	for name, c := range map[string]struct {
		*rt.Workload
		hash string
		want hold.PodAction
	}{
		"held":                             {upgrade("pre=migrate"), "h2", hold.Leave},
		"passed":                           {upgrade().Pod("old", "h1"), "h2", hold.Ungate},
		"passed, but still pinned":         {upgrade(pinned).Pod("old", "h1"), "h2", hold.Leave},
		"passed, unpinned but not seen so": {upgrade().Pod("old", "h1").Edit(unseen), "h2", hold.Leave},
		"passed and pinned, alone":         {upgrade(pinned), "h2", hold.Ungate},
		"Recreate beside an old pod":       {upgrade().Edit(recreate).Pod("old", "h1"), "h2", hold.Leave},
		"Recreate beside a gated pod":      {upgrade().Edit(recreate).GatedPod("old", "h1"), "h2", hold.Ungate},
		"stranded":                         {mended("StatefulSet").Pass("migrate"), "h1", hold.Delete},
		"stranded, before the fix passes":  {mended("StatefulSet"), "h1", hold.Leave},
		"below the partition":              {partitioned.Pass("migrate"), "h1", hold.Delete},
		"of a template not seen yet":       {mended("StatefulSet").Pass("migrate"), "h3", hold.Leave},
		"that its controller removes":      {mended("Deployment").Pass("migrate"), "h1", hold.Leave},
	} {
		v := c.GatedPod("web-0", c.hash).View()
		rt.Equal(t, name, hold.ActionFor(v, v.Pods[len(v.Pods)-1]), c.want)
	}
}

func TestADaemonPodThatWaitedBesideAnOldOneIsLeftToItsControllersSurge(t *testing.T) {
	for node, want := range map[string]hold.PodAction{"a": hold.Delete, "b": hold.Ungate} {
		v := held("DaemonSet").Pass("migrate").Pod("old", "h1").On("a").GatedPod("new", "h2").On(node).View()
		rt.Equal(t, "on node "+node, hold.ActionFor(v, v.Pods[1]), want)
	}
}
