package rollback_test

import (
	"testing"
	"time"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
)

// failed has image 2, whose smoke test has failed.
func failed() *rt.Workload {
	return rt.Deployment("rollback=true", "post=smoke").Install().Deploy(2).Live().Fail("smoke")
}

func rolledBack() *rt.Workload { return failed().Deploy(1).Live() }

func names(h release.History) (all []string) {
	for _, rel := range h {
		all = append(all, rel.Name)
	}
	return all
}

func TestABarLastsUntilANewTemplateSucceeds(t *testing.T) {
	failedRestart := rt.Deployment("rollback=true", "post=always").Install().Restart().Live().Fail("always")
	for name, c := range map[string]struct {
		*rt.Workload
		barred []string
	}{
		"after the rollback":      {rolledBack(), []string{"web-2"}},
		"after a restart":         {rolledBack().Restart().Live(), []string{"web-2"}},
		"beside a new template":   {rolledBack().Deploy(3), []string{"web-2"}},
		"that is rolled back too": {rolledBack().Deploy(3).Live().Fail("smoke").Deploy(1), []string{"web-2", "web-4"}},
		"that succeeds":           {rolledBack().Deploy(3).Live().Pass("smoke"), nil},
		"after a retry":           {rolledBack().Act("retry").Deploy(2), nil},
		"after unhold --all":      {rolledBack().End(decide.EndUnmanaged), nil},
		"a restart that failed":   {failedRestart, nil},
	} {
		rt.Equal(t, name, names(rollback.Barred(c.History)), c.barred)
	}
	rt.Contains(t, "the reason", rollback.Reason(failed().History),
		"release #2 (app:2) was rolled back: post task smoke failed")
	rt.Equal(t, "the reason for a restart", rollback.Reason(failedRestart.History), "")
}

func TestAnUnreadyPodOfARolledBackStatefulSetHasToGo(t *testing.T) {
	back := func(kind, setting string) release.View {
		return rt.New(kind, "web", setting).Install().Deploy(2).Wait(time.Hour).Deploy(1).Pod("web-0", "h2").View()
	}
	for name, c := range map[string]struct {
		release.View
		strands bool
	}{
		"a StatefulSet":       {back("StatefulSet", "rollback=always"), true},
		"rolled back by hand": {back("StatefulSet", "rollback=false"), false},
		"a Deployment":        {back("Deployment", "rollback=always"), false},
	} {
		rt.Equal(t, name, rollback.Strands(c.View, c.Pods[0]), c.strands)
	}
}

func TestOfTwoBarredReleasesTheMarkNamesOne(t *testing.T) {
	first, both := rollback.Reason(failed().History), rolledBack().Deploy(3).Live().Fail("smoke").History
	rt.Equal(t, "the first", rollback.Marked(both, first).Name, "web-2")
	rt.Equal(t, "the second", rollback.Marked(both, rollback.Reason(both)).Name, "web-4")
	rt.Equal(t, "with no mark", rollback.Marked(both, ""), nil)
}
