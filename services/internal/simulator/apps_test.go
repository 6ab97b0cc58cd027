package simulator

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// appStory is about an app whose tasks are copied from web. Its members web and worker run image 1, and front image 5.
// Its steps are like "web 2", "web unhold" or "front restart".
// A plus joins those of one apply, and two minutes pass at each comma.
type appStory struct {
	// fails is the task that fails with image 2.
	fails, steps string
	// runs are the app's tasks as they start, and ends the last state of the app, web, worker and front.
	runs, ends string
}

var appStories = []appStory{
	{"", "front 6 + worker 2 + web 2", "app-migrate 2, app-smoke 2", "Succeeded Succeeded Succeeded Succeeded"},
	{"", "front 6", "app-smoke 1", "Succeeded Succeeded Succeeded Succeeded"},
	{"", "worker 2", "", "Failed Succeeded Failed Succeeded"},
	{"", "web pause, web 2 + worker 2", "", "Failed Succeeded Failed Succeeded"},
	{"", "worker 2, web 2", "app-migrate 2, app-smoke 2", "Succeeded Succeeded Succeeded Succeeded"},
	{"", "web 2, worker 2", "app-migrate 2, app-smoke 2, app-smoke 2", "Succeeded Succeeded Succeeded Succeeded"},
	{"", "web 2 + worker 2, web 1 + worker 1", "app-migrate 2, app-smoke 2", "Succeeded Succeeded Succeeded Succeeded"},
	{story.AppMigrate, "web 2 + worker 2, front restart", "app-migrate 2", "Failed Failed Failed Succeeded"},
	{story.AppMigrate, "web 2, front 6", "app-migrate 2, app-migrate 2", "Failed Failed Succeeded Failed"},
	{
		story.AppMigrate, "web 2 + worker 2 + front 6, web 3 + worker 3", "app-migrate 2, app-migrate 3, app-smoke 3",
		"Succeeded Succeeded Succeeded Succeeded",
	},
	{
		story.AppMigrate, "web 2 + front 6, web unhold, front restart", "app-migrate 2, app-migrate 2",
		"Failed Succeeded Succeeded Failed",
	},
	{story.AppMigrate, "web 2 + front 6, web 1, shop retry", "app-migrate 2", "Failed Succeeded Succeeded Failed"},
	{story.AppMigrate, "web 2 + front 6, web 1, front restart", "app-migrate 2", "Failed Succeeded Succeeded Failed"},
	{
		story.AppSmoke, "web 2 + worker 2, web restart", "app-migrate 2, app-smoke 2, app-smoke 2",
		"Failed Succeeded Succeeded Succeeded",
	},
}

var appMembers = []string{"web", "worker", "front"}

func (a appStory) story() (s story.Story) {
	s.HasApp = true
	for _, name := range appMembers {
		s.Workloads = append(s.Workloads, story.Workload{
			Kind: story.Deployment, Name: name, Replicas: 1, Annotations: map[string]string{"app": story.Selected},
		})
	}
	for _, name := range []string{story.AppMigrate, story.AppSmoke} {
		s.Tasks = append(s.Tasks, story.Task{Name: name, Executor: v1alpha1.ExecutorJob, Mode: v1alpha1.Blocking,
			Member: "web"})
	}
	for apply := range strings.SplitSeq("web 1 + worker 1 + front 5, "+a.steps, ", ") {
		for step := range strings.SplitSeq(apply, " + ") {
			target, what, _ := strings.Cut(step, " ")
			op := story.Op{Verb: story.Restart, Target: target, Steps: story.UntilIdle}
			if tag, err := strconv.Atoi(what); err == nil {
				op.Verb, op.N = story.Apply, tag
			} else if what == "pause" {
				op.Verb = story.Pause
			} else if what != "restart" {
				op.Verb, op.Action.Type = story.Act, v1alpha1.ActionType(what)
			}
			s.Ops = append(s.Ops, op)
		}
		s.Ops = append(s.Ops, later)
	}
	for !fits(s.Cast, a.fails, []int{2, 3}, story.AppMigrate, story.AppSmoke) || !fits(s.Cast, "", []int{5, 6}) {
		s.Seed++
	}
	return s
}

// These are the stories that a reader of docs/apps.md should be able to predict.
func TestEachStoryOfAnAppEndsAsTheRulesSay(t *testing.T) {
	for _, a := range appStories {
		result := Play(t.Context(), a.story(), nil)
		if result.Violation != nil {
			t.Fatal(a.steps, result.Violation)
		}
		var runs, ends []string
		states := map[string]string{}
		for _, e := range result.Events {
			switch name := e.Data.GetWorkload().GetName(); e.Type() {
			case subject.TaskRequested:
				runs = append(runs,
					fmt.Sprint(e.Data.GetRun().GetTask(), " ", story.Tag(e.Data.GetRequest().GetImages()[0].GetImage())))
			case subject.ReleaseSucceeded:
				states[name] = "Succeeded"
			case subject.ReleaseFailed:
				states[name] = "Failed"
			default:
			}
		}
		for _, name := range append([]string{story.AppName}, appMembers...) {
			ends = append(ends, states[name])
		}
		rt.Equal(t, a.steps+": the tasks after the install", strings.Join(runs[2:], ", "), a.runs)
		rt.Equal(t, a.steps, strings.Join(ends, " "), a.ends)
	}
}
