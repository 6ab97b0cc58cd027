package decide_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

func TestAReportCountsOnlyForAnAttemptThatIsOut(t *testing.T) {
	w := upgrade("pre=migrate")
	first := w.Status().Tasks[0].RunID
	second := w.Fail("migrate").Act("retry").Status().Tasks[0].RunID
	for _, c := range []struct{ name, runID, pool, want string }{
		{"an earlier attempt", first, "default", "Held TaskQueued: migrate Queued"},
		{"another pool", second, "other", "Held TaskQueued: migrate Queued"},
		{"its own", second, "default", "Deploying PodsNotReady: migrate Succeeded"},
	} {
		report := &pb.Report{RunId: c.runID, Pool: c.pool, Result: &pb.Result{Outcome: event.Succeeded}}
		rt.Equal(t, c.name, w.Offer(&pb.Fact{Kind: &pb.Fact_Report{Report: report}}).Summary(), c.want)
	}
}

func TestAfterALostStreamOnlyAJobIsRequestedAgain(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		adoptOnly []bool
	}{
		"a program":     {upgrade("pre=migrate"), []bool{false}},
		"a queued Job":  {upgrade("pre=backup"), []bool{false, false}},
		"a running Job": {upgrade("pre=backup").Runs("backup"), []bool{false, true}},
	} {
		var adoptOnly []bool
		c.Offer(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
		for _, e := range c.Typed(subject.TaskRequested) {
			adoptOnly = append(adoptOnly, e.Data.GetRequest().GetAdoptOnly())
			rt.Equal(t, name+": the attempt", e.Subject.RunID(), c.Status().Tasks[0].RunID)
		}
		rt.Equal(t, name, adoptOnly, c.adoptOnly)
	}
}

func TestReportOfTrustsOnlyTheSubjectAndBoundsTheText(t *testing.T) {
	long := strings.Repeat("x", 2*text.MaxMessage)
	for _, c := range []struct {
		subject.Type
		result *pb.Result
		want   *pb.Report
	}{
		{subject.TaskStarted, nil, &pb.Report{}},
		{subject.TaskWaiting, nil, &pb.Report{Waiting: long[:text.MaxMessage]}},
		{
			subject.TaskFailed, &pb.Result{Outcome: event.Failed, Message: long},
			&pb.Report{Result: &pb.Result{Outcome: event.Failed, Message: long[:text.MaxMessage]}},
		},
		{subject.TaskFailed, &pb.Result{Outcome: event.Succeeded}, nil},
		{subject.TaskSucceeded, nil, nil},
	} {
		fact, err := decide.ReportOf(event.Event{
			Subject: subject.Subject{Type: c.Type, Detail: []string{"default", "migrate", "run"}},
			Data:    &pb.Event{Message: long, Result: c.result, Run: &pb.Run{Id: "other", Pool: "other"}},
		})
		if c.want != nil {
			c.want.RunId, c.want.Pool = "run", "default"
		}
		rt.Equal(t, string(c.Type), fact.GetReport(), c.want)
		rt.Equal(t, "refused", err != nil, c.want == nil)
	}
}

func TestNamesFitKubernetesAndStayApart(t *testing.T) {
	long := strings.Repeat("a.", 120) + "a"
	first := decide.ReleaseName(v1alpha1.WorkloadRef{Name: long, UID: "first"}, 1)
	second := decide.ReleaseName(v1alpha1.WorkloadRef{Name: long, UID: "second"}, 1)
	rt.Equal(t, "the same name for another UID", first == second, false)
	runID := rt.New("Deployment", long, "pre=migrate").Deploy(1).Status().Tasks[0].RunID
	rt.Equal(t, "faults", append(validation.IsDNS1123Label(first), validation.IsDNS1123Label(runID)...), nil)
}
