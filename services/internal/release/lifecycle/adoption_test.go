package lifecycle_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestOnlyATemplateFromBeforeBookendIsAdopted(t *testing.T) {
	before, after := rt.Start.Add(-time.Hour), rt.Start.Add(time.Hour)
	since := func(webhooks time.Time, neighbours ...time.Time) lifecycle.AdoptionEvidence {
		return lifecycle.AdoptionEvidence{WebhooksSince: webhooks, Neighbours: func() (all []v1alpha1.Release) {
			for _, created := range neighbours {
				all = append(all, v1alpha1.Release{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(created)}})
			}
			return all
		}}
	}
	stillMarked := upgrade().End(decide.EndUnmanaged).Image(3).
		Edit("{metadata: {annotations: {bookend.dev/status: Failed, bookend.dev/hold: earlier}}}")
	for name, c := range map[string]struct {
		*rt.Workload
		lifecycle.AdoptionEvidence
		want bool
	}{
		"no webhooks":                      {rt.Deployment(), lifecycle.AdoptionEvidence{}, true},
		"older than the webhooks":          {rt.Deployment(), since(after), true},
		"seen by admission":                {rt.Deployment("status=Held"), since(after), false},
		"created under this watcher":       {rt.Deployment(), lifecycle.AdoptionEvidence{Watched: true}, false},
		"older than the namespace's first": {rt.Deployment(), since(before, after), true},
		"created while no watcher was up":  {rt.Deployment(), since(before, before), false},
		"it has releases":                  {upgrade().Image(3), since(after), false},
		"a hold is left of an earlier one": {stillMarked, since(before, before), true},
		"its namespace was not enabled":    {upgrade().End(decide.EndUnmanaged), since(before, before), true},
	} {
		c.Around.Workload.Object().SetCreationTimestamp(metav1.NewTime(rt.Start))
		rt.Equal(t, name, lifecycle.Adopts(c.View(), c.AdoptionEvidence), c.want)
	}
}

func TestOnlyPodsFromBeforeTheFirstReleaseRunUnasked(t *testing.T) {
	const changed = "{metadata: {generation: 2}}"
	for name, c := range map[string]struct {
		*rt.Workload
		want []string
	}{
		"running":         {rt.Deployment().Edit(changed).Pod("a", "h0").Pod("b", "h0").Pod("c", "h1"), []string{"h0"}},
		"gated":           {rt.Deployment().Edit(changed).GatedPod("a", "h0"), nil},
		"a new workload":  {rt.Deployment().Edit("{metadata: {generation: 1}}").Pod("a", "h0"), nil},
		"a later release": {upgrade().Edit(changed).Pod("a", "h0"), nil},
	} {
		rt.Equal(t, name, c.Deploy(3).Status().RunningHashes, c.want)
	}
}

func TestPodsThatAreOlderThanTheirWorkloadMayRun(t *testing.T) {
	for name, c := range map[string]struct {
		hash string
		age  time.Duration
		want bool
	}{
		"an earlier template":           {"h0", time.Second, true},
		"its own template":              {"h1", time.Second, true},
		"an earlier one, just before":   {"h0", 0, true},
		"its own, from the same second": {"h1", 0, false},
		"a younger pod":                 {"h0", -time.Second, false},
	} {
		w := rt.Deployment("pre=migrate").Deploy(1).Pod("adopted", c.hash)
		w.Around.Workload.Object().SetCreationTimestamp(metav1.NewTime(rt.Start))
		w.Around.Pods[0].CreationTimestamp = metav1.NewTime(rt.Start.Add(-c.age))
		rt.Equal(t, name, w.Settle().History.Admits(c.hash), c.want)
	}
}
