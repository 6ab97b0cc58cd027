package node

import (
	"fmt"
	"syscall"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

// politeTask starts a task that exits with 0 when it is told to end. It returns the selector of the task's pod.
func politeTask(s *h.Space, more string) (h.Workload, string) {
	s.T.Helper()
	s.Apply(podTask(container("task", "trap 'exit 0' TERM; ("+s.Script()+") & wait", more)))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	run := s.Call("migrate").Run
	s.Kubectl("wait", "job", run, "--for=jsonpath={.status.ready}=1", "--timeout=2m")
	return web, fmt.Sprintf("--selector=%s=%s", v1alpha1.RunLabel, run)
}

func expectNoPass(s *h.Space, web h.Workload, why string) {
	s.T.Helper()
	s.AwaitState(web, 1, "Failed", why)
	s.AwaitHeld(web, 1)
	h.Equal(s.T, "runs", s.Runs("migrate"), 1)
}

func TestAnEvictedTaskThatExitsCleanlyIsNoPass(t *testing.T) {
	s := parallel(t)
	web, pod := politeTask(s, "")
	s.Kubectl("delete", "pod", pod, "--wait=false")
	expectNoPass(s, web, "its pod was deleted")
}

// deleteUnseen keeps the Job controller from looking until the pod has ended. It then calls the Job complete.
func deleteUnseen(s *h.Space, pod string) {
	s.T.Helper()
	world.Controllers.Signal(syscall.SIGSTOP)
	defer world.Controllers.Signal(syscall.SIGCONT)
	s.Kubectl("delete", "pod", pod, "--wait=false")
	s.Kubectl("wait", "pod", pod, "--for=jsonpath={.status.phase}=Succeeded", "--timeout=2m")
}

func TestAnEvictedTaskIsNoPassThoughItsJobIsComplete(t *testing.T) {
	s := world.Space(t)
	web, pod := politeTask(s, "")
	deleteUnseen(s, pod)
	expectNoPass(s, web, "its pod was deleted")
}

func TestATaskEvictedWhileEveryRunnerIsStoppedIsNoPass(t *testing.T) {
	s := world.Space(t)
	web, pod := politeTask(s, "")
	world.Runner.Stop()
	deleteUnseen(s, pod)
	s.Await("the pod to go", func() error { return h.Differ("pods", s.Kubectl("get", "pod", pod, "-o", "name"), "") })
	h.Up(t, world.Runner)
	expectNoPass(s, web, "its pod was deleted")
}
