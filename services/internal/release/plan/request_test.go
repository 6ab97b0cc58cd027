package plan_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestPrepare(t *testing.T) {
	const tasks = `Tasks: [{metadata: {name: watch}, spec: {metric: {url: u, query: q}}},
  {metadata: {name: stray}, spec: {job: {fromWorkload: {container: absent}}}}]`
	w := rt.Deployment("pre=migrate, backup, watch, stray")
	p := planWith(w, tasks)
	metric := &pb.Metric{
		Url: "u", Query: "q", SecretNamespace: "shop", Sustain: durationpb.New(0), Interval: durationpb.New(10 * time.Second),
	}
	for _, c := range []struct {
		name     string
		executor v1alpha1.Executor
		want     *pb.Request
		problem  string
		hasPod   bool
	}{
		{"migrate", "exec", &pb.Request{DefinitionKind: "Task", Program: "migrate", Args: []string{"up"}}, "", false},
		{
			"backup", "job", &pb.Request{DefinitionKind: "Task", PodTemplate: "run",
				StartTimeout: durationpb.New(5 * time.Minute), JobTtl: durationpb.New(24 * time.Hour)}, "", true,
		},
		{"watch", "metric", &pb.Request{DefinitionKind: "Task", Metric: metric}, "", false},
		{"stray", "job", nil, "no container", false},
		{"migrate", "job", nil, "its definition is gone", false},
		{"absent", "exec", nil, "its definition is gone", false},
	} {
		due := decide.DueTask{RunID: "run", TaskPlan: v1alpha1.TaskPlan{Phase: "pre", Name: c.name, Executor: c.executor}}
		due.Release = &v1alpha1.Release{}
		prepared := p.Prepare(due, plan.Own(w.Around.Workload))
		rt.Equal(t, c.name, prepared.GetRequest(), c.want)
		rt.Contains(t, c.name+": the problem", prepared.GetProblem(), c.problem)
		rt.Equal(t, c.name+": it has a pod", prepared.Pod != nil, c.hasPod)
	}
}
