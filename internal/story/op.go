package story

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Verb is a kind of operation.
type Verb string

// What people do to a workload.
const (
	// Apply applies the manifest with image N, and creates the workload if there is none. Text is its version.
	Apply Verb = "apply"
	// Deploy is one run of a tool. Its Parts are some applies and a Define.
	Deploy Verb = "deploy"
	// Define gives the Tasks of the chart the definitions of version N.
	Define Verb = "define the tasks as of"
	// Respell applies the same template with a quantity written another way.
	Respell Verb = "respell"
	Restart Verb = "restart"
	Undo    Verb = "undo"
	// Scale sets N replicas.
	Scale Verb = "scale"
	// Pause pauses a Deployment or a Rollout, or resumes it.
	Pause Verb = "pause or resume"
	// Delete has Text as its cascade.
	Delete Verb = "delete"
	// Annotate sets the annotation Key to Text, or removes it if Text is empty.
	Annotate Verb = "annotate"
	// Garble does the same while admission does not answer, so that Text may be invalid.
	Garble Verb = "annotate past admission"
	// Steer is Argo's own command. Text is promote, promote-full, abort or retry.
	Steer Verb = "kubectl argo rollouts"
)

// What people do with the bookend command.
const (
	// Act adds Action to the latest release of the target, which may be the app.
	Act Verb = "bookend"
	// ApproveAll answers every approval that waits.
	ApproveAll Verb = "approve all that waits"
	UnholdAll  Verb = "bookend unhold --all"
	Resume     Verb = "bookend resume"
)

// What happens by itself.
const (
	// Wait lets N seconds pass.
	Wait Verb = "wait"
	// CrashPod leaves the target's Nth pod unready for some seconds, and EvictPod deletes it.
	CrashPod Verb = "crash a pod of"
	EvictPod Verb = "evict a pod of"
	// CrashWatcher restarts the watcher right after its Nth write from now.
	CrashWatcher Verb = "crash the watcher"
	// StopWatcher and StopNATS last for N seconds.
	StopWatcher Verb = "stop the watcher"
	StopNATS    Verb = "stop NATS"
	CrashRunner Verb = "crash the runner"
	// LoseMessages loses the requests and results that have not been delivered, and the answer to the next publish.
	LoseMessages Verb = "lose messages"
	LoseStream   Verb = "lose the stream"
	// LagCache keeps the watcher's cache of the kind Text behind for the next N steps.
	LagCache Verb = "lag the cache of"
)

// Op is one operation. One that does not apply, as to a workload that is gone, does nothing.
type Op struct {
	Verb      Verb
	Target    string
	N         int
	Key, Text string
	Action    v1alpha1.Action
	// Next makes a skip one for the next release.
	Next bool
	// Ponders is the time between a person's look at a release and their action.
	Ponders time.Duration

	// Parts are those of a Deploy. Each has a Gap, which is the time that passes before it.
	Parts []Op
	Gap   time.Duration
	// Steps is how much the cluster may do before the next operation, which so comes in the middle of its work.
	Steps int
	// Seed orders those steps.
	Seed uint64
}

// UntilIdle as an operation's Steps lets the cluster do all that takes no time.
const UntilIdle = math.MaxInt

func (op Op) String() string {
	words := []string{string(op.Verb), string(op.Action.Type), op.Target, op.Key, op.Text, op.Action.Task, op.Action.Actor}
	if op.N != 0 || op.Verb == Scale {
		words = append(words, strconv.Itoa(op.N))
	}
	if op.Action.Enforced {
		words = append(words, "--enforced")
	}
	if op.Action.Policy {
		words = append(words, "--policy")
	}
	if op.Ponders > 0 {
		words = append(words, fmt.Sprintf("(%s after looking)", op.Ponders))
	}
	if op.Next {
		words = append(words, "--next")
	}
	for _, part := range op.Parts {
		words = append(words, fmt.Sprintf("[after %s, %s]", part.Gap, part))
	}
	if op.Steps != UntilIdle && op.Verb != Deploy {
		words = append(words, fmt.Sprintf("(then %d steps)", op.Steps))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// Story is a cast and what happens to it.
type Story struct {
	Cast
	Ops []Op
}

func (s Story) String() string {
	text := s.Cast.String()
	for i, op := range s.Ops {
		text += fmt.Sprintf("\n%2d. %s", i+1, op)
	}
	return text
}
