package decide_test

import (
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

type outcome struct {
	name             string
	w                *rt.Workload
	summary, message string
}

func checkOutcomes(t *testing.T, rows []outcome) {
	t.Helper()
	for _, c := range rows {
		rt.Equal(t, c.name, c.w.Summary(), c.summary)
		if c.message != "" {
			rt.Contains(t, c.name, c.w.Status().Message, c.message)
		}
	}
}

func deployed(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install().Deploy(2) }

func TestParametersAndConditionsDecideWhetherATaskStarts(t *testing.T) {
	unlabelled := rt.Deployment("pre=fill", "large").LockTaken(true).Deploy(1)
	unlabelled.Around.Workload.Object().SetLabels(nil)
	checkOutcomes(t, []outcome{
		{"missing", deployed("pre=probe"), "Held ParameterMissing: probe Pending", "bookend.dev/param.url"},
		{"set later", deployed("pre=probe").Set("param.URL=/"), "Held TaskQueued: probe Queued", ""},
		{
			"never set", deployed("pre=probe").Wait(2 * time.Minute),
			"Failed TaskFailed: probe Failed", "after 2m0s, parameter url is missing",
		},
		{"not waited for", deployed("pre=probe:non-blocking"), "Deploying PodsNotReady: probe Pending", ""},
		{"true", deployed("pre=large", "large"), "Held TaskQueued: large Queued", ""},
		{"unfit", deployed("pre=fetch", "param.url=x"), "Held ParameterMissing: fetch Pending", "correct the annotation"},
		{"true once is enough", unlabelled.LockTaken(false), "Held TaskQueued: fill Queued", ""},
		{"an error", deployed("pre=large"), "Failed TaskFailed: large Failed", "when: no such key: large"},
		{
			"false", rt.Deployment("pre=large").Edit("{metadata: {labels: {large: 'no'}}}").Deploy(1),
			"Deploying PodsNotReady: large Skipped", "",
		},
	})
	request := deployed("pre=probe", "param.url= /healthz\r\n").Typed(subject.TaskRequested)[0].Data.GetRequest()
	rt.Equal(t, "the parameters", request.GetParams(), map[string]string{"url": "/healthz", "max-wait": "5"})
}

// Each timeline begins at midnight, and the window is open from 9:00 to 16:00.
func TestPodsAreLetOutOnlyWhileTheWindowIsOpen(t *testing.T) {
	opened := func() *rt.Workload { return deployed("pre=hours,ask").Wait(9 * time.Hour) }
	checkOutcomes(t, []outcome{
		{"closed", deployed("pre=hours"), "Held WindowClosed: hours Pending", "until Tue 2030-01-01 09:00 UTC"},
		{"longer than other timeouts", deployed("pre=hours").Wait(8 * time.Hour), "Held WindowClosed: hours Pending", ""},
		{"open", deployed("pre=hours").Wait(9 * time.Hour), "Deploying PodsNotReady: hours Succeeded", ""},
		{"missed", deployed("pre=hours").Wait(17 * time.Hour), "Held WindowClosed: hours Pending", "Wed 2030-01-02"},
		{"its own timeout", deployed("pre=soon").Wait(time.Hour), "Failed TaskFailed: soon Failed", "after 1h0m0s, the"},
		{"approved in time", opened().Act("approve"), "Deploying PodsNotReady: hours Succeeded, ask Succeeded", ""},
		{
			"approved too late", opened().Wait(7 * time.Hour).Act("approve"),
			"Held WindowClosed: hours Pending, ask Succeeded", "",
		},
		{
			"retried too late", opened().Act("reject").Wait(8 * time.Hour).Act("retry").Act("approve"),
			"Held WindowClosed: hours Pending, ask Succeeded", "",
		},
		{"skipped", deployed("pre=hours").Act("skip"), "Deploying PodsNotReady: hours Skipped", ""},
	})
	rt.Equal(t, "the deadline", deployed("pre=hours").Status().Deadline.Sub(rt.Start), 9*time.Hour+5*time.Minute)

	w := opened().Define("hours", `window: {allow: [{from: "15:00", to: "16:00"}]}`)
	rt.Equal(t, "a window that is changed is asked again", w.Status().Tasks[0].State, v1alpha1.TaskPending)
}

func TestAnApprovalCountsTheRightPeopleOnce(t *testing.T) {
	asked := func() *rt.Workload { return deployed("pre=pair", "deployers=cy\nci") }
	one := func() *rt.Workload { return asked().Act("approve @ana:sre") }
	checkOutcomes(t, []outcome{
		{"none", asked(), "Held ApprovalNeeded: pair Awaiting", "0 of 2 so far, from group sre or dba, not from cy or ci"},
		{"one", one(), "Held ApprovalNeeded: pair Awaiting", "1 of 2"},
		{"two", one().Act("approve @bo:dba"), "Deploying PodsNotReady: pair Succeeded", ""},
		{"one rejects", one().Act("reject @bo"), "Failed TaskFailed: pair Failed", "rejected by bo"},
		{"too few", one().Wait(24 * time.Hour), "Failed TaskFailed: pair Failed", "only 1 of 2 approved it"},
		{"a retry starts again", one().Act("reject").Act("retry"), "Held ApprovalNeeded: pair Awaiting", "0 of 2"},
		{"so does the next release", one().Deploy(3), "Held ApprovalNeeded: pair Awaiting", "0 of 2"},
	})
	for who, want := range map[string]string{
		"@ana:dba": "ana has approved task pair already", "@ci:sre": "ci deployed this release",
		"@cy:sre": "cy deployed this release", "@eve": "eve is not in group sre or dba",
	} {
		rt.Contains(t, who, one().Act("approve " + who).Typed(subject.ReleaseRefused)[0].Data.GetMessage(), want)
	}
	rt.Contains(t, "with no deployer", deployed("pre=pair").Act("approve @ana:sre").Status().Warnings[0], "is unknown")
	stricter := one()
	changed := stricter.Plan().Plan
	changed.Tasks[0].Approval.Count = 3
	rt.Contains(t, "new rules", stricter.Offer(&pb.Fact{Kind: &pb.Fact_Plan{Plan: changed}}).Status().Message, "0 of 3")
	approve := v1alpha1.Action{Type: v1alpha1.ActionApprove}
	rt.Equal(t, "the groups that are recorded", []string{
		decide.ApprovingGroup(asked().History.Head(), approve, []string{"dev", "dba"}),
		decide.ApprovingGroup(asked().History.Head(), approve, []string{"dev"}),
	}, []string{"dba", ""})
}

func TestAnEnforcedTaskThatGoesAwayLeavesAWarning(t *testing.T) {
	failed := deployed("review").Act("reject")
	failed.Around.Workload.Object().SetLabels(nil)
	rt.Equal(t, "warnings", failed.Set().Status().Warnings,
		[]string{"enforced pre task review no longer applies, and has not passed"})
}

func TestALockIsHeldUntilItsAttemptHasReallyEnded(t *testing.T) {
	running := func(task string) *rt.Workload { return deployed("pre=" + task).Runs(task) }
	queued := func(tasks string) *rt.Workload { return rt.Deployment("pre=" + tasks).LockTaken(true).Deploy(1) }
	lost := func(w *rt.Workload) *rt.Workload {
		result := &pb.Result{Outcome: "unknown", Reason: "RunnerLost"}
		report := &pb.Report{RunId: w.Status().Tasks[0].RunID, Pool: "default", Result: result}
		return w.Offer(&pb.Fact{Kind: &pb.Fact_Report{Report: report}})
	}
	deleted := func() *rt.Workload {
		return running("alter").End(decide.EndDeleted).Offer(&pb.Fact{Kind: &pb.Fact_Abandon{Abandon: &pb.Abandon{}}})
	}
	for _, c := range []struct {
		name, claim string
		w           *rt.Workload
	}{
		{"requested", "holds", deployed("pre=alter")},
		{"passed", "", running("alter").Pass("alter")},
		{"failed", "", running("alter").Fail("alter")},
		{"with no result", "", running("alter").Wait(6 * time.Minute)},
		{"its runner lost", "holds", lost(lost(running("alter")))},
		{"and its timeout over", "", lost(running("alter")).Wait(6 * time.Minute)},
		{"superseded", "holds", running("alter").Deploy(3)},
		{"skipped while it runs", "holds", running("alter").Act("skip")},
		{"and then superseded", "holds", running("alter").Act("skip").Set("pre=").Deploy(3)},
		{"and then over", "", running("alter").Act("skip").Pass("alter")},
		{"skipped before a runner took it", "", deployed("pre=alter").Act("skip").Wait(time.Second)},
		{"told to stop", "holds", running("vacuum").Set("pre=").Deploy(3)},
		{"its workload deleted", "holds", deleted()},
		{"and then stopped", "", deleted().Ends("alter", "cancelled")},
		{"in the queue", "waits", queued("alter")},
		{"its turn has come", "holds", queued("alter").Wait(59 * time.Minute).LockTaken(false)},
		{"too long in the queue", "", queued("alter").Wait(time.Hour)},
		{"its phase failed", "", queued("alter,migrate").Fail("migrate")},
		{"no longer listed", "", queued("alter").Set("pre=")},
	} {
		var claim string
		for _, found := range lock.QueueOf("shop/db", c.w.History) {
			claim += map[bool]string{true: "holds", false: "waits"}[found.Since.IsZero()]
		}
		rt.Equal(t, c.name, claim, c.claim)
	}
	recorded := running("alter").Act("skip").Fail("alter").Typed(subject.TaskRecorded)
	rt.Equal(t, "the last word on a skipped attempt", recorded[len(recorded)-1].Data.GetReason(), "Skipped")
}
