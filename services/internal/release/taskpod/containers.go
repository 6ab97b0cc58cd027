package taskpod

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// containers goes over the init containers, and then the others.
func containers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// named returns nil if no container has the name.
func named(list []corev1.Container, name string) *corev1.Container {
	if at := slices.IndexFunc(list, func(c corev1.Container) bool { return c.Name == name }); at >= 0 {
		return &list[at]
	}
	return nil
}

// isSidecar takes an init container.
func isSidecar(c *corev1.Container) bool {
	return ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
}

func usedVolumes(spec *corev1.PodSpec) sets.Set[string] {
	used := sets.New[string]()
	for c := range containers(spec) {
		for _, mount := range c.VolumeMounts {
			used.Insert(mount.Name)
		}
		for _, device := range c.VolumeDevices {
			used.Insert(device.Name)
		}
	}
	return used
}

// dropMounts removes each use of the volumes that are picked.
func dropMounts(spec *corev1.PodSpec, picks func(volume string) bool) {
	for c := range containers(spec) {
		c.VolumeMounts = slices.DeleteFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return picks(m.Name) })
		c.VolumeDevices = slices.DeleteFunc(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return picks(d.Name) })
	}
}

// markContainers records which containers are the task's own, because a webhook may add others.
func markContainers(pod *corev1.PodTemplateSpec, first string) {
	var all, deciding []string
	for c := range containers(&pod.Spec) {
		all = append(all, c.Name)
		if !isSidecar(c) {
			deciding = append(deciding, c.Name)
		}
	}
	// The API server refuses a profile for a container that is gone.
	maps.DeleteFunc(pod.Annotations, func(key, _ string) bool {
		name, isProfile := strings.CutPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix)
		return isProfile && !slices.Contains(all, name)
	})
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, v1alpha1.ContainerAnnotation, first)
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, v1alpha1.ContainersAnnotation, strings.Join(deciding, ","))
}

// First returns the name of the container that has the task's command.
func First(pod *corev1.Pod) string {
	return cmp.Or(pod.Annotations[v1alpha1.ContainerAnnotation], pod.Spec.Containers[0].Name)
}

// Deciding returns the names of the containers that must all exit with 0, in the order in which they start.
func Deciding(pod *corev1.Pod) []string {
	return strings.Split(cmp.Or(pod.Annotations[v1alpha1.ContainersAnnotation], First(pod)), ",")
}

// StateOf returns that of one of the pod's containers or init containers. It is empty until the kubelet has the pod.
func StateOf(pod *corev1.Pod, container string) corev1.ContainerState {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if status.Name == container {
			return status.State
		}
	}
	return corev1.ContainerState{}
}

// Started reports whether the container runs or has run.
func Started(pod *corev1.Pod, container string) bool {
	state := StateOf(pod, container)
	// The kubelet also calls a container terminated that it never started, if the pod has ended.
	return state.Running != nil || state.Terminated != nil && state.Terminated.Reason != "ContainerStatusUnknown"
}
