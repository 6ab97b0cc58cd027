package decide_test

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestATaskRunsByHandAndDecidesNothing(t *testing.T) {
	done := func(settings ...string) *rt.Workload { return upgrade().Live().Set(settings...) }
	check(t, []row{
		{"it runs", done("post=smoke").Run("smoke"), "Succeeded Succeeded: smoke Queued"},
		{"its failure is a warning", done("post=smoke").Run("smoke").Fail("smoke"),
			"Succeeded SucceededWithWarnings: smoke Failed"},
		{
			"until it passes", done("post=smoke").Run("smoke").Fail("smoke").Run("smoke").Pass("smoke"),
			"Succeeded Succeeded: smoke Succeeded",
		},
		{"it takes its lock", done("pre=alter").LockTaken(true).Run("alter"), "Succeeded Succeeded: alter Pending"},
		{
			"a failed release stays so", upgrade("pre=migrate").Fail("migrate").Run("migrate").Pass("migrate"),
			"Failed TaskFailed: migrate Failed, migrate Succeeded",
		},
		{"it holds no pod", done("post=smoke").Run("smoke").Runs("smoke").Deploy(3), "Deploying PodsNotReady: smoke Pending"},
		{
			"it never runs beside itself", done("pre=migrate").Run("migrate").Runs("migrate").Deploy(3),
			"Held EarlierTask: migrate Pending",
		},
		{
			"which then has its turn", done("pre=migrate").Run("migrate").Runs("migrate").Deploy(3).Pass("migrate"),
			"Held TaskQueued: migrate Queued",
		},
	})
}

func TestATaskThatCannotRunByHandSaysWhy(t *testing.T) {
	for why, w := range map[string]*rt.Workload{
		"enforced task review": upgrade("review", "post=smoke").Run("smoke"),
		"running already":      upgrade("pre=migrate").Run("migrate"),
		"yet to have its turn": upgrade("pre=migrate", "post=smoke").Run("smoke"),
		"name the task":        upgrade().Act("run"),
	} {
		rt.Contains(t, "the refusal", w.Typed(subject.ReleaseRefused)[0].Data.GetMessage(), why)
	}
	for why, w := range map[string]*rt.Workload{
		"no task of that name": upgrade().Live().Run("smoke"),
		"only a job":           upgrade().Live().Set("pre=ask").Run("ask"),
		"while no pod does":    upgrade().Live().Recreating().Set("mid=migrate").Run("migrate"),
	} {
		rt.Contains(t, "the result", w.Status().Tasks[0].Message, why)
		rt.Equal(t, "the release", w.Status().Message, "live")
	}
}
