package doctor

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestOnlyAPodThatCannotStartIsNamed(t *testing.T) {
	waiting := func(reason, message string) corev1.ContainerStatus {
		return corev1.ContainerStatus{
			State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}},
		}
	}
	for name, c := range map[string]struct {
		status corev1.ContainerStatus
		want   string
	}{
		"ready after a restart": {corev1.ContainerStatus{Ready: true, RestartCount: 1}, ""},
		"starting":              {waiting("ContainerCreating", ""), ""},
		"crashing":              {corev1.ContainerStatus{Name: "watcher", RestartCount: 2}, "-c watcher --previous"},
		"with no image":         {waiting("ErrImagePull", "not found"), "it cannot start: not found"},
	} {
		pod := &corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{c.status}}}
		rt.Contains(t, name, cannotStart(pod), c.want)
	}
}
