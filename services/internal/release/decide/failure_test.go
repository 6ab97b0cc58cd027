package decide_test

import (
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestEachFailureRunsTheOnFailureTasksOnce(t *testing.T) {
	w := upgrade("pre=migrate", "on-failure=page").Fail("migrate").Fail("page").Wait(time.Hour)
	rt.Equal(t, "requests", w.Requested(), []string{"migrate app:2", "page app:2"})
	rt.Contains(t, "the failure", w.Typed(subject.TaskRequested)[1].Data.GetRequest().GetFailure(), "migrate failed")

	w.Act("retry").Fail("migrate")
	rt.Equal(t, "requests", w.Requested()[2:], []string{"migrate app:2", "page app:2"})
}

func TestOnlyAFailedPostTaskRollsBack(t *testing.T) {
	const on = "rollback=true"
	smoke := func(settings ...string) *rt.Workload {
		return upgrade(append(settings, "post=smoke")...).Live().Fail("smoke")
	}
	for name, c := range map[string]struct {
		*rt.Workload
		reverts bool
	}{
		"asked for":               {smoke(on), true},
		"not asked for":           {smoke(), false},
		"before on-failure tasks": {smoke(on, "on-failure=page"), false},
		"after on-failure tasks":  {smoke(on, "on-failure=page").Fail("page"), true},
		"a pre task":              {upgrade(on, "pre=migrate").Fail("migrate"), false},
		"nothing to return to":    {rt.Deployment(on, "post=smoke").Deploy(1).Live().Fail("smoke"), false},
		"a rollback that also fails": {
			upgrade(on, "post=always").Live().Pass("always").Deploy(1).Live().Fail("always"), false,
		},
	} {
		rt.Equal(t, name, c.Status().Order == v1alpha1.OrderRevert, c.reverts)
	}
}

func TestAFailureSaysWhetherItIsARepeat(t *testing.T) {
	w := upgrade("pre=migrate", "post=smoke").Fail("migrate").Act("retry").Fail("migrate").Act("retry").Pass("migrate").
		Live().Fail("smoke").Act("retry").Fail("smoke")
	var repeats []bool
	for _, e := range w.Typed(subject.ReleaseFailed) {
		repeats = append(repeats, e.Data.GetAgain())
	}
	rt.Equal(t, "repeats", repeats, []bool{false, true, false, true})
}
