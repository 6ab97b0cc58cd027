package hold_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// held returns a workload that ran h1, and is pinned for h2.
func held(kind string) *rt.Workload {
	return rt.New(kind, "web", "pre=migrate", "hold=x").Install().Deploy(2)
}

func TestAHeldWorkloadFallsBackOnTheLastTemplateThatPassed(t *testing.T) {
	const stable = `{status: {observedGeneration: "0", stableRS: h1}}`
	gone := held("Deployment")
	gone.Around.Revisions = gone.Around.Revisions[1:]
	adopted := rt.Deployment("pre=migrate", "hold=x").Revise().Edit("{metadata: {generation: 2}}").Pod("old", "h1")
	for name, c := range map[string]struct {
		*rt.Workload
		want string
	}{
		"held":                   {held("Deployment"), "h1"},
		"after a failed one":     {held("Deployment").Fail("migrate").Deploy(3), "h1"},
		"after one that passed":  {held("Deployment").Pass("migrate").Deploy(3), "h2"},
		"that one never came up": {held("Deployment").Pass("migrate").Wait(time.Hour).Deploy(3), "h1"},
		"a stable revision":      {held("Rollout").Pass("migrate").Deploy(3).Edit(stable), "h1"},
		"pods that it adopted":   {adopted.Deploy(2), "h1"},
		"a first release":        {rt.Deployment("pre=migrate", "hold=x").Deploy(1), ""},
		"its revision is gone":   {gone, ""},
		"passed":                 {held("Deployment").Pass("migrate"), ""},
		"not pinned":             {upgrade("pre=migrate"), ""},
	} {
		revision, _ := hold.Fallback(c.View())
		rt.Equal(t, name, revision.Hash, c.want)
	}
}

func TestOnlyANodesLastServingPodIsProtected(t *testing.T) {
	failed := held("DaemonSet").Pod("old", "h1")
	failed.Around.Pods[0].Status.Phase = corev1.PodFailed
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"serving":        {held("DaemonSet").Pod("old", "h1"), true},
		"one of two":     {held("DaemonSet").Pod("old", "h1").Pod("second", "h1"), false},
		"failed":         {failed, false},
		"held":           {held("DaemonSet").GatedPod("new", "h2"), false},
		"after the pass": {held("DaemonSet").Pass("migrate").Pod("old", "h1"), false},
	} {
		rt.Equal(t, name, hold.Protects(c.View(), c.Around.Pods[0]), c.want)
	}
}

func TestOnlyTheRevisionThatAHeldWorkloadHealsOnIsKept(t *testing.T) {
	w := held("StatefulSet")
	good, _ := w.View().Revisions.Find("h1")
	rt.Equal(t, "the good revision", hold.KeepsRevision(w.View(), good.Name), true)
	rt.Equal(t, "another", hold.KeepsRevision(w.View(), "another"), false)
	rt.Equal(t, "after the pass", hold.KeepsRevision(w.Pass("migrate").View(), good.Name), false)
}

