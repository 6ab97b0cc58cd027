package node

import (
	"fmt"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

const (
	// taskPod selects the one task's pod in a space.
	taskPod = "--selector=" + v1alpha1.RunLabel
	// polite starts a script that exits with 0 when it is told to end.
	polite = "trap 'exit 0' TERM; "
)

// startPolite returns once the task runs and its Job has seen that.
func startPolite(s *h.Space) h.Workload {
	s.T.Helper()
	s.Apply(podTask(container("task", polite+"("+s.Script()+") & wait", "")))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.Kubectl("wait", "job", s.Call("migrate").Run, "--for=jsonpath={.status.ready}=1", "--timeout=2m")
	return web
}

func expectNoPass(s *h.Space, web h.Workload, why string) {
	s.T.Helper()
	s.AwaitState(web, 1, "Failed", why)
	s.AwaitHeld(web, 1)
	h.Equal(s.T, "Jobs", jobs(s), 1)
}

func awaitPhase(s *h.Space, phase corev1.PodPhase) {
	s.T.Helper()
	s.Kubectl("wait", "pod", taskPod, "--for=jsonpath={.status.phase}="+string(phase), "--timeout=2m")
}

func TestAnEvictedTaskThatExitsCleanlyIsNoPass(t *testing.T) {
	s := parallel(t)
	web := startPolite(s)
	s.Kubectl("delete", "pod", taskPod, "--wait=false")
	expectNoPass(s, web, "its pod was deleted")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}

// deleteUnseen keeps the Job controller from looking until the pod has ended. It then calls the Job complete.
func deleteUnseen(s *h.Space) {
	s.T.Helper()
	world.Controllers.Signal(syscall.SIGSTOP)
	defer world.Controllers.Signal(syscall.SIGCONT)
	s.Kubectl("delete", "pod", taskPod, "--wait=false")
	awaitPhase(s, corev1.PodSucceeded)
}

func TestAnEvictedTaskIsNoPassThoughItsJobIsComplete(t *testing.T) {
	s := world.Space(t)
	web := startPolite(s)
	deleteUnseen(s)
	expectNoPass(s, web, "its pod was deleted")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}

func TestATaskEvictedWhileEveryRunnerIsStoppedIsNoPass(t *testing.T) {
	s := world.Space(t)
	web := startPolite(s)
	world.Runner.Stop()
	deleteUnseen(s)
	s.Await("the pod to go", func() error { return h.Differ("pods", s.Kubectl("get", "pod", taskPod, "-o", "name"), "") })
	h.Up(t, world.Runner)
	expectNoPass(s, web, "its pod was deleted")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}

func TestATaskThatTheKubeletEndsIsNoPass(t *testing.T) {
	for _, c := range []struct{ name, spec, mounts, script, why string }{
		{name: "its pod's deadline", spec: "activeDeadlineSeconds: 15", why: "longer than the specified deadline"},
		{
			name: "a full volume", spec: "volumes: [{name: scratch, emptyDir: {sizeLimit: 1Mi}}]",
			mounts: "volumeMounts: [{name: scratch, mountPath: /scratch}]",
			script: "dd if=/dev/zero of=/scratch/full bs=1M count=2; ", why: "its pod was evicted: Usage of EmptyDir",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := parallel(t)
			s.Apply(h.TaskManifest("migrate", fmt.Sprintf("job: {template: {spec: {%s, containers: [%s]}}}",
				c.spec, container("task", polite+c.script+"sleep inf & wait", c.mounts))))
			web := h.Workload{Annotations: h.Pre("migrate")}
			s.Deploy(web)
			expectNoPass(s, web, c.why)
		})
	}
}

// A runner may die between ending a sidecar and publishing the result.
func TestATaskWhoseSidecarAnotherRunnerEndedPasses(t *testing.T) {
	s := world.Space(t)
	injectProxy(s, "sleep inf")
	s.Apply(podTask(container("task", s.Script(), "")))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	world.Runner.Stop()
	call.Exit(0)
	s.Kubectl("wait", "pod", taskPod,
		`--for=jsonpath={.status.containerStatuses[?(@.name=="task")].state.terminated.exitCode}=0`, "--timeout=2m")
	s.Kubectl("patch", "pod", s.Kubectl("get", "pod", taskPod, "-o", "jsonpath={.items[0].metadata.name}"), "--patch",
		`{"spec":{"activeDeadlineSeconds":1}}`)
	awaitPhase(s, corev1.PodFailed)
	h.Up(t, world.Runner)
	s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}
