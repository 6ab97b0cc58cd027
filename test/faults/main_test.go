// Package faults runs many releases while Bookend's parts, NATS and the API server are killed, paused and cut off.
// The checker takes nothing on Bookend's word: it reads the pods, the Jobs, the tasks' side effects and the stream.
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
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 1, "how many seeds to run")
	releases  = flag.Int("releases", 40, "the least number of releases for each seed")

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
			run := newRun(t, seed, *releases)
			var driver sync.WaitGroup
			driver.Go(run.drive)
			injected := stack.injectAll(t, seed, run.reached)
			driver.Wait()
			stack.listen(t)
			for _, violation := range run.check(lab.Patience) {
				t.Error(violation)
			}
			h.Equal(t, "workloads that made all their releases",
				len(slices.DeleteFunc(slices.Clone(run.last), func(w h.Workload) bool {
					return w.Tag < releasesEach
				})), len(run.last))
			t.Logf("%s; %d faults; %s", run.summary(), injected, run.verifyReplay())
		})
	}
}

// mutations break one promise each. They are applied at build time, so the source stays as it is.
var mutations = []struct{ file, old, broken, violation string }{
	{"release/decide/phases.go", "return t.State == v1alpha1.TaskFailed && t.Mode", "return false && t.Mode", ranEarly},
	{"runner/handle.go", "{ result = executor.", "{ executor.Execute(running, task); result = executor.", ranTwice},
	{
		"release/decide/advance.go", "if !d.runListedPhase(v1alpha1.PhasePost) ",
		"if !d.runListedPhase(v1alpha1.PhasePost) || d.rel.Spec.Number >= 5 ", stuck,
	},
	{
		"watcher/store/flush.go", "if err := l.Stream.Publish(",
		"if m.Sequence == 5 {\n} else if err := l.Stream.Publish(", missingEvent,
	},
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
	run := newRun(t, 1, 40)
	run.drive()
	found := strings.Join(run.check(10*time.Second), "\n")
	for _, m := range mutations {
		h.Contains(t, found, m.violation)
	}
}
