package decide_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestASkipPassesOverOnlyWhatHasFailedOrWaitsNow(t *testing.T) {
	check(t, []row{
		{
			"a failure, not the task beside it", upgrade("pre=backup, migrate, ask").Fail("backup").Act("skip"),
			"Held ApprovalNeeded: backup Skipped, migrate Queued, ask Awaiting",
		},
		{
			"nor the one after it", upgrade("pre=migrate, seed").Fail("migrate").Act("skip"),
			"Held TaskQueued: migrate Skipped, seed Queued",
		},
		{"a freeze, not the migration", upgrade("pre=hours, migrate").Act("skip"),
			"Held TaskQueued: hours Skipped, migrate Queued"},
		{"what runs, if nothing else", upgrade("pre=migrate, seed").Act("skip"),
			"Held TaskQueued: migrate Skipped, seed Queued"},
		{
			"an earlier release's task, not its own", upgrade("pre=migrate").Runs("migrate").Deploy(3).Act("skip migrate"),
			"Held TaskQueued: migrate Queued",
		},
		{"policy alone", upgrade("review", "pre=migrate").Act("skip --policy"),
			"Held TaskQueued: review Skipped, migrate Queued"},
		{
			"policy ahead", rt.Deployment("review", "pre=migrate").Install().Act("skip --next --policy").Deploy(2),
			"Held TaskQueued: review Skipped, migrate Queued",
		},
		{
			"two skips ahead",
			rt.Deployment("pre=backup, scan, migrate").Install().Act("skip backup --next").Act("skip scan --next").Deploy(2),
			"Held TaskQueued: backup Skipped, scan Skipped, migrate Queued",
		},
	})
}

func TestASkipAheadThatAnEarlierBookendStoredStillCounts(t *testing.T) {
	w := rt.Deployment("pre=migrate").Install()
	w.Status().SkipNext = &v1alpha1.Action{Type: v1alpha1.ActionSkip, NextUntil: &metav1.Time{Time: w.Now.Add(time.Hour)}}
	rt.Equal(t, "the next release", w.Deploy(2).Summary(), "Deploying PodsNotReady: migrate Skipped")
}

func TestAReleaseSaysThatItSkippedABlockingTask(t *testing.T) {
	w := upgrade("pre=migrate", "post=smoke").Fail("migrate").Act("skip")
	rt.Contains(t, "while it deploys", w.Status().Message, "(skipped: migrate)")
	rt.Contains(t, "when it fails", w.Live().Fail("smoke").Status().Message, "(skipped: migrate)")
	rt.Equal(t, "at its end", w.Act("retry").Pass("smoke").Status().Message,
		"live, but pre task migrate was skipped by ops")
	rt.Equal(t, "once that has been run by hand", w.Run("migrate").Pass("migrate").Status().Message, "live")
}

func TestAnActionIsRefusedIfTheReleaseHasMovedOn(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		action    string
		meanwhile func(*rt.Workload) *rt.Workload
	}{
		"the next pause": {
			rt.Canary("pause.1=ask", "pause.3=ask").Install().Deploy(2).PauseAt(1), "approve",
			func(w *rt.Workload) *rt.Workload { return w.Act("approve").PauseAt(3) },
		},
		"an approval after the failure": {
			upgrade("pre=migrate, ask").Fail("migrate"), "skip", func(w *rt.Workload) *rt.Workload { return w.Act("skip") },
		},
		"the same task, tried again": {
			upgrade("pre=migrate").Fail("migrate"), "skip", func(w *rt.Workload) *rt.Workload { return w.Act("retry") },
		},
		"another failure": {
			upgrade("pre=migrate, seed").Fail("migrate"), "retry",
			func(w *rt.Workload) *rt.Workload { return w.Act("skip").Fail("seed") },
		},
		"one more task": {
			upgrade("pre=ask"), "unhold", func(w *rt.Workload) *rt.Workload { return w.Set("pre=ask, migrate") },
		},
	} {
		seen := c.Look(c.action)
		before := c.meanwhile(c.Workload).Summary()
		rt.Equal(t, name, c.Offer(seen).Summary(), before)
		rt.Equal(t, name+": refusals", len(c.Typed(subject.ReleaseRefused)), 1)
	}
}

func TestAnActionListsItsStepsAndAnyImagesThatItNamesAreAll(t *testing.T) {
	rel := upgrade("pre=ask").History.Head()
	rt.Equal(t, "the status", rel.Status.Steps, []string{"pre/ask"})
	for want, a := range map[string]v1alpha1.Action{
		`the steps ["pre/ask"]`:  {},
		"is not at pause.1/ask":  {Steps: []string{"pause.1/ask"}},
		"brings the image app:2": {Steps: rel.Status.Steps, Images: []string{"app:1"}},
		"":                       {Steps: rel.Status.Steps, Images: []string{"app:2"}},
	} {
		a.Type = v1alpha1.ActionApprove
		rt.Contains(t, "the refusal", rt.Message(decide.Refusal(rel, a)), want)
	}
}

func TestATaskThatWasSkippedWhileItRanNeverRunsBesideItself(t *testing.T) {
	skipped := func() *rt.Workload { return upgrade("pre=migrate").Runs("migrate").Act("skip").Live() }
	rt.Contains(t, "a run by hand", rt.Message(decide.Refusal(skipped().History.Head(),
		v1alpha1.Action{Type: v1alpha1.ActionRun, Task: "migrate"})), "running already")
	rt.Equal(t, "the next release", skipped().Deploy(3).Summary(), "Held EarlierTask: migrate Pending")
}

func TestASkippedTaskIsNotForgottenUntilItHasPassed(t *testing.T) {
	restarted := func() *rt.Workload { return upgrade("pre=migrate").Fail("migrate").Act("skip").Live().Restart().Live() }
	const warned = "live, but task migrate was skipped in an earlier release, and has not passed since"
	rt.Equal(t, "after two restarts", restarted().Restart().Live().Status().Message, warned)
	rt.Equal(t, "after a run by hand", restarted().Run("migrate").Pass("migrate").Status().Message, "live")
	rt.Equal(t, "after a pass", restarted().Deploy(3).Pass("migrate").Live().Status().Message, "live")
	rt.Equal(t, "after a rollback", restarted().RollBack(1).Live().Status().Message, "live")
}
