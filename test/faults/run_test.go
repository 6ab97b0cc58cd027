package faults

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// run is one seed's releases, in a namespace of their own. Each release has an image that no other of its workload has.
type run struct {
	*h.Space
	seed    uint64
	witness *witness
	// last is each workload as it was last deployed.
	last []h.Workload
	// deployed counts the releases so far.
	deployed atomic.Int32
}

const releasesEach = 5

// dice gives the same throws for the same seed and subject, in whatever order things happen.
func (r *run) dice(about string) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, r.seed, about)))) //nolint:gosec // It is seeded.
}

func newRun(t *testing.T, seed uint64, releases int) *run {
	t.Helper()
	r := &run{Space: world.Space(t), seed: seed, last: make([]h.Workload, (releases+releasesEach-1)/releasesEach)}
	r.witness = startWitness(r.Space)
	limits := []string{"timeout: 30s", "retries: 2", "retryDelay: 0s"}
	r.JobTask("backup", limits...)
	r.Task("migrate", append(limits, "after: [backup]")...)
	r.Task("smoke", append(limits, "onSuperseded: cancel")...)
	r.Task("notify", "mode: non-blocking", "timeout: 30s")
	for _, task := range []string{"migrate", "smoke", "notify"} {
		r.Puppets.On(r.Name, task, func(call *h.Call) {
			dice, code := r.dice(call.Workload+call.Image+task), 0
			if dice.IntN(7) == 0 {
				code = 1
			}
			time.AfterFunc(time.Duration(dice.IntN(1500))*time.Millisecond, func() {
				if code == 0 && task == "migrate" {
					r.witness.migrated(call.Workload, call.Image)
				}
				call.Exit(code)
			})
		})
	}
	r.AwaitAdmission()
	return r
}

// reached returns once this share of the releases has been deployed.
func (r *run) reached(share float64) {
	for tick := time.Tick(50 * time.Millisecond); float64(r.deployed.Load()) < share*float64(len(r.last)*releasesEach); {
		<-tick
	}
}

// drive makes the releases, those of each workload one after another.
func (r *run) drive() {
	defer r.deployed.Store(math.MaxInt32)
	shapes := []h.Workload{
		{Replicas: 2}, {Spec: "strategy: {type: Recreate}"}, {Kind: "StatefulSet"}, {Kind: "DaemonSet"},
		{Kind: "Rollout", Replicas: 2, Spec: "strategy: {canary: {steps: [{setWeight: 50}]}}"},
	}
	var drivers sync.WaitGroup
	for i := range r.last {
		w := &r.last[i]
		*w = shapes[i%len(shapes)]
		w.Name, w.Annotations = fmt.Sprint("w", i), map[string]string{"pre": "migrate", "post": "smoke, notify"}
		if i%3 == 0 {
			w.Annotations["pre"] = "backup, migrate"
		}
		drivers.Go(func() {
			for w.Tag < releasesEach {
				w.Tag++
				if err := r.release(*w, w.Tag == releasesEach); err != nil {
					// The checker says whether it is stuck.
					r.T.Log(err)
					return
				}
			}
		})
	}
	drivers.Wait()
}

// release returns when the release has ended. One in five, and the last, is left as soon as it has begun.
func (r *run) release(w h.Workload, last bool) error {
	leave := last || r.dice(fmt.Sprint(w.Name, w.Tag)).IntN(5) == 0
	if err := lab.Await(r.T.Context(), "the API server to take "+w.Name, func(context.Context) error {
		err := r.TryApply(w.YAML())
		if err != nil {
			// As a deployment tool would, it does not hammer a cluster that is down.
			<-time.After(time.Second)
		}
		return err
	}); err != nil {
		return err
	}
	r.deployed.Add(1)
	return lab.Await(r.T.Context(), fmt.Sprintf("release %d of %s", w.Tag, w.Name), func(context.Context) error {
		state := r.witness.state(w.Name, lab.Busybox(w.Tag))
		return h.Differ("it has come far enough", state.Finished() || leave && state != "", true)
	})
}

func (r *run) summary() string {
	outcomes := map[string]int{}
	for _, e := range r.Events().Typed(
		subject.ReleaseStarted, subject.ReleaseSucceeded, subject.ReleaseFailed, subject.TaskRecorded,
	) {
		if e.Type() != subject.TaskRecorded {
			outcomes[e.ID+" "+e.Type().Verb()]++
		} else if result := e.Data.GetResult(); result != nil &&
			result.GetReason() != "Completed" && result.GetReason() != "ExitCode" {
			outcomes[e.ID+" attempts:"+result.GetReason()]++
		}
	}
	counts := map[string]int{}
	for key := range outcomes {
		counts[strings.Fields(key)[1]]++
	}
	return fmt.Sprint(counts)
}

// verifyReplay has the exported file alone give every decision again, and then with one result altered.
func (r *run) verifyReplay() string {
	export := filepath.Join(r.T.TempDir(), "export.jsonl")
	r.Bookend(0, append([]string{"replay", "--export", export}, r.NATSFlags...)...)
	alone := []string{"replay", "--verify", "--kubeconfig=" + os.DevNull, "--file"}
	verdict := h.CLI(r.T, 0, append(alone, export)...)
	h.Equal(r.T, "some events were not checked", strings.Contains(verdict, "not checked"), false)

	// This form has no checksums, so only the decisions can tell.
	events := r.Bookend(0, append([]string{"events", "-o", "json"}, r.NATSFlags...)...)
	taken := regexp.MustCompile(`("report":\{[^{]*"result":\{"outcome":")succeeded`).FindStringSubmatch(events)
	h.Check(r.T, os.WriteFile(export, []byte(strings.Replace(events, taken[0], taken[1]+"failed", 1)), 0o600))
	h.Contains(r.T, h.CLI(r.T, 2, append(alone, export)...), "the record differs from the decisions")
	return strings.TrimSpace(verdict)
}
