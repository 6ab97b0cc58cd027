package app_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// shop is an app whose members are api and web, which share an image, and may be front, which has its own.
// It does for the rules what the watcher does.
type shop struct {
	rt.Timeline
	app      *app.App
	api, web *rt.Workload
	front    *rt.Workload
	catalog  plan.Catalog
}

// newShop returns an app with this spec. Its members have these settings, and run image 1.
func newShop(spec string, settings ...string) *shop {
	s := &shop{Timeline: rt.Timeline{Now: rt.Start}, catalog: rt.Catalog()}
	s.app = app.From(rt.YAML[v1alpha1.App]("{metadata: {name: shop, uid: shop}, spec: {" + spec + "}}"))
	s.api = s.member(rt.New("Deployment", "api", settings...).Install())
	s.web = s.member(rt.New("Deployment", "web", settings...).Install())
	return s
}

func (s *shop) member(w *rt.Workload) *rt.Workload {
	w.Gate = func(rel *v1alpha1.Release) *pb.AppGate {
		return app.Gate{App: s.app, History: s.History}.For(rel, w.Now)
	}
	return w.Set("app=shop")
}

// withFront adds a member that runs image 50.
func (s *shop) withFront() *shop {
	s.front = s.member(rt.New("Deployment", "front").Deploy(50).Live())
	return s
}

func (s *shop) members() []*rt.Workload {
	return slices.DeleteFunc([]*rt.Workload{s.api, s.web, s.front}, func(w *rt.Workload) bool { return w == nil })
}

func (s *shop) view() app.View {
	v := app.View{App: s.app, History: s.History}
	for _, w := range s.members() {
		if w.Status().Ended != decide.EndDeleted {
			member := app.Member{App: "shop", Name: w.Around.Workload.Object().GetName()}
			v.Workloads = append(v.Workloads, app.Workload{Member: member, View: w.View()})
		}
	}
	return v.PlanFrom(s.catalog, v1alpha1.Blocking)
}

func (s *shop) settle() *shop {
	events := func() (count int) {
		for _, w := range s.members() {
			count += len(w.Events)
		}
		return count + len(s.Events)
	}
	for seen := -1; seen < events(); {
		seen = events()
		s.succeed()
		if len(s.History) > 0 && s.Status().Ended == "" {
			v := s.view()
			s.Apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: v.Plan.Plan}})
			s.Apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: v.Observe(s.Status())}})
			s.RequestDue(v.Plan, v.Sources(s.Status()))
		}
		for _, w := range s.members() {
			w.Settle()
		}
	}
	return s
}

// succeed takes the next step in the succession of the app's releases.
func (s *shop) succeed() {
	v := s.view()
	switch step := v.Next(s.History.Head()); {
	case step.Join != nil:
		s.Apply(&pb.Fact{Kind: &pb.Fact_Join{Join: step.Join}})
	case step.End:
		s.Apply(decide.End(decide.EndSuperseded, ""))
	case step.Start != nil:
		s.Create(v1alpha1.WorkloadRef{Kind: workload.KindApp, Name: "shop", UID: v.UID()}, step.Start.Template)
		v.History = s.History
		s.Apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: v.Beginning(step.Start, rt.Settings)}})
	}
}

// play takes steps like "api 2", "web restart", "api live", "web approve", "api leaves", "fail migrate" and "retry".
// Those that are joined by " + " are one apply. "api v2" gives the member that version with image 2.
func (s *shop) play(steps string) *shop {
	for apply := range strings.SplitSeq(steps, ", ") {
		for step := range strings.SplitSeq(apply, " + ") {
			s.do(step)
		}
		s.settle()
	}
	return s
}

func (s *shop) do(step string) {
	outcomes := map[string]string{"pass": event.Succeeded, "fail": event.Failed}
	first, rest, _ := strings.Cut(step, " ")
	member := map[string]*rt.Workload{"api": s.api, "web": s.web, "front": s.front}[first]
	verb, task, _ := strings.Cut(rest, " ")
	switch tag, notANumber := strconv.Atoi(strings.TrimPrefix(rest, "v")); {
	case rest == "":
		s.Apply(s.Look(first))
	case member == nil:
		s.Report(rest, outcomes[first])
	case notANumber == nil && rest[0] == 'v':
		member.Set("version=" + rest).Deploy(tag)
	case notANumber == nil:
		member.Deploy(tag)
	case verb == "restart":
		member.Restart()
	case verb == "live":
		member.Live()
	case verb == "stops":
		member.Stopped()
	case verb == "leaves":
		member.End(decide.EndDeleted)
	case outcomes[verb] != "":
		member.Ends(task, outcomes[verb])
	default:
		member.Wait(time.Second).Act(rest)
	}
}

// states returns those of the app, of api, of web and of any front.
func (s *shop) states() string {
	states := string(s.Status().State)
	for _, w := range s.members() {
		states += " " + string(w.Status().State)
	}
	return states
}

// story is some steps, the states that they lead to, and the images that the app's tasks ran with.
type story struct{ name, steps, states, requested string }

func check(t *testing.T, build func() *shop, stories []story) {
	t.Helper()
	for _, c := range stories {
		s := build().play(c.steps)
		rt.Equal(t, c.name, s.states(), c.states)
		rt.Equal(t, c.name+": the app's tasks", strings.Join(s.Requested(), ", "), c.requested)
	}
}

func migrating() *shop { return newShop("pre: [migrate]") }
