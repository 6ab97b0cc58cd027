package scenario

import (
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestDeletingAWorkloadCancelsItsTasksOnceNoSuccessorHasCome(t *testing.T) {
	s := parallel(t)
	s.Task("soak", "timeout: 2h")
	web := h.Workload{Annotations: h.Pre("soak")}
	s.Deploy(web)
	endless := s.Call("soak")
	s.Kubectl("delete", web.Target())
	s.AwaitGone(endless)
	s.Await("its Release to go", func() error { return h.Differ("Releases", len(s.Releases(web)), 0) })
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestDeletingANamespaceCancelsItsTasks(t *testing.T) {
	s := parallel(t)
	s.Task("soak", "timeout: 2h")
	s.Deploy(h.Workload{Annotations: h.Pre("soak")})
	endless := s.Call("soak")
	s.Kubectl("delete", "namespace", s.Name, "--timeout=2m")
	s.AwaitGone(endless)
}

func TestANamespaceGoesWhileNATSIsAwayAndItsEventsFollow(t *testing.T) {
	s := world.Space(t)
	s.Task("soak", "timeout: 2h")
	web := h.Workload{Annotations: h.Pre("soak")}
	s.Deploy(web)
	endless := s.Call("soak")
	parked := func() string { return s.Kubectl("get", "releases.bookend.dev", "-n", "bookend") }

	h.Kill(t, world.NATS)
	s.Kubectl("delete", "namespace", s.Name, "--timeout=2m")
	h.Contains(t, parked(), "its namespace "+s.Name+" was deleted")

	h.Up(t, world.NATS)
	s.AwaitEvents(web, 1, subject.WorkloadDeleted, subject.TaskCancelled)
	s.AwaitGone(endless)
	h.Check(t, s.Events().Gap())
	s.Await("the parked Release to go", func() error {
		return h.Differ("it is there", strings.Contains(parked(), "web"), false)
	})
}
