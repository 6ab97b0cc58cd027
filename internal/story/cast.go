// Package story makes up what people and clusters do to Bookend. A story is plain data, drawn from one seed, so the
// simulator and a real control plane can both play it.
package story

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// AppName is the name of the one app that a cast may have.
const AppName = "shop"

// The tasks that a cast may have.
const (
	Migrate    = "migrate"
	Scan       = "scan"
	SignOff    = "sign-off"
	Judge      = "judge"
	Smoke      = "smoke"
	AppMigrate = "app-migrate"
	AppSmoke   = "app-smoke"
	// Alter and AppAlter are mid tasks.
	Alter    = "alter"
	AppAlter = "app-alter"
	// AwaitJob waits for the Job that each apply of a new image to JobOwner brings.
	AwaitJob = "await-job"
	Hours    = "hours"
	AwaitDB  = "await-db"
	// Policy is an enforced ClusterTask, attached to every pre phase.
	Policy = "policy"
	// Page is a ClusterTask that is attached to every on-failure phase.
	Page = "page"
)

const (
	// Tags is how many images there are. They count from 1, and the first is always good.
	Tags = 9
	// TaskTimeout is that of every task but an approval.
	TaskTimeout = time.Minute
	// ProgressDeadline is that of every Deployment and Rollout.
	ProgressDeadline = 25 * time.Second
	// PauseStep is the index of a canary's pause.
	PauseStep = 1
)

// Cast is what a story is about. It does not change while the story is played.
type Cast struct {
	Seed      uint64
	Workloads []Workload
	Tasks     []Task
	// HasApp is set if the App exists. Its tasks are AppMigrate and AppSmoke, and AppAlter if the cast has that.
	HasApp bool
}

// Workload is a manifest as its user keeps it.
type Workload struct {
	Kind, Name string
	Replicas   int32
	// Strategy is empty for the kind's default, or Recreate or OnDelete. For a Rollout, Steps adds a pause.
	Strategy string
	// Annotations are Bookend's, without their prefix.
	Annotations map[string]string
	Chart
}

// Task is a task's definition.
type Task struct {
	Name               string
	Executor           v1alpha1.Executor
	Mode               v1alpha1.Mode
	Retries            int32
	CancelOnSuperseded bool
	Irreversible       bool
	Lock               string
	// Conditional leaves out one image, and TwoApprovers asks for two of a group who did not deploy.
	Conditional, NeedsParam, TwoApprovers bool
	Chart
	// OwnPod is set for a Job of the chart that names its own image, and so is not made from its workload.
	OwnPod bool
	// Member is the workload that an app's Job is copied from, if it names one.
	Member string
}

// Task returns a definition, if the cast has it.
func (c Cast) Task(name string) (Task, bool) {
	at := slices.IndexFunc(c.Tasks, func(t Task) bool { return t.Name == name })
	if at < 0 {
		return Task{}, false
	}
	return c.Tasks[at], true
}

// Workload returns the manifest that has this name, if the cast has it.
func (c Cast) Workload(name string) (Workload, bool) {
	at := slices.IndexFunc(c.Workloads, func(w Workload) bool { return w.Name == name })
	if at < 0 {
		return Workload{}, false
	}
	return c.Workloads[at], true
}

// Outcome is how an attempt ends if nothing stops it.
type Outcome struct {
	Passes bool
	// Takes is beyond the task's timeout if it hangs.
	Takes time.Duration
}

// Outcome depends only on its arguments, so it stays the same when a story is cut down.
func (c Cast) Outcome(task string, tag int, attempt int32) Outcome {
	r := c.dice(fmt.Sprint(task, tag, attempt))
	takes := pick(r, 0, 0, 2*time.Second, 20*time.Second)
	switch n := r.IntN(20); {
	case tag == 1 || n < 14:
		return Outcome{Passes: true, Takes: takes}
	case n < 19:
		return Outcome{Takes: takes}
	}
	return Outcome{Takes: time.Hour}
}

// Startup returns how long a pod of this image takes to be ready, and whether it ever is.
func (c Cast) Startup(tag int) (takes time.Duration, comesUp bool) {
	r := c.dice(fmt.Sprint("startup", tag))
	return pick(r, 0, 0, time.Second, 18*time.Second), tag == 1 || r.IntN(7) > 0
}

// Drain returns how long a pod of this image takes to end.
func (c Cast) Drain(tag int) time.Duration {
	return pick(c.dice(fmt.Sprint("drain", tag)), 0, 0, time.Second, 12*time.Second)
}

func (c Cast) dice(about string) *rand.Rand {
	sum := sha256.Sum256([]byte(about))
	return Dice(c.Seed, binary.BigEndian.Uint64(sum[:]))
}

// Dice returns a generator that gives the same numbers for the same two seeds.
func Dice(seed, stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, stream)) //nolint:gosec // A story must replay.
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (c Cast) String() string {
	var lines []string
	for _, w := range c.Workloads {
		lines = append(lines,
			fmt.Sprintf("%s %s: %d replicas, strategy %q, %v %v",
				w.Kind, w.Name, w.Replicas, w.Strategy, w.Annotations, w.Chart))
	}
	for _, t := range c.Tasks {
		lines = append(lines, fmt.Sprintf("task %+v", t))
	}
	return strings.Join(lines, "\n")
}
