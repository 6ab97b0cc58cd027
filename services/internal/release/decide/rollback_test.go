package decide_test

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func restarts(count int32, at time.Time) *pb.Observation {
	return &pb.Observation{Restarts: &pb.Restarts{Count: count, Last: timestamppb.New(at), Message: "it crashed"}}
}

func TestWhenARollbackIsOrderedOrHeldBack(t *testing.T) {
	const on, always = "rollback=true", "rollback=always"
	const checksum = "{spec: {template: {metadata: {annotations: {checksum/config: a}}}}}"
	crash := restarts(2, rt.Start)
	reconfigured := func(w *rt.Workload, tag int) *rt.Workload {
		w.Around.LastPassed = w.Around.Workload.Template().DeepCopy()
		return w.Image(tag).Edit(checksum).Revise().Begin().Live().Fail("smoke")
	}
	for name, c := range map[string]struct {
		*rt.Workload
		order   v1alpha1.Order
		warning string
	}{
		"pods that never come up": {upgrade(on).Wait(time.Hour), "", ""},
		"the same, with always":   {upgrade(always).Wait(time.Hour), v1alpha1.OrderRevert, "their logs"},
		"a crash, with always":    {upgrade(always, "max-restarts=2").See(crash), v1alpha1.OrderRevert, "their logs"},
		"a pause that never ends": {upgrade(always).See(&pb.Observation{Paused: true}).Wait(200 * time.Hour), "", ""},
		"a failed version again": {
			upgrade(on, "post=smoke").Live().Fail("smoke").Deploy(1).Live().Deploy(2).Live().Fail("smoke"),
			v1alpha1.OrderRevert, "",
		},
		"zero replicas": {
			rt.Deployment(on, "post=smoke").Install().Scale(0).Deploy(2).Live().Fail("smoke"), "", "no pod ran",
		},
		"only a checksum": {reconfigured(rt.Deployment(on, "post=smoke").Install(), 1), "", "only a checksum changed"},
		"a checksum with an image": {
			reconfigured(rt.Deployment(on, "post=smoke").Install(), 2), v1alpha1.OrderRevert, "then restart",
		},
		"a checksum after an image that is not verified": {
			// The first failure is that of the earlier release's attempt.
			reconfigured(upgrade(on, "post=smoke").Live(), 2).Fail("smoke"), v1alpha1.OrderRevert, "then restart",
		},
		"an irreversible task": {
			upgrade(on, "pre=drop", "post=smoke").Pass("drop").Live().Fail("smoke"), "", "task drop is irreversible",
		},
		"one of an earlier release": {
			upgrade(on, "pre=drop", "post=smoke").Fail("drop").Set("pre=").Deploy(3).Live().Fail("smoke"), "", "irreversible",
		},
		"one before a success": {
			upgrade(on, "pre=drop").Pass("drop").Live().Set("pre=", "post=smoke").Deploy(3).Live().Fail("smoke"),
			v1alpha1.OrderRevert, "",
		},
		"one before a canary's failure": {
			rt.Canary("pre=drop", "pause.1=smoke").Install().Deploy(2).Pass("drop").PauseAt(1).Fail("smoke"),
			"", "it is not aborted",
		},
		"a good template that is gone": {
			upgrade(on, "post=smoke").Live().Fail("smoke").See(&pb.Observation{GoodTemplateGone: true}), "", "is gone",
		},
	} {
		rt.Equal(t, name, c.Status().State, v1alpha1.StateFailed)
		rt.Equal(t, name, c.Status().Order, c.order)
		rt.Contains(t, name, strings.Join(c.Status().Warnings, ""), c.warning)
	}
}

