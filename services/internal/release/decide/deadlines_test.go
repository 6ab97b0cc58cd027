package decide_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func stalled() *pb.Observation {
	return &pb.Observation{StalledAfter: durationpb.New(10 * time.Second)}
}

func TestEveryWaitEndsAtItsDeadlineAndNoSooner(t *testing.T) {
	const week = 7 * 24 * time.Hour
	noApp := upgrade("app=shop").See(&pb.Observation{App: &pb.AppGate{State: string(v1alpha1.AppMissing)}})
	blocked := rt.Deployment().Begin().See(&pb.Observation{Blocker: &pb.Blocker{Reason: "Other", Message: "another"}})
	for _, c := range []struct {
		*rt.Workload
		after   time.Duration
		message string
	}{
		{upgrade("pre=migrate"), 3 * time.Minute, "no runner of pool default took it"},
		{upgrade("pre=migrate").Runs("migrate"), 6 * time.Minute, "no result came within its timeout"},
		{upgrade("pre=ask"), 24 * time.Hour, "nobody approved it"},
		{upgrade("pre=absent"), 2 * time.Minute, "no Task or ClusterTask named absent turned up"},
		{rt.Deployment().Begin(), time.Hour, "made no revision"},
		{upgrade(), time.Hour, "not live after 1h"},
		{upgrade("deploy-timeout=5m"), 5 * time.Minute, "not live after 5m"},
		{upgrade().See(stalled()), 10 * time.Second, "not live after 10s"},
		{upgrade("pre=ask").See(stalled()).Wait(time.Hour).Act("approve"), 10 * time.Second, "not live after 10s"},
		{upgrade().See(&pb.Observation{Paused: true}), week, "not live after 168h"},
		{upgrade("app=shop"), week, "still waiting for app shop"},
		{noApp, 2 * time.Minute, "still waiting for app shop"},
		{blocked, week, "still waiting for another"},
	} {
		rt.Equal(t, c.message+": the deadline shown", c.Status().Deadline.Sub(c.Now), c.after)
		rt.Equal(t, c.message+": finished early", c.Wait(c.after-time.Second).Status().State.Finished(), false)
		rt.Equal(t, c.message, c.Wait(time.Second).Status().State, v1alpha1.StateFailed)
		rt.Contains(t, "the message", c.Status().Message, c.message)
	}
}

func TestAReleaseFollowsItsController(t *testing.T) {
	check(t, []row{
		{
			"progress lifts a stale deadline", upgrade().See(stalled()).See(&pb.Observation{}).Wait(time.Minute),
			"Deploying PodsNotReady",
		},
		{
			"a missed deadline runs on-failure tasks", upgrade("on-failure=page").See(stalled()).Wait(time.Minute),
			"Failed NotLive: page Queued",
		},
		{"the pods come up late", upgrade().Wait(time.Hour).Live(), "Succeeded Succeeded"},
		{"the revision comes late", rt.Deployment().Begin().Wait(time.Hour).Revise().Settle(), "Deploying PodsNotReady"},
	})
}
