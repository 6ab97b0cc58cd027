package decide_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// world plays the cluster, the runners and a network that repeats, delays and reorders, around one workload.
// It keeps its own record of what really happened, against which the decisions are checked.
type world struct {
	*testing.T
	rand     *rand.Rand
	now      time.Time
	plan     *pb.Plan
	releases []*v1alpha1.Release
	events   []event.Event
	// sent are facts that were offered once or not at all, and may be offered again at any time.
	sent []*pb.Fact
	runs map[string]*run
	// order is the runs' ids, so that a seed picks the same one each time.
	order      []string
	streamLost bool
}

// run is the truth about one attempt.
type run struct {
	request  *pb.Event
	outcome  string
	recorded bool
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func newWorld(t *testing.T, seed uint64) *world {
	t.Helper()
	//nolint:gosec // It is seeded.
	w := &world{
		T: t, rand: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(1e9, 0), plan: &pb.Plan{}, runs: map[string]*run{},
	}
	for _, phase := range []string{"pre", "post", "on-failure"} {
		var earlier []string
		for i := range w.rand.IntN(4) {
			task := &pb.PlannedTask{
				Name: fmt.Sprint("task", i), Phase: phase, Pool: "default", Causes: []string{"install", "image"},
				Mode:     pick(w.rand, "blocking", "blocking", "advisory", "non-blocking"),
				Executor: pick(w.rand, "job", "job", "exec", "exec", "approval"),
				Timeout:  durationpb.New(time.Minute), RetryDelay: durationpb.New(time.Second), Retries: w.rand.Int32N(3),
				CancelOnSuperseded: w.rand.IntN(3) == 0, Missing: w.rand.IntN(10) == 0,
			}
			if len(earlier) > 0 && w.rand.IntN(2) == 0 {
				task.After = []string{pick(w.rand, earlier...)}
			}
			earlier, w.plan.Tasks = append(earlier, task.GetName()), append(w.plan.Tasks, task)
		}
	}
	w.deploy()
	return w
}

func (w *world) head() *v1alpha1.Release { return w.releases[len(w.releases)-1] }

// apply stores the status as JSON between facts, as the API server does.
func (w *world) apply(fact *pb.Fact) {
	for _, e := range decide.Apply(w.head(), fact, w.now) {
		w.checkEvent(e)
		w.events = append(w.events, e)
	}
	stored, err := json.Marshal(w.head().Status)
	w.head().Status = v1alpha1.ReleaseStatus{}
	if err = errors.Join(err, json.Unmarshal(stored, &w.head().Status)); err != nil {
		w.Fatal(err)
	}
	w.checkBlockingBlocks()
}

func (w *world) deploy() {
	if len(w.releases) > 0 {
		w.apply(&pb.Fact{Kind: &pb.Fact_End{End: &pb.End{Reason: decide.EndSuperseded}}})
	}
	number := int32(len(w.releases) + 1) //nolint:gosec // It is small.
	name := fmt.Sprint("release", number)
	rel := &v1alpha1.Release{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID(name)},
		Spec: v1alpha1.ReleaseSpec{
			Workload: v1alpha1.WorkloadRef{Kind: "Deployment", Name: "web", UID: "web"}, Number: number,
			Template: v1alpha1.Template{Digest: name, Images: []v1alpha1.Image{{Container: "app", Image: name}}},
		},
	}
	begin := decide.Handover(rel, w.releases, func(*v1alpha1.Release) bool { return false })
	limit := durationpb.New(5 * time.Minute)
	begin.Workload.Cluster, begin.Plan = "test", proto.CloneOf(w.plan)
	begin.Limits = &pb.Limits{MissingTask: limit, Queue: limit, Grace: limit, Deploy: limit, Pause: limit}
	w.releases = append(w.releases, rel)
	w.apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: begin}})
}

func (w *world) observe(live bool) {
	w.apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: &pb.Observation{
		PodHash: w.head().Name, Replicas: 1, Waiting: "pods", Live: live && w.head().Status.Admitted,
	}}})
}

// settle does what the watcher does at the end of each pass.
func (w *world) settle() {
	for due := decide.Due(w.head(), w.now); len(due) > 0; due = decide.Due(w.head(), w.now) {
		fact := &pb.Fact{Kind: &pb.Fact_Prepared{Prepared: &pb.Prepared{RunId: due[0].RunID, Request: &pb.Request{}}}}
		w.sent = append(w.sent, fact)
		w.apply(fact)
	}
	if w.head().Status.State == v1alpha1.StateDeploying {
		w.observe(false)
	}
}

// execute has a runner take up an attempt of any release, however old, and send word of it.
func (w *world) execute() {
	if len(w.order) == 0 {
		return
	}
	id := w.order[max(0, len(w.order)-1-w.rand.IntN(4))]
	r := w.runs[id]
	report := func(pool, outcome string) {
		fact := &pb.Report{RunId: id, Pool: pool}
		if outcome != "" {
			fact.Result = &pb.Result{Outcome: outcome}
		}
		w.sent = append(w.sent, &pb.Fact{Kind: &pb.Fact_Report{Report: fact}})
	}
	if r.outcome == "" {
		r.outcome = pick(w.rand, event.Succeeded, event.Succeeded, event.Succeeded, event.Failed, event.Unknown,
			event.Skipped, "Succeeded!")
	}
	report("another-pool", event.Succeeded)
	report("default", "")
	report("default", r.outcome)
}

func (w *world) tick(after time.Duration) {
	w.now = w.now.Add(after)
	w.apply(&pb.Fact{Kind: &pb.Fact_Tick{Tick: &pb.Tick{}}})
}

func (w *world) step() {
	switch n := w.rand.IntN(100); {
	case n < 40 && len(w.sent) > 0:
		// Mostly something recent, and sometimes anything.
		w.apply(w.sent[len(w.sent)-1-w.rand.IntN(min(len(w.sent), pick(w.rand, 6, 6, len(w.sent))))])
	case n < 60:
		w.execute()
	case n < 75:
		w.observe(w.rand.IntN(2) == 0)
	case n < 85:
		w.tick(pick(w.rand, time.Second, time.Second, 2*time.Second, time.Minute, 6*time.Minute))
	case n < 93:
		verb := pick[v1alpha1.ActionType](w.rand, "retry", "retry", "approve", "approve", "reject", "skip")
		bound, _ := decide.Bind(w.head(), v1alpha1.Action{Type: verb})
		w.apply(&pb.Fact{Kind: &pb.Fact_Action{Action: decide.ActionToProto(bound.Action)}})
	case n < 96:
		w.deploy()
	case n < 98 && len(w.plan.GetTasks()) > 0:
		pick(w.rand, w.plan.GetTasks()...).Missing = false
		w.apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: proto.CloneOf(w.plan)}})
	default:
		w.streamLost = true
		w.apply(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
		w.streamLost = false
	}
	w.settle()
}