func TestNextResize(t *testing.T) {
	const paused = "{spec: {paused: true}}"
	// In these, h2 never passed and h3 is held.
	later := func() *rt.Workload { return held("Deployment").Fail("migrate").Deploy(3).GatedPod("a", "h2") }
	slipped := func() *rt.Workload { return held("Deployment").GatedPod("a", "h2").Pod("b", "h2") }
	for name, c := range map[string]struct {
		*rt.Workload
		replicas, old, held int32
		want                string
	}{
		"whole":                       {held("Deployment"), 2, 2, 0, ""},
		"from zero":                   {held("Deployment"), 3, 0, 0, "h1 to 3"},
		"too many":                    {held("Deployment"), 1, 2, 0, ""},
		"the held one has grown":      {held("Deployment").GatedPod("a", "h2"), 2, 2, 1, "h2 to 0"},
		"the held one's pod serves":   {slipped(), 2, 2, 2, ""},
		"one of its two pods serves":  {slipped(), 3, 1, 2, "h1 to 2"},
		"the same, while paused":      {slipped().Edit(paused), 3, 1, 2, ""},
		"an earlier one has grown":    {later(), 3, 1, 3, "h2 to 0"},
		"an earlier one's pod serves": {later().Pod("b", "h2"), 3, 1, 2, ""},
		"it has replaced an old pod":  {held("Deployment").Pod("b", "h2"), 2, 1, 1, ""},
		"not seen yet":                {held("Deployment").Edit("{metadata: {generation: 2}}"), 3, 0, 0, ""},
		"passed":                      {held("Deployment").Pass("migrate"), 3, 0, 0, ""},
		"a StatefulSet":               {held("StatefulSet"), 3, 0, 0, ""},
	} {
		c.Edit(fmt.Sprintf("{spec: {replicas: %d}}", c.replicas))
		c.Around.Revisions[0].Replicas, c.Around.Revisions[1].Replicas = c.old, c.held
		var got string
		if resize, needed := hold.NextResize(c.View()); needed {
			got = fmt.Sprint(resize.Hash, " to ", resize.To)
		}
		rt.Equal(t, name, got, c.want)
	}
}

func TestOnlyAnEmptiedReplicaSetIsMarkedAsHeld(t *testing.T) {
	w := held("Deployment").Set("status=Held").View().Workload
	for to, want := range map[int32][]string{0: {"x", "Held"}, 2: {"", ""}} {
		got := hold.Resize{To: to}.Annotations(w)
		rt.Equal(t, fmt.Sprint("to ", to), []string{got[v1alpha1.HoldAnnotation], got[v1alpha1.StatusAnnotation]}, want)
	}
}

func pin(w *rt.Workload) *rt.Workload { return w.Set("hold=" + w.View().Digest) }

func TestAReplicaSetStaysEmptyUntilThePinIsGone(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		hash string
		want bool
	}{
		"held":                      {pin(upgrade("pre=migrate")), "h2", true},
		"the old one":               {pin(upgrade("pre=migrate")), "h1", false},
		"passed, but still pinned":  {pin(upgrade()), "h2", true},
		"pinned for the next":       {pin(upgrade().Image(3)), "h2", false},
		"just unpinned":             {upgrade("status=Deploying"), "h2", true},
		"failed after its pass":     {upgrade("status=Failed"), "h2", false},
		"unpinned":                  {upgrade(), "h2", false},
		"gated, with no pin to end": {upgrade("pre=migrate"), "h2", false},
		"reverted before its pass":  {upgrade("pre=migrate", "status=Deploying").Image(1), "h2", true},
		"reverted after its pass":   {upgrade("status=Deploying").Image(1), "h2", false},
	} {
		c.Around.Revisions[0].Replicas = 1
		rt.Equal(t, name, hold.KeepsEmpty(c.View(), hold.Annotations{Status: "Failed"}, c.hash, c.History.Admits(c.hash)),
			c.want)
	}
}

func TestForMidTasksEveryReplicaSetIsEmptiedAndStaysSo(t *testing.T) {
	w := rt.Deployment("mid=migrate").Recreating().Install().Deploy(2).Set("hold=digest")
	w.Around.Revisions[0].Replicas = 2
	resize, needed := hold.NextResize(w.View())
	rt.Equal(t, "the resize", fmt.Sprint(needed, " ", resize.Hash, " ", resize.To), "true h1 0")
	rt.Equal(t, "stopped with a ReplicaSet left", hold.Stopped(w.View()), false)
	w.Around.Revisions[0].Replicas = 0
	_, needed = hold.NextResize(w.View())
	rt.Equal(t, "it heals", needed, false)
	rt.Equal(t, "stopped with a gated pod", hold.Stopped(w.GatedPod("new", "h2").View()), true)
	rt.Equal(t, "stopped with an old pod", hold.Stopped(w.Pod("old", "h1").View()), false)
	rt.Equal(t, "a return is held", hold.ForNewTemplate(w.Image(1).View(), w.Plan()).Status, "Held")
}
