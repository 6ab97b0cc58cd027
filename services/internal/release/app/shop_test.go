package app_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// shop is an app whose members are api and web. It does for the rules what the watcher does.
type shop struct {
	rt.Timeline
	app      *app.App
	api, web *rt.Workload
}

// newShop returns an app with this spec. Its members have these settings, and run image 1.
func newShop(spec string, settings ...string) *shop {
	s := &shop{Timeline: rt.Timeline{Now: rt.Start}}
	s.app = app.From(rt.YAML[v1alpha1.App]("{metadata: {name: shop, uid: shop}, spec: {" + spec + "}}"))
	member := func(name string) *rt.Workload {
		w := rt.New("Deployment", name, append(settings, "app=shop")...).Install()
		w.Gate = func(rel *v1alpha1.Release) *pb.AppGate {
			return app.Gate{App: s.app, History: s.History, Member: app.MemberOf(w.Around.Workload)}.For(rel, w.Now)
		}
		return w
	}
	s.api, s.web = member("api"), member("web")
	return s
}

func (s *shop) view() (app.View, *plan.Plan) {
	v := app.View{App: s.app, History: s.History}
	for _, w := range []*rt.Workload{s.api, s.web} {
		if w.Status().Ended != decide.EndDeleted {
			v.Workloads = append(v.Workloads, app.Workload{Member: app.MemberOf(w.Around.Workload), View: w.View()})
		}
	}
	p := plan.ForApp(s.app.Settings, rt.Catalog(), v1alpha1.Blocking, v.Objects()...)
	v.Plan = p.Plan
	return v, p
}

func (s *shop) settle() *shop {
	events := func() int { return len(s.Events) + len(s.api.Events) + len(s.web.Events) }
	for seen := -1; seen < events(); {
		seen = events()
		s.succeed()
		if len(s.History) > 0 && s.Status().Ended == "" {
			v, p := s.view()
			s.Apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: p.Plan}})
			s.Apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: v.Observe(s.Status())}})
			s.RequestDue(p, v.Template(s.Status()))
		}
		s.api.Settle()
		s.web.Settle()
	}
	return s
}

// succeed takes the next step in the succession of the app's releases.
func (s *shop) succeed() {
	v, p := s.view()
	switch step := v.Next(s.History.Head()); {
	case step.Join != nil:
		s.Apply(&pb.Fact{Kind: &pb.Fact_Join{Join: step.Join}})
	case step.End:
		s.Apply(decide.End(decide.EndSuperseded, ""))
	case step.Start != nil:
		s.Create(v1alpha1.WorkloadRef{Kind: workload.KindApp, Name: "shop", UID: v.UID()}, step.Start.Template)
		v.History = s.History
		s.Apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: v.Beginning(step.Start, p, rt.Settings)}})
	}
}

// play takes steps like "api 2", "web restart", "api live", "web approve", "api leaves", "fail migrate" and "retry".
// A member's image 2 has the version v2.
func (s *shop) play(steps string) *shop {
	outcomes := map[string]string{"pass": event.Succeeded, "fail": event.Failed}
	for step := range strings.SplitSeq(steps, ", ") {
		first, rest, _ := strings.Cut(step, " ")
		member := map[string]*rt.Workload{"api": s.api, "web": s.web}[first]
		verb, task, _ := strings.Cut(rest, " ")
		switch tag, notANumber := strconv.Atoi(rest); {
		case rest == "":
			s.Apply(&pb.Fact{Kind: &pb.Fact_Action{Action: &pb.Action{Type: first}}})
		case member == nil:
			s.Report(rest, outcomes[first])
		case notANumber == nil:
			member.Set("version=v" + rest).Deploy(tag)
		case verb == "restart":
			member.Restart()
		case verb == "live":
			member.Live()
		case verb == "leaves":
			member.End(decide.EndDeleted)
		case outcomes[verb] != "":
			member.Ends(task, outcomes[verb])
		default:
			member.Act(rest)
		}
		s.settle()
	}
	return s
}

// states returns those of the app, of api and of web.
func (s *shop) states() string {
	return fmt.Sprint(s.Status().State, " ", s.api.Status().State, " ", s.web.Status().State)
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