func TestAnActionAfterARollbackIsForTheVersionThatFailed(t *testing.T) {
	rolledBack := func() *rt.Workload {
		return upgrade("rollback=true", "pre=migrate", "post=smoke").Pass("migrate").Live().Fail("smoke").RollBack(1).Live()
	}
	crashed := upgrade("rollback=always").Wait(time.Hour).RollBack(1).Live()
	rt.Equal(t, "a retry", rolledBack().Act("retry").Status().Order, v1alpha1.OrderRestore)
	restored := func(action string) string { return rolledBack().Act(action).Deploy(2).Pass("migrate").Live().Summary() }
	rt.Equal(t, "after it", restored("retry"), "Verifying TaskQueued: smoke Queued, migrate Succeeded")
	rt.Equal(t, "after a skip", restored("skip"), "Succeeded SucceededWithWarnings: smoke Skipped, migrate Succeeded")
	rt.Equal(t, "a skip of another task", rolledBack().Act("skip migrate").Status().Order, "")
	rt.Equal(t, "a skip with no failed task", crashed.Act("skip").Status().Order, "")
	rt.Equal(t, "once the good one is asked for", rolledBack().Set("rolled-back=").Act("retry").Status().Order, "")
	rt.Equal(t, "a retry of a later version", rolledBack().Deploy(3).Fail("migrate").Act("retry").Status().Order, "")
}

func TestADismissedFailureComesBackOnlyIfItIsNamed(t *testing.T) {
	w := upgrade("rollback=true", "post=smoke").Live().Fail("smoke").RollBack(1).Live()
	rt.Equal(t, "the order", w.Act("dismiss").Status().Order, v1alpha1.OrderDismiss)
	s := w.Set("rolled-back=").Settle().Status()
	rt.Equal(t, "once it is carried out", []string{string(s.Order), s.RolledBack.Shown()}, []string{"", ""})
	for _, refused := range []string{"dismiss", "retry", "skip"} {
		rt.Equal(t, refused, w.Act(refused).Status().Order, "")
	}
	rt.Equal(t, "a retry that names it", w.Act("retry --restore").Status().Order, v1alpha1.OrderRestore)
	rt.Equal(t, "a dismissal meanwhile", w.Act("dismiss").Status().Order, v1alpha1.OrderRestore)
	rt.Equal(t, "with no rollback", upgrade().Live().Act("retry --restore").Status().Order, "")
}

func TestTooManyRestartsFailARelease(t *testing.T) {
	limited := func() *rt.Workload { return upgrade("max-restarts=3") }
	retried := func() *rt.Workload { return limited().See(restarts(3, rt.Start)).Wait(time.Minute).Act("retry") }
	for name, c := range map[string]struct {
		*rt.Workload
		summary string
	}{
		"no limit":         {upgrade().See(restarts(9, rt.Start)), "Deploying PodsNotReady"},
		"below it":         {limited().See(restarts(2, rt.Start)), "Deploying PodsNotReady"},
		"at it":            {limited().See(restarts(3, rt.Start)), "Failed Crashing"},
		"after a retry":    {retried(), "Deploying PodsNotReady"},
		"and another time": {retried().See(restarts(4, rt.Start.Add(time.Hour))), "Failed Crashing"},
	} {
		rt.Equal(t, name, c.Summary(), c.summary)
	}
}

func TestTroubleShowsInTheWaitAndInTheEnd(t *testing.T) {
	troubled := func() *rt.Workload { return upgrade().See(&pb.Observation{Trouble: "it crashed"}) }
	rt.Contains(t, "the wait", troubled().Status().Message, ": it crashed")
	rt.Contains(t, "the failure", troubled().Wait(time.Hour).Status().Message, ": it crashed")
	rt.Contains(t, "the end", troubled().Deploy(1).History[1].Status.Message, "were not ready: it crashed")
}

func TestOldPodsAreWaitedForBeyondTheDeployTimeout(t *testing.T) {
	w := upgrade().See(&pb.Observation{DrainingUntil: timestamppb.New(rt.Start.Add(2 * time.Hour))}).Wait(time.Hour)
	rt.Equal(t, "while they drain", w.Summary(), "Deploying OldPodsEnding")
	w.Progress = &pb.Observation{Live: true, LingeringPod: "old"}
	rt.Contains(t, "afterwards", w.Wait(time.Hour).Status().Message, "live, but old pod old has outlasted")
}
