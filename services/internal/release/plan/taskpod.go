package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// TaskPod returns the task's pod, whose first container decides the result. from is the workload's new template.
func TaskPod(job *v1alpha1.JobTask, from *corev1.PodTemplateSpec) (*corev1.PodTemplateSpec, error) {
	pod := job.Template.DeepCopy()
	if job.FromWorkload != nil {
		var err error
		if pod, err = fromWorkload(from.DeepCopy(), job.FromWorkload); err != nil {
			return nil, err
		}
	}
	if len(pod.Spec.Containers) == 0 {
		return nil, errors.New("job.template has no container")
	}
	c := &pod.Spec.Containers[0]
	// A webhook may put another container first.
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, v1alpha1.ContainerAnnotation, c.Name)
	if len(job.Command) > 0 {
		c.Command, c.Args = job.Command, nil
	}
	if len(job.Args) > 0 {
		c.Args = job.Args
	}
	c.Env = append(c.Env, job.Env...)
	if pod.Labels == nil {
		pod.Labels = map[string]string{}
	}
	maps.Copy(pod.Labels, job.Labels)
	// A restart would be a second run of the attempt.
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	return pod, nil
}

// fromWorkload keeps what the container needs to run, and drops what would make the pod one of the workload's:
// with its labels it would get a Service's traffic and count in its disruption budget.
func fromWorkload(t *corev1.PodTemplateSpec, pick *v1alpha1.FromWorkload) (*corev1.PodTemplateSpec, error) {
	if t == nil {
		return nil, errors.New("fromWorkload: the workload is gone")
	}
	spec, container := &t.Spec, pick.Container
	i := slices.IndexFunc(spec.Containers, func(c corev1.Container) bool { return container == "" || c.Name == container })
	if i < 0 {
		return nil, fmt.Errorf("fromWorkload.container: the workload has no container named %s", container)
	}
	c := spec.Containers[i]
	c.Ports, c.LivenessProbe, c.ReadinessProbe, c.StartupProbe, c.Lifecycle = nil, nil, nil, nil, nil
	c.RestartPolicy, c.RestartPolicyRules = nil, nil
	// A policy other than the default would put the container's log into the result.
	c.TerminationMessagePolicy = ""
	spec.Containers = []corev1.Container{c}
	if err := keepInitContainers(spec, ptr.Deref(pick.InitContainers, nil)); err != nil {
		return nil, err
	}
	dropContainerSettings(t)
	dropClaimMounts(spec)

	spec.ReadinessGates, spec.TopologySpreadConstraints, spec.Hostname, spec.Subdomain = nil, nil, "", ""
	if spec.Affinity != nil {
		spec.Affinity.PodAffinity, spec.Affinity.PodAntiAffinity = nil, nil
	}
	t.Labels = nil
	return t, nil
}

// keepInitContainers keeps those that are named, and native sidecars such as a database proxy.
// Other init containers often wait for the very migration.
func keepInitContainers(spec *corev1.PodSpec, names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(spec.InitContainers, func(c corev1.Container) bool { return c.Name == name }) {
			return fmt.Errorf("fromWorkload.initContainers: the workload has no init container named %s", name)
		}
	}
	spec.InitContainers = slices.DeleteFunc(spec.InitContainers, func(c corev1.Container) bool {
		return c.RestartPolicy == nil && !slices.Contains(names, c.Name)
	})
	return nil
}

// dropContainerSettings removes what the API server would refuse in the task's pod: a profile for a container that is
// gone, and a restart on resizing.
func dropContainerSettings(t *corev1.PodTemplateSpec) {
	var kept []string
	for _, containers := range [][]corev1.Container{t.Spec.Containers, t.Spec.InitContainers} {
		for i := range containers {
			kept, containers[i].ResizePolicy = append(kept, containers[i].Name), nil
		}
	}
	maps.DeleteFunc(t.Annotations, func(key, _ string) bool {
		name, isProfile := strings.CutPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix)
		return isProfile && !slices.Contains(kept, name)
	})
}

// dropClaimMounts removes mounts of a StatefulSet's volumeClaimTemplates, which belong to its own pods.
func dropClaimMounts(spec *corev1.PodSpec) {
	unknown := func(name string) bool {
		return !slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == name })
	}
	for _, containers := range [][]corev1.Container{spec.Containers, spec.InitContainers} {
		for i := range containers {
			c := &containers[i]
			c.VolumeMounts = slices.DeleteFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return unknown(m.Name) })
			c.VolumeDevices = slices.DeleteFunc(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return unknown(d.Name) })
		}
	}
}
