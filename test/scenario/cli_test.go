package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// background runs the CLI while the test goes on.
func background(s *h.Space, args ...string) *lab.Process {
	s.T.Helper()
	return s.Background(slices.Concat([]string{"bookend"}, args, []string{"-n", s.Name})...)
}

func TestWaitHasAnExitCodeForEachOutcome(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "onSuperseded: cancel")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Bookend(0, "wait", web.Target())

	s.Deploy(web.WithTag(2))
	superseded := background(s, "wait", web.Target())
	s.Call("migrate")
	s.AwaitOutput(superseded, "#2 Held: waiting for pre task migrate")
	h.Contains(t, s.Bookend(3, "wait", web.Target(), "--timeout=1s"), "timed out after 1s")
	s.Deploy(web.WithTag(3))
	h.Equal(t, "exit code", s.AwaitExit(superseded), 4)

	s.Call("migrate").Exit(9)
	h.Contains(t, s.Bookend(2, "wait", web.Target()), "pre task migrate failed: exit code 9",
		"bookend logs deployment/web -n "+s.Name+" --release 3 --task migrate")
}

func TestWaitGivesTheTimeAtWhichAReleaseFinished(t *testing.T) {
	s, web := parallel(t), h.Workload{}
	s.Install(web)
	s.Let("1s")
	finished := s.Releases(web)[0].Status.FinishedAt.Local().Format(time.TimeOnly)
	h.Contains(t, s.Bookend(0, "wait", web.Target()), finished+" #1 Succeeded")
}

func TestWaitDoesNotTakeAnEarlierSuccessOfTheImageOrVersion(t *testing.T) {
	s := parallel(t)
	version := func(tag int) h.Workload {
		return h.Workload{Tag: tag, Annotations: map[string]string{"version": fmt.Sprint("v", tag)}}
	}
	s.Install(version(1))
	s.Deploy(version(2))
	s.AwaitState(version(2), 2, "Succeeded")

	waits := []*lab.Process{
		background(s, "wait", "deploy/web", "--image", lab.Busybox(1)), background(s, "wait", "deploy/web", "--version=v1"),
	}
	for _, p := range waits {
		s.AwaitOutput(p, "to appear")
	}
	s.Deploy(version(1))
	for _, p := range waits {
		h.Equal(t, "exit code", s.AwaitExit(p), 0)
		h.Contains(t, p.Output(), "#3 Succeeded")
	}
}

func TestStatusAndEventsAreForPeopleAndPrograms(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "logTail: 2")
	web := h.Workload{Annotations: h.Pre("migrate")}
	follow := background(s, append([]string{"events", "--follow"}, s.NATSFlags...)...)
	s.Deploy(web)
	s.Call("migrate").Exit(3, "dropped\n\x1b[31mred\x1b[0m\nlast line\n")
	s.AwaitOutput(follow, "release.started", "task.failed", "| red", "| last line", "release.failed")
	h.Equal(t, "an escape code or a third line is shown",
		strings.Contains(follow.Output(), "\x1b") || strings.Contains(follow.Output(), "dropped"), false)

	h.Equal(t, "a minor event is shown", strings.Contains(follow.Output(), "release.identified"), false)
	h.Contains(t, s.Bookend(0, append([]string{"events", "--all"}, s.NATSFlags...)...), "release.identified")

	h.Contains(t, s.Bookend(0, "status"), "deployment/web", "#1", "Failed", "install", "exit code 3")
	h.Contains(t, s.Bookend(0, "status", web.Target()), lab.Busybox(1), "pre", "migrate", "blocking")
	var releases []v1alpha1.Release
	h.Check(t, json.Unmarshal([]byte(s.Bookend(0, "status", "-o", "JSON")), &releases))
	h.Equal(t, "exit code", h.TaskOf(&releases[0], "migrate").ExitCode, new(int32(3)))

	failed, err := event.Decode([]byte(s.Bookend(0, append([]string{
		"events", web.Target(), "-o", "json", "--type=Release.Failed,", "--since=1h",
	}, s.NATSFlags...)...)))
	h.Check(t, err)
	h.Equal(t, "reason", failed.Data.GetReason(), "TaskFailed")
	h.Contains(t, s.Bookend(0, append([]string{"events", "--until=1h"}, s.NATSFlags...)...), "No events match")
}

func TestDoctorFindsWhatKeepsTasksFromRunning(t *testing.T) {
	s := parallel(t)
	doctor := append([]string{"doctor"}, s.NATSFlags...)
	s.Task("migrate")
	s.Install(h.Workload{Annotations: h.Pre("migrate")}, "migrate")
	h.Equal(t, "output", s.Bookend(0, doctor...), "No problems found.\n")

	s.Task("lonely", "pool: unserved")
	s.Deploy(h.Workload{Name: "sick", Annotations: map[string]string{"pre": "lonely, absent", "pots": "smoke"}})
	h.Contains(t, s.Bookend(2, doctor...), "pre task absent is unknown", "bookend.dev/pots means nothing",
		"pool/unserved", "problems found: 3")

	off := world.SpaceWith(t, nil)
	off.Deploy(h.Workload{Annotations: h.Pre("migrate")})
	h.Contains(t, off.Bookend(2, doctor...), "its namespace is not enabled")
}
