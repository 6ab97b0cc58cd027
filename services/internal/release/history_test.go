package release_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func upgrade(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install().Deploy(2) }

func TestAdmitsOnlyHashesThatPassedOrRanBefore(t *testing.T) {
	ranBefore := rt.Deployment("pre=migrate").Edit("{metadata: {generation: 2}}").Pod("old", "h0").Deploy(1)
	for name, c := range map[string]struct {
		*rt.Workload
		hash          string
		admits, names bool
	}{
		"the old template": {upgrade("pre=migrate"), "h1", true, true},
		"held":             {upgrade("pre=migrate"), "h2", false, true},
		"failed":           {upgrade("pre=migrate").Fail("migrate"), "h2", false, true},
		"passed":           {upgrade("pre=migrate").Pass("migrate"), "h2", true, true},
		"unknown":          {upgrade(), "h3", false, false},
		"no hash":          {rt.Deployment().Install().Image(2).Begin().Act("unhold"), "", false, false},
		"ran before":       {ranBefore, "h0", true, false},
	} {
		rt.Equal(t, name+": admits", c.History.Admits(c.hash), c.admits)
		rt.Equal(t, name+": names", c.History.Names(c.hash), c.names)
	}
}

func TestExpiredKeepsTenReleasesAndThoseThatAreNeeded(t *testing.T) {
	upTo := func(w *rt.Workload, last int, then func(*rt.Workload)) *rt.Workload {
		for tag := len(w.History) + 1; tag <= last; tag++ {
			then(w.Deploy(tag))
		}
		return w
	}
	succeed, leave := func(w *rt.Workload) { w.Live() }, func(*rt.Workload) {}
	deleted := upgrade().Live().Deploy(3).Live()
	for _, rel := range deleted.History[1:] {
		rel.DeletionTimestamp = &metav1.Time{}
	}
	for name, c := range map[string]struct {
		*rt.Workload
		want []string
	}{
		"ten":                 {upTo(rt.Deployment(), 10, succeed), nil},
		"twelve":              {upTo(rt.Deployment(), 12, succeed), []string{"web-1", "web-2"}},
		"the last to succeed": {upTo(upgrade(), 12, leave), []string{"web-2"}},
		"the last to pass":    {upTo(upgrade().Set("pre=ask"), 13, leave), []string{"web-3"}},
		"an attempt is out":   {upTo(upgrade("pre=migrate").Runs("migrate"), 13, leave), []string{"web-3"}},
		"a pod depends on it": {upTo(rt.Deployment().Install().Pod("old", "h1"), 12, succeed), []string{"web-2"}},
		"deleted by a person": {deleted, []string{"web-2"}},
	} {
		var names []string
		for _, rel := range c.History.Expired(c.View().PodsDependOn) {
			names = append(names, rel.Name)
		}
		rt.Equal(t, name, names, c.want)
	}
}
