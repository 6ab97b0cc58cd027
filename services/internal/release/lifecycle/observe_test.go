package lifecycle_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestObserve(t *testing.T) {
	const complete = "{status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}}"
	onNode := rt.Deployment("pre=migrate").Edit("{spec: {template: {spec: {nodeName: one}}}}").Deploy(1)
	ending := upgrade().Edit(complete).ReadyPod("new", "h2")
	ending.Around.Pods[0].DeletionTimestamp = &metav1.Time{Time: rt.Start}
	for name, c := range map[string]struct {
		*rt.Workload
		live    bool
		slipped string
	}{
		"complete":                      {upgrade().Edit(complete).ReadyPod("new", "h2"), true, ""},
		"complete, but the pod is gone": {upgrade().Edit(complete), false, ""},
		"complete, but the pod ends":    {ending, false, ""},
		"complete, but it is unready":   {upgrade().Edit(complete).Pod("new", "h2"), false, ""},
		"complete under a pin":          {upgrade("strategy={}").Edit(complete).ReadyPod("new", "h2"), false, ""},
		"a held pod":                    {upgrade("pre=migrate").Pod("old", "h1").GatedPod("new", "h2"), false, ""},
		"a held pod with no gate":       {upgrade("pre=migrate").Pod("new", "h2"), false, "new"},
		"a pod that cannot be gated":    {onNode.Pod("new", "h1"), false, ""},
		"a pod that passed":             {upgrade().Pod("new", "h2"), false, ""},
	} {
		o := lifecycle.Observe(c.View(), c.Status(), c.Now)
		rt.Equal(t, name+": live", o.GetLive(), c.live)
		rt.Equal(t, name+": slipped", o.GetSlippedPod(), c.slipped)
	}
}

func TestAReleaseIsLiveOnlyOnceItsOldPodsHaveEnded(t *testing.T) {
	complete := func(w *rt.Workload) *rt.Workload {
		return w.Edit("{status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}}").ReadyPod("new", "h2")
	}
	ending := func(in time.Duration) *rt.Workload {
		w := complete(upgrade()).Pod("old", "h1")
		w.Around.Pods[1].DeletionTimestamp = &metav1.Time{Time: rt.Start.Add(in)}
		return w
	}
	ownerless := ending(time.Minute)
	ownerless.Around.Pods, ownerless.Around.Leaving = ownerless.Around.Pods[:1], ownerless.Around.Pods[1:]
	blueGreen := func() *rt.Workload {
		return complete(rt.New("Rollout", "web").Install().Deploy(2)).Pod("old", "h1").Edit(`{spec: {strategy:
  {blueGreen: {activeService: web}}},
  status: {observedGeneration: "0", stableRS: h2, currentPodHash: h2, phase: Healthy}}`)
	}
	uncollected := blueGreen()
	uncollected.Around.Pods, uncollected.Around.Leaving = uncollected.Around.Pods[:1], uncollected.Around.Pods[1:]
	for name, c := range map[string]struct {
		*rt.Workload
		live, draining bool
		lingering      string
	}{
		"none is left":                 {complete(upgrade()), true, false, ""},
		"one whose deletion is unseen": {complete(upgrade()).Pod("old", "h1"), false, false, ""},
		"one that drains":              {ending(time.Minute), false, true, ""},
		"one whose revision is gone":   {ownerless, false, true, ""},
		"one within the margin":        {ending(-29 * time.Second), false, true, ""},
		"one past it":                  {ending(-30 * time.Second), true, false, "old"},
		"one that Argo keeps":          {blueGreen(), true, false, ""},
		"one of a deleted workload":    {uncollected, false, false, ""},
	} {
		o := lifecycle.Observe(c.View(), c.Status(), c.Now)
		rt.Equal(t, name, []bool{o.GetLive(), o.GetDrainingUntil() != nil}, []bool{c.live, c.draining})
		rt.Equal(t, name+": lingering", o.GetLingeringPod(), c.lingering)
	}
}

func TestAnOrphanedRevisionThatHadPassedIsAdoptedEvenWithNoPod(t *testing.T) {
	passed, failed := rt.Deployment().Install(), rt.Deployment("pre=migrate").Deploy(1).Fail("migrate")
	for name, c := range map[string]struct {
		predecessor *rt.Workload
		age         time.Duration
		want        []string
	}{
		"it had passed":         {passed, time.Minute, []string{"h1"}},
		"it had failed":         {failed, time.Minute, nil},
		"it is the successor's": {passed, 0, nil},
	} {
		w := rt.Deployment("pre=migrate").Revise().Deploy(2)
		w.Around.Workload.Object().SetCreationTimestamp(metav1.NewTime(rt.Start))
		w.Around.Revisions[0].Created = rt.Start.Add(-c.age)
		w.Around.Predecessors = append(w.Around.Predecessors, c.predecessor.History.Head())
		rt.Equal(t, name, lifecycle.Observe(w.View(), w.Status(), w.Now).GetAdoptedHashes(), c.want)
	}
}

func TestARevisionThatAdmissionSawAnOrphanOfIsAdoptedEvenWithNoPod(t *testing.T) {
	for name, c := range map[string]struct {
		mark string
		age  time.Duration
		want []string
	}{
		"it had an orphan":               {"h0 h1", time.Minute, []string{"h1"}},
		"only another one had":           {"h0", time.Minute, nil},
		"the successor has made it anew": {"h1 h2", 0, nil},
	} {
		w := rt.Deployment("pre=migrate", "orphans="+c.mark).Revise().Deploy(2)
		w.Around.Workload.Object().SetCreationTimestamp(metav1.NewTime(rt.Start))
		w.Around.Revisions[0].Created, w.Around.Revisions[1].Created = rt.Start.Add(-c.age), rt.Start
		rt.Equal(t, name, lifecycle.Observe(w.View(), w.Status(), w.Now).GetAdoptedHashes(), c.want)
	}
}
