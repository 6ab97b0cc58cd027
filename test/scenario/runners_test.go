package scenario

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func startRunner(t *testing.T, flags ...string) *lab.Service {
	t.Helper()
	runner, err := world.StartRunner(t.Context(), world.NATS.NATS, append(world.RunnerFlags(), flags...)...)
	h.Check(t, err)
	t.Cleanup(runner.Kill)
	return runner
}

func consumerInfo(t *testing.T, pool string) *jetstream.ConsumerInfo {
	t.Helper()
	js, err := jetstream.New(world.Conn)
	h.Check(t, err)
	consumer, err := js.Consumer(t.Context(), subject.Stream, subject.RunnerConsumer("default", pool))
	h.Check(t, err)
	return consumer.CachedInfo()
}

func awaitIdle(t *testing.T, pool string) {
	t.Helper()
	h.Await(t, "the pool to be idle", func() error {
		info := consumerInfo(t, pool)
		return h.Differ("open requests", int(info.NumPending)+info.NumAckPending, 0) //nolint:gosec // It is small.
	})
}

func TestRunnersShareWorkAndHoardNone(t *testing.T) {
	s := parallel(t)
	startRunner(t, "--pools=shared", "--concurrency=2")
	var names []string
	for i := range 5 {
		names = append(names, fmt.Sprint("task", i))
		s.Task(names[i], "pool: shared")
	}
	web := h.Workload{Annotations: h.Pre(strings.Join(names, ","))}
	s.Deploy(web)
	s.AwaitEvents(web, 1, slices.Repeat([]subject.Type{subject.TaskRequested}, 5)...)
	expect := func(running int, left uint64) {
		s.Await("the tasks", func() error { return h.Differ("runs", s.Runs(""), running) })
		h.Equal(t, "requests that no runner has", consumerInfo(t, "shared").NumPending, left)
	}
	expect(2, 3)
	startRunner(t, "--pools=shared", "--concurrency=2")
	expect(4, 1)
	s.Call("").Exit(0)
	expect(5, 0)
}

func TestADrainingRunnerFinishesWhatItHasAndTakesNoMore(t *testing.T) {
	s := parallel(t)
	runner := startRunner(t, "--pools=draining")
	s.Task("migrate", "pool: draining")
	first, second := h.Workload{Name: "first", Annotations: h.Pre("migrate")}, h.Workload{
		Name: "second", Annotations: h.Pre("migrate"),
	}
	s.Deploy(first)
	call := s.Call("migrate")
	exited := runner.Signal(syscall.SIGTERM)
	s.AwaitOutput(runner.Process, "draining")
	s.Deploy(second)
	s.AwaitState(second, 1, "Held", "waiting for a runner")

	call.Exit(0)
	<-exited
	s.AwaitState(first, 1, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
	startRunner(t, "--pools=draining")
	s.Call("migrate").Exit(0)
	s.AwaitState(second, 1, "Succeeded")
}

func TestAnAttemptWhoseRunnerDiedEndsAsUnknown(t *testing.T) {
	s := parallel(t)
	doomed := startRunner(t, "--pools=mortal")
	s.Task("migrate", "pool: mortal", "retries: 1", "retryDelay: 0s")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	doomed.Kill()
	if runtime.GOOS == "linux" {
		s.AwaitGone(call)
	}

	startRunner(t, "--pools=mortal")
	again := s.Call("migrate")
	h.Equal(t, "attempt", again.Attempt, 2)
	h.Equal(t, "outcome", s.AwaitEvents(web, 1, subject.TaskFailed).Results()[0].Data.GetResult().GetOutcome(), "unknown")
	s.AwaitHeld(web, 1)
	again.Exit(0)
	s.AwaitState(web, 1, "Succeeded")
}

func TestASecondCopyOfARequestRunsNothing(t *testing.T) {
	s := parallel(t)
	startRunner(t, "--pools=copied")
	startRunner(t, "--pools=copied")
	s.Task("migrate", "pool: copied")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	request := s.AwaitEvents(web, 1, subject.TaskRequested).Typed(subject.TaskRequested)[0]
	body, err := request.Encode()
	h.Check(t, err)
	repeat := func() {
		for range 2 {
			_, err := s.Conn.Request(request.Subject.String(), body, lab.Patience)
			h.Check(t, err)
		}
	}
	repeat()
	call.Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	repeat()
	awaitIdle(t, "copied")
	h.Equal(t, "runs and results", []int{s.Runs("migrate"), len(s.Events().Results())}, []int{1, 1})
}
