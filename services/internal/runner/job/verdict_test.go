package job

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// stateOf returns a Job whose pod has the containers setup, first and second, and this status.
func stateOf(job, status string) state {
	s := state{job: rt.YAML[batchv1.Job]("{metadata: {uid: job}, " + job + "}"), firstPod: "pod"}
	s.pods = []*corev1.Pod{rt.YAML[corev1.Pod](`{metadata: {uid: pod, ownerReferences: [{uid: job, controller: true}],
  annotations: {bookend.dev/container: first, bookend.dev/containers: "setup,first,second"}},
  spec: {containers: [{name: mesh}]}, status: {` + status + "}}")}
	return s
}

func judged(job, status string, change ...func(*state)) string {
	s := stateOf(job, status)
	for _, c := range change {
		c(&s)
	}
	result := s.verdict(&attempt.Attempt{})
	return strings.TrimSpace(result.GetReason() + " " + result.GetMessage())
}

func exited(name string, code int) string {
	return fmt.Sprintf("{name: %s, state: {terminated: {exitCode: %d}}}", name, code)
}

func runs(name string) string { return "{name: " + name + ", state: {running: {}}}" }

func after(setup string, others ...string) string {
	return "initContainerStatuses: [" + setup + "], containerStatuses: [" + strings.Join(others, ", ") + "]"
}

func TestEveryContainerOfTheDefinitionDecides(t *testing.T) {
	ready := exited("setup", 0)
	for status, want := range map[string]string{
		after(ready, exited("first", 0), runs("second")):                         "",
		after(ready, exited("first", 0), exited("second", 3)):                    "ExitCode container second: exit code 3",
		after(ready, runs("first"), exited("second", 3)):                         "ExitCode container second: exit code 3",
		after(ready, exited("first", 0), exited("second", 0), runs("mesh")):      "Completed",
		after(ready, exited("first", 0), exited("second", 0), exited("mesh", 1)): "Completed",

		after(exited("setup", 2)):                         "ExitCode init container setup: exit code 2",
		"phase: Failed, " + after(exited("mesh-init", 1)): "ExitCode init container mesh-init: exit code 1",
	} {
		rt.Equal(t, status, judged("", status), want)
	}
}

func TestAJobThatLostItsPodToASuspensionGetsNoOther(t *testing.T) {
	const suspended, resumed = "spec: {suspend: true}", "status: {conditions: [{type: Suspended, status: 'False'}]}"
	passed := after(exited("setup", 0), exited("first", 0), exited("second", 0))
	gone := func(s *state) { s.pods = nil }
	unseen := func(s *state) { s.firstPod = "" }
	recorded := func(s *state) {
		s.warnings = []*corev1.Event{{Reason: podDeleted, InvolvedObject: corev1.ObjectReference{UID: "job"}}}
	}
	for name, c := range map[string]struct{ got, want string }{
		"queued":                   {judged(suspended, "", gone, unseen), ""},
		"admitted":                 {judged(resumed, passed), "Completed"},
		"suspended":                {judged(suspended, "", gone), "JobSuspended"},
		"a second pod":             {judged(resumed, passed, func(s *state) { s.firstPod = "earlier" }), "JobSuspended"},
		"while no runner followed": {judged(resumed, passed, unseen, recorded), "JobSuspended"},
	} {
		rt.Contains(t, name, c.got, c.want)
	}
}

func TestOnlyAPodThatHasNotStartedMeetsTheLimitOnStarting(t *testing.T) {
	limited := &pb.Request{Timeout: durationpb.New(65 * time.Minute), StartTimeout: durationpb.New(5 * time.Minute)}
	for name, c := range map[string]struct {
		request *pb.Request
		age     time.Duration
		status  string
		want    bool
	}{
		"in time":        {limited, time.Minute, "", false},
		"late":           {limited, 6 * time.Minute, after(runs("mesh")), true},
		"it runs":        {limited, 6 * time.Minute, after(runs("setup")), false},
		"only a timeout": {&pb.Request{Timeout: limited.GetTimeout()}, 6 * time.Minute, "", false},
	} {
		a := &attempt.Attempt{Event: &pb.Event{Request: c.request}, Deadline: time.Now().Add(65*time.Minute - c.age)}
		rt.Equal(t, name, (&run{Attempt: a, state: stateOf("", c.status)}).startIsOverdue(), c.want)
	}
}
