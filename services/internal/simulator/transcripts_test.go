package simulator

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// transcript is a short story whose events are kept as text, so that a change of the rules shows as a diff.
type transcript struct {
	// annotations are those of the Deployment web, which has two replicas and has been installed with image 1.
	annotations map[string]string
	// fails is the task that fails with image 2, or "pods" if that image never comes up. All else passes.
	fails string
	ops   []story.Op
}

func do(verb story.Verb, n int) story.Op {
	return story.Op{Verb: verb, Target: "web", N: n, Steps: story.UntilIdle}
}

func act(action v1alpha1.ActionType) story.Op {
	op := do(story.Act, 0)
	op.Action.Type = action
	return op
}

// helmUpgrade writes the workload, and after the gap its Tasks.
func helmUpgrade(tag int, gap time.Duration) story.Op {
	define := story.Op{Verb: story.Define, N: tag, Gap: gap, Steps: story.UntilIdle}
	return story.Op{Verb: story.Deploy, Parts: []story.Op{do(story.Apply, tag), define}}
}

var (
	migrating = map[string]string{"pre": story.Migrate}
	upgrade   = do(story.Apply, 2)
	later     = do(story.Wait, 120)

	transcripts = map[string]transcript{
		"upgrade":  {map[string]string{"pre": story.Migrate, "post": story.Smoke}, "", []story.Op{upgrade}},
		"approved": {map[string]string{"pre": story.SignOff}, "", []story.Op{upgrade, later, act(v1alpha1.ActionApprove)}},

		"rolled-back": {map[string]string{"post": story.Smoke, "rollback": "true"}, story.Smoke, []story.Op{upgrade}},

		"failed-and-fixed":      {migrating, story.Migrate, []story.Op{upgrade, later, do(story.Apply, 3)}},
		"failed-and-skipped":    {migrating, story.Migrate, []story.Op{upgrade, later, act(v1alpha1.ActionSkip)}},
		"failed-and-scaled":     {migrating, story.Migrate, []story.Op{upgrade, later, do(story.Scale, 4)}},
		"restart":               {migrating, "", []story.Op{do(story.Restart, 0)}},
		"back-and-forward":      {migrating, "", []story.Op{upgrade, later, do(story.Apply, 1), later, upgrade}},
		"zero-replicas":         {nil, "pods", []story.Op{upgrade, later, do(story.Scale, 0)}},
		"nats-is-away":          {migrating, "", []story.Op{do(story.StopNATS, 40), upgrade}},
		"helm-changes-the-task": {migrating, "", []story.Op{helmUpgrade(2, time.Second)}},
		"helm-is-late":          {migrating, "", []story.Op{helmUpgrade(2, 30*time.Second)}},
	}
)

func (tr transcript) story() story.Story {
	var chart story.Chart
	if tr.ops[0].Verb == story.Deploy {
		chart.Tool = story.Helm
	}
	s := story.Story{Ops: slices.Concat([]story.Op{do(story.Apply, 1), later, do(story.ApproveAll, 0), later}, tr.ops)}
	s.Workloads = []story.Workload{
		{Kind: story.Deployment, Name: "web", Replicas: 2, Annotations: tr.annotations, Chart: chart},
	}
	s.Tasks = []story.Task{
		{Name: story.Migrate, Executor: v1alpha1.ExecutorJob, Mode: v1alpha1.Blocking, Chart: chart},
		{Name: story.Smoke, Executor: v1alpha1.ExecutorExec, Mode: v1alpha1.Blocking},
		{Name: story.SignOff, Executor: v1alpha1.ExecutorApproval, Mode: v1alpha1.Blocking},
	}
	for !fits(s.Cast, tr.fails, []int{2, 3}, story.Migrate, story.Smoke) {
		s.Seed++
	}
	return s
}

// fits reports whether the cast's seed gives the outcomes that a story is about: with these images,
// the pods come up and the tasks pass, but for what fails with image 2.
func fits(c story.Cast, failing string, tags []int, tasks ...string) bool {
	for _, tag := range tags {
		fails := func(what string) bool { return tag == 2 && what == failing }
		if _, comesUp := c.Startup(tag); comesUp == fails("pods") {
			return false
		}
		for _, task := range tasks {
			for attempt := range int32(2) {
				if o := c.Outcome(task, tag, attempt+1); o.Passes == fails(task) || o.Takes > 2*time.Second {
					return false
				}
			}
		}
	}
	return true
}

// duration matches the time that a step took, which moves with every write that the watcher saves or adds.
var duration = regexp.MustCompile(` \([0-9.msh]+\)$`)

func TestEachTranscriptIsAsRecorded(t *testing.T) {
	for name, tr := range transcripts {
		t.Run(name, func(t *testing.T) {
			result := Play(t.Context(), tr.story(), nil)
			if result.Violation != nil {
				t.Fatal(result.Violation)
			}
			var got strings.Builder
			var notable history.Notable
			for _, e := range result.Events {
				if number := e.Data.GetRelease().GetNumber(); notable.Picks(e) && number > 1 {
					line := fmt.Sprintf("#%d %s %s", number, e.Type(), history.Summary(e))
					fmt.Fprintln(&got, duration.ReplaceAllString(strings.TrimSpace(line), ""))
				}
			}
			path := filepath.Join("testdata", name+".txt")
			if *update {
				rt.Equal(t, "the error", rt.Message(os.WriteFile(path, []byte(got.String()), 0o600)), "")
			}
			want, err := os.ReadFile(filepath.Clean(path))
			rt.Equal(t, path+", which -update rewrites", got.String()+rt.Message(err), string(want))
		})
	}
}
