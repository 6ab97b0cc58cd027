package node

import (
	"fmt"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestLogsAndWaitStreamAJobsOutput(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("migrate",
		fmt.Sprintf("job: {fromWorkload: {}, command: [sh, -c, %q]}", "echo starting $BOOKEND_ATTEMPT; "+s.Script())))
	s.App("pre: [migrate]")
	member := h.Members(1)[0]
	s.Deploy(member)
	call := s.Call("migrate")
	waiting := s.Background("bookend", "wait", member.Target(), "--logs", "-n", s.Name)
	following := s.Background("bookend", "logs", member.Target(), "--follow", "-n", s.Name)
	s.AwaitOutput(waiting, "migrate | starting 1")
	s.AwaitOutput(following, "migrate | starting 1")
	h.Contains(t, s.Bookend(0, "logs", member.Target()), "==> pre task migrate of app/shop #1", "\nstarting 1\n")

	call.Exit(3, "\x1b[31mcolumn exists\x1b[0m\n")
	h.Equal(t, "exit codes", []int{s.AwaitExit(waiting), s.AwaitExit(following)}, []int{2, 0})
	h.Contains(t, waiting.Output(), "migrate | column exists\n")
	h.Contains(t, following.Output(), "migrate | column exists\n", "is Failed")
	h.Contains(t, s.Bookend(0, "logs", member.Target()), "Failed: exit code 3\nstarting 1\ncolumn exists\n")
}

func TestATaskThatTimedOutKeepsItsLog(t *testing.T) {
	s := parallel(t)
	const script = "trap 'exit 0' TERM; echo waiting for a lock; sleep inf & wait"
	s.Apply(podTask(container("task", script, ""), "timeout: 30s"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	job := h.TaskOf(s.AwaitState(web, 1, "Failed", "timed out after 30s"), "migrate").RunID
	s.Await("the Job to end", func() error {
		return h.Lacks(s.Kubectl("get", "job", job, "-o", "jsonpath={.status.conditions[*].status}"), "True True")
	})
	h.Contains(t, s.Bookend(0, "logs", web.Target()), "waiting for a lock\n")
}

func TestLogsFollowATaskThatALaterReleaseWaitsFor(t *testing.T) {
	s := parallel(t)
	s.JobTask("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	s.AwaitState(web, 1, "Held", "waiting for pre task migrate")
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Held", "task migrate of release #1")
	following := s.Background("bookend", "logs", web.Target(), "--release=1", "--follow", "-n", s.Name)
	s.Let("2s")
	call.Exit(0, "done\n")
	h.Equal(t, "exit code", s.AwaitExit(following), 0)
	h.Contains(t, following.Output(), "migrate | done\n")
}
