package decide_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAnActionMovesTheReleaseOn(t *testing.T) {
	failed := func() *rt.Workload { return upgrade("pre=migrate").Fail("migrate") }
	ahead := func(action string, settings ...string) *rt.Workload {
		return rt.Deployment(settings...).Install().Act(action)
	}
	check(t, []row{
		{"retry", failed().Act("retry"), "Held TaskQueued: migrate Queued"},
		{
			"retry leaves what passed", upgrade("pre=migrate, seed").Pass("migrate").Fail("seed").Act("retry"),
			"Held TaskQueued: migrate Succeeded, seed Queued",
		},
		{"retry post", upgrade("post=smoke").Live().Fail("smoke").Act("retry"), "Verifying TaskQueued: smoke Queued"},
		{"skip a failure", failed().Act("skip"), "Deploying PodsNotReady: migrate Skipped"},
		{"skip one", upgrade("pre=migrate, scan").Act("skip scan"), "Held TaskQueued: migrate Queued, scan Skipped"},
		{"skip post", upgrade("post=smoke").Live().Act("skip"), "Succeeded SucceededWithWarnings: smoke Skipped"},
		{"skip policy", upgrade("review").Act("skip --enforced"), "Deploying PodsNotReady: review Skipped"},
		{"unhold", failed().Act("unhold"), "Deploying PodsNotReady: migrate Skipped"},
		{"unhold a member", upgrade("app=shop").Act("unhold"), "Deploying PodsNotReady"},
		{"approve", upgrade("pre=ask").Act("approve"), "Deploying PodsNotReady: ask Succeeded"},
		{"reject", upgrade("pre=ask").Act("reject"), "Failed TaskFailed: ask Failed"},
		{
			"approve one", upgrade("pre=ask, confirm").Act("approve confirm"),
			"Held ApprovalNeeded: ask Awaiting, confirm Succeeded",
		},
		{
			"skip ahead", ahead("skip --next", "pre=migrate", "post=smoke").Deploy(2),
			"Deploying PodsNotReady: smoke Pending, migrate Skipped",
		},
		{
			"skip ahead, too early", ahead("skip --next", "pre=migrate").Wait(time.Minute).Deploy(2),
			"Held TaskQueued: migrate Queued",
		},
		{"skip ahead spares policy", ahead("skip --next", "review").Deploy(2), "Held ApprovalNeeded: review Awaiting"},
	})
}

func TestARefusedActionSaysWhyAndChangesNothing(t *testing.T) {
	for _, c := range []struct {
		*rt.Workload
		action, why string
	}{
		{upgrade("pre=migrate"), "retry", "is Held, not Failed"},
		{upgrade("pre=migrate"), "skip seed", "no unfinished or failed task named seed"},
		{upgrade("pre=migrate"), "approve", "no such approval"},
		{upgrade("pre=migrate"), "promote", "unknown action"},
		{upgrade("pre=ask, confirm"), "approve", "2 approvals are waiting"},
		{upgrade(), "skip", "waits for no task"},
		{upgrade(), "unhold", "not held"},
		{upgrade("review"), "skip", "review is enforced"},
		{upgrade("review").Act("reject"), "unhold", "review is enforced"},
		{upgrade("pre=ask").End(decide.EndDeleted), "approve", "no longer the workload's current one"},
	} {
		before := c.Summary()
		rt.Equal(t, c.why, c.Act(c.action).Summary(), before)
		rt.Contains(t, "the refusal", c.Typed(subject.ReleaseRefused)[0].Data.GetMessage(), c.why)
	}
}

func TestASuspensionLetsAHeldReleaseThroughAndSaysWho(t *testing.T) {
	for _, c := range []struct {
		*rt.Workload
		annotation, want, message string
	}{
		{upgrade("review"), `{"actor":"ops","reason":"outage"}`, "Superseded Unmanaged: review Skipped", "by ops: outage"},
		{upgrade().Live(), "by hand", "Succeeded Succeeded", "by unknown"},
	} {
		for _, fact := range decide.Suspension(c.History.Head(), c.annotation) {
			c.Offer(fact)
		}
		rt.Equal(t, "the release", c.Summary(), c.want)
		rt.Equal(t, "admitted", c.Status().Admitted, true)
		rt.Contains(t, "the event", c.Typed(subject.WorkloadUnmanaged)[0].Data.GetMessage(), c.message)
	}
}

func TestALongListOfActionsLeavesRoomForAWayOut(t *testing.T) {
	for _, c := range []struct {
		count   int
		action  v1alpha1.ActionType
		refusal string
	}{
		{0, "approve", "no such approval"}, {199, "retry", ""},
		{200, "retry", "no more but skip and unhold"}, {200, "skip", ""}, {200, "unhold", ""},
	} {
		rel := upgrade("pre=migrate").Fail("migrate").History.Head()
		rel.Spec.Actions = make([]v1alpha1.Action, c.count)
		action := v1alpha1.Action{Type: c.action, Steps: rel.Status.Steps}
		rt.Contains(t, fmt.Sprint(c), rt.Message(decide.Refusal(rel, action)), c.refusal)
	}
}
