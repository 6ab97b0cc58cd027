package node

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// injectProxy has a webhook put a container with this command first in each task's pod, as a mesh does.
func injectProxy(s *h.Space, command string) {
	s.T.Helper()
	h.Webhook(s, h.AfterBookend, "pods", func(pod *corev1.Pod) error {
		if pod.Labels[v1alpha1.RunLabel] != "" && pod.Spec.Containers[0].Name != "proxy" {
			proxy := corev1.Container{Name: "proxy", Image: lab.Busybox(1), Command: strings.Fields(command)}
			pod.Spec.Containers = slices.Insert(pod.Spec.Containers, 0, proxy)
		}
		return nil
	})
}

func TestATasksOwnContainerDecidesBesideAnInjectedProxy(t *testing.T) {
	for name, c := range map[string]struct {
		proxy string
		code  int
		want  v1alpha1.State
	}{
		"a proxy that exits at once": {"true", 3, "Failed"},
		"a proxy that never exits":   {"sleep inf", 0, "Succeeded"},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			injectProxy(s, c.proxy)
			s.JobTask("migrate", "logTail: 1")
			web := h.Workload{Annotations: h.Pre("migrate")}
			s.Deploy(web)
			s.Call("migrate").Exit(c.code, "its own words")
			h.Equal(t, "exit code", int(*h.TaskOf(s.AwaitState(web, 1, c.want), "migrate").ExitCode), c.code)
			result := s.AwaitEvents(web, 1, subject.TaskStarted, subject.ReleasePhaseFinished).Results()[0]
			h.Contains(t, result.Data.GetResult().GetLogTail(), "its own words")
		})
	}
}

func TestATaskKeepsTheInitContainersThatItNames(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("migrate", "job: {fromWorkload: {initContainers: [fetch]}, command: [cat, /shared/key]}"))
	const mount = "volumeMounts: [{name: shared, mountPath: /shared}]"
	web := h.Workload{Annotations: h.Pre("migrate"), Container: mount, Pod: fmt.Sprintf(
		"volumes: [{name: shared}], initContainers: [{name: fetch, image: %q, command: [touch, /shared/key], %s}]",
		lab.Busybox(1), mount)}
	s.Deploy(web)
	h.Equal(t, "the task", h.TaskOf(s.AwaitState(web, 1, "Succeeded"), "migrate").State, v1alpha1.TaskSucceeded)
}
