package decide_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestEachObservedChangeIsOneEvent(t *testing.T) {
	rollout := func(r *pb.Rollout) *rt.Workload { return canary().See(&pb.Observation{Rollout: r}) }
	usage := func(why string) *pb.Fact { return &pb.Fact{Kind: &pb.Fact_Usage{Usage: &pb.Usage{Unused: why}}} }
	for want, w := range map[subject.Type]*rt.Workload{
		subject.WorkloadScaled:      upgrade().Edit("{spec: {replicas: 3}}"),
		subject.ReleaseSlipped:      upgrade("pre=migrate").Pod("web-x", "h2"),
		subject.ReleaseIdentified:   rt.Deployment().Begin().Revise(),
		subject.RolloutWeighted:     rollout(&pb.Rollout{Weight: 25}),
		subject.RolloutAnalysed:     rollout(&pb.Rollout{Analysis: "check Running"}),
		subject.RolloutExperimented: rollout(&pb.Rollout{Experiment: "trial"}),
		subject.RolloutStepFinished: canary().PauseAt(1).PauseAt(3),
		subject.WorkloadUnused:      upgrade().Offer(usage("no replicas")).Offer(usage("no replicas")),
		subject.WorkloadUsed:        upgrade().Offer(usage("no replicas")).Offer(usage("")),
	} {
		rt.Equal(t, string(want), len(w.Settle().Settle().Typed(want)), 1)
	}
}

func TestAChangeWithNoEventOfItsOwnIsStillPublished(t *testing.T) {
	w := upgrade().See(stalled())
	rt.Equal(t, "the deadline", w.Events[len(w.Events)-1].Data.GetDeadline().AsTime(), rt.Start.Add(10*time.Second))

	w = upgrade().See(&pb.Observation{StalledAfter: durationpb.New(2 * time.Hour)})
	rt.Equal(t, "the last event", w.Events[len(w.Events)-1].Type(), subject.ReleaseNoted)
}

func TestAnotherRevisionOfTheSameTemplateKeepsBothAdmitted(t *testing.T) {
	w := upgrade().Live().See(&pb.Observation{PodHash: "respelt"})
	rt.Equal(t, "admitted", []bool{w.History.Admits("h2"), w.History.Admits("respelt")}, []bool{true, true})
}

func TestAnOutageIsNamedOnceAndEndsWithItsCause(t *testing.T) {
	w := upgrade("pre=migrate")
	observe := func(o *pb.Observation) (types []subject.Type) {
		o.Replicas = 1
		for _, e := range decide.Apply(w.History.Head(), &pb.Fact{Kind: &pb.Fact_Observation{Observation: o}}, w.Now) {
			types = append(types, e.Type())
		}
		return types
	}
	s := &w.History.Head().Status
	rt.Equal(t, "a pruned ConfigMap", observe(&pb.Observation{Danger: "gone"}), []subject.Type{subject.ReleaseEndangered})
	rt.Equal(t, "the same again", observe(&pb.Observation{Danger: "gone"}), nil)
	observe(&pb.Observation{StreamTrouble: "it is full"})
	rt.Equal(t, "NATS", []string{s.Danger, s.Reason, s.Message},
		[]string{"", decide.WaitNATS, "waiting for NATS, which pre task migrate needs: it is full"})
	timedOut := w.History.Head().DeepCopy()
	decide.Apply(timedOut, &pb.Fact{Kind: &pb.Fact_Tick{Tick: &pb.Tick{}}}, w.Now.Add(time.Hour))
	rt.Contains(t, "at the deadline", timedOut.Status.Message, "while it is full")
	observe(&pb.Observation{})
	rt.Equal(t, "afterwards", s.Reason, decide.WaitTaskQueued)
}
