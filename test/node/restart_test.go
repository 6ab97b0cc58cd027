package node

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func midTask(t *testing.T) (*h.Space, h.Workload, *h.Call) {
	t.Helper()
	s := world.Space(t)
	s.JobTask("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	return s, web, s.Call("migrate")
}

func expectOneJobAndOneResult(s *h.Space, web h.Workload) {
	s.T.Helper()
	s.AwaitReady(web, 1, 1)
	events := s.AwaitEvents(web, 1, subject.TaskSucceeded, subject.ReleaseSucceeded)
	h.Equal(s.T, "runs, Jobs and results", []int{s.Runs("migrate"), jobs(s), len(events.Results())}, []int{1, 1, 1})
	h.Check(s.T, events.Gap())
}

func TestKillingEitherServiceInMidTaskGivesOneJobAndOneResult(t *testing.T) {
	for name, service := range map[string]*lab.Service{"watcher": world.Watcher, "runner": world.Runner} {
		t.Run(name, func(t *testing.T) {
			s, web, call := midTask(t)
			h.Kill(t, service)
			h.Up(t, service)
			call.Exit(0)
			expectOneJobAndOneResult(s, web)
		})
	}
}

func TestATaskThatSucceedsWhileEveryRunnerIsStopped(t *testing.T) {
	s, web, call := midTask(t)
	world.Runner.Stop()
	call.Exit(0)
	s.Kubectl("wait", "job", call.Run, "--for=condition=Complete", "--timeout=2m")
	s.AwaitHeld(web, 1)
	h.Up(t, world.Runner)
	expectOneJobAndOneResult(s, web)
}

func TestNATSRestartsDuringATaskFiveTimesAsLongAsTheAckWait(t *testing.T) {
	s, web, call := midTask(t)
	logged := len(world.Runner.Output()) + len(world.Watcher.Output())
	// The runner sends four heartbeats in each ack wait.
	awaitHeartbeats := func(count int) {
		beats, err := s.Conn.SubscribeSync("$JS.ACK.>")
		h.Check(t, err)
		for count > 0 {
			msg, err := beats.NextMsg(lab.Patience)
			h.Check(t, err)
			if string(msg.Data) == "+WPI" {
				count--
			}
		}
	}
	awaitHeartbeats(8)
	h.Kill(t, world.NATS)
	h.Up(t, world.NATS)
	awaitHeartbeats(12)
	call.Exit(0)
	expectOneJobAndOneResult(s, web)
	if logged = len(world.Runner.Output()) + len(world.Watcher.Output()) - logged; logged > 4<<10 {
		t.Fatalf("the services logged %d bytes", logged)
	}
}
