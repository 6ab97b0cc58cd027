// Package faults plays the simulator's stories on real controllers, while Bookend's parts, NATS and the API server
// are killed, paused and cut off. The simulator's checker sees every write to the cluster, the tasks and the stream.
package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 1, "how many seeds to run")
	stories   = flag.Uint64("stories", 4, "how many stories each seed plays")

	world *h.World
)

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Sim, NeedsRoot: "Docker", Programs: programs.Engine,
		Setup: func(ctx context.Context, w *h.World) error {
			return errors.Join(w.InstallArgo(ctx), w.StartEngine(ctx))
		}})
}

func TestFaults(t *testing.T) {
	stack := startStack(t, lab.BookendImage)
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			var drawn []story.Story
			for n := range *stories {
				drawn = append(drawn, story.Draw(seed*1000+n))
			}
			r := newRun(t, append(drawn, story.Crowd()))
			var driver sync.WaitGroup
			driver.Go(r.drive)
			injected := stack.injectAll(t, seed, r.reached)
			driver.Wait()
			stack.listen(t)
			for _, violation := range r.check(2 * lab.Patience) {
				t.Error(violation)
			}
			passed := r.players[len(drawn)].checkCrowd()
			t.Logf("%d faults; %d passed one lock; %s", injected, passed, r.verifyReplay())
		})
	}
}

// mutations break one promise each. They are applied at build time, so the source stays as it is.
var mutations = []struct{ file, old, broken, violation string }{
	{"release/decide/phases.go", "if at < 0 {", `if at < 0 || d.rel.Spec.Workload.Name == "db" {`, "1: a release passes"},
	// With these two a workload is held by gates and a pin alone.
	{"release/hold/serving.go", "if !isHeld(v) {", "if true {", "2: a held workload does not heal or scale"},
	{
		"watcher/admission/replicaset.go", "return err == nil && hold.", "return false && hold.",
		"2: a held workload does not heal or scale",
	},
	{
		"runner/handle.go", "{ result = executor.", "{ executor.Execute(running, task); result = executor.",
		"3: an attempt runs",
	},
	{
		"release/decide/advance.go", "!d.runListedPhase(v1alpha1.PhasePost) ",
		`!d.runListedPhase(v1alpha1.PhasePost) || d.rel.Spec.Workload.Name == "db" `, "4: a release never ends",
	},
	{
		"watcher/store/flush.go", "if err := l.Stream.Publish(",
		"if m.Sequence == 5 {\n} else if err := l.Stream.Publish(", "7: an event is missing",
	},
}

// failedUpgrade is a story in which a migration fails for two workloads, and one of them is then scaled through zero.
func failedUpgrade() story.Story {
	var s story.Story
	s.Tasks = []story.Task{{Name: story.Migrate, Executor: v1alpha1.ExecutorExec, Mode: v1alpha1.Blocking}}
	for s.Outcome(story.Migrate, 2, 1).Passes {
		s.Seed++
	}
	for _, name := range []string{"api", "db"} {
		s.Workloads = append(s.Workloads,
			story.Workload{Kind: story.Deployment, Name: name, Replicas: 2, Annotations: h.Pre(story.Migrate)})
	}
	for tag := 1; tag <= 2; tag++ {
		s.Ops = append(s.Ops, story.Op{Verb: story.Apply, Target: "api", N: tag},
			story.Op{Verb: story.Apply, Target: "db", N: tag},
			story.Op{Verb: story.Wait, N: 60}, story.Op{Verb: story.Wait, N: 60}, story.Op{Verb: story.Wait, N: 60},
			story.Op{Verb: story.Wait, N: 60})
	}
	return s
}

func TestTheCheckerFailsOnABrokenBuild(t *testing.T) {
	dir, overlay := t.TempDir(), struct{ Replace map[string]string }{map[string]string{}}
	for _, m := range mutations {
		path := lab.Repo("services", "internal", m.file)
		source, err := os.ReadFile(path)
		h.Check(t, err)
		h.Contains(t, string(source), m.old)
		overlay.Replace[path] = filepath.Join(dir, filepath.Base(path))
		h.Check(t, os.WriteFile(overlay.Replace[path], bytes.Replace(source, []byte(m.old), []byte(m.broken), 1), 0o600))
	}
	encoded, err := json.Marshal(overlay)
	h.Check(t, errors.Join(err, os.WriteFile(dir+"/overlay.json", encoded, 0o600)))
	const image = "lab.local/bookend:broken"
	_, err = lab.Run(t.Context(), "", "env", "GOFLAGS="+os.Getenv("GOFLAGS")+" -overlay="+dir+"/overlay.json",
		"make", "-C", lab.Repo(), "image", "IMAGE="+image, "DIST="+dir)
	h.Check(t, err)

	startStack(t, image)
	r := newRun(t, []story.Story{failedUpgrade()})
	r.drive()
	found := strings.Join(r.check(20*time.Second), "\n")
	for _, m := range mutations {
		h.Contains(t, found, m.violation)
	}
}
