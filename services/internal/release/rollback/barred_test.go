package rollback_test

import (
	"strings"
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

func TestABarLastsUntilANewImageSucceeds(t *testing.T) {
	const checksum = "{spec: {template: {metadata: {annotations: {checksum: a}}}}}"
	failedRestart := rt.Deployment("rollback=true", "post=always").Install().Restart().Live().Fail("always")
	for name, c := range map[string]struct {
		*rt.Workload
		barred []string
	}{
		"after the rollback":        {rolledBack(), []string{"web-2"}},
		"after a restart":           {rolledBack().Restart().Live(), []string{"web-2"}},
		"after a reloader's change": {rolledBack().Edit(checksum).Revise().Begin().Live().Pass("smoke"), []string{"web-2"}},
		"beside a new template":     {rolledBack().Deploy(3), []string{"web-2"}},
		"that is rolled back too":   {rolledBack().Deploy(3).Live().Fail("smoke").Deploy(1), []string{"web-2", "web-4"}},
		"that succeeds":             {rolledBack().Deploy(3).Live().Pass("smoke"), nil},
		"after a retry":             {rolledBack().Act("retry").Deploy(2), nil},
		"after unhold --all":        {rolledBack().End(decide.EndUnmanaged), nil},
		"a restart that failed":     {failedRestart, nil},
	} {
		rt.Equal(t, name, names(rollback.Barred(c.History)), c.barred)
	}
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
		rt.Equal(t, name, rollback.BlocksRollout(c.View, c.Pods[0]), c.strands)
	}
}

func TestARefusalOffersARetryOnlyForTheLatestOfTwoBarredReleases(t *testing.T) {
	both := rolledBack().Deploy(3).Live().Fail("smoke").Deploy(1).History
	rt.Contains(t, "the latest", rollback.Refusal(both, both[3]), "`bookend retry deployment/web -n shop --release 4`")
	rt.Contains(t, "the earlier", rollback.Refusal(both, both[1]),
		"release #2 (app:2) was rolled back: post task smoke failed")
	rt.Equal(t, "a retry of the earlier", strings.Contains(rollback.Refusal(both, both[1]), "retry"), false)
	rt.Equal(t, "before the rollback is written", rollback.Latest(failed().History), nil)
}
