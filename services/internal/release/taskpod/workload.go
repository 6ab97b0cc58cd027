package taskpod

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// fromWorkload keeps what the chosen container needs to run, and drops what only a serving pod needs.
func fromWorkload(job *v1alpha1.JobTask, from *corev1.PodTemplateSpec, podHash string) (*Pod, error) {
	if from == nil {
		return nil, errors.New("job.fromWorkload: the workload is gone")
	}
	pod := &Pod{PodTemplateSpec: from.DeepCopy(), Inheritable: labels.Merge(nil, from.Labels)}
	spec := &pod.Spec
	if err := cmp.Or(keepContainers(spec, job), keepInitContainers(spec, job.FromWorkload.InitContainers)); err != nil {
		return nil, err
	}
	// What is left are a StatefulSet's volumeClaimTemplates, which belong to its own pods.
	dropMounts(spec, func(name string) bool {
		return !slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == name })
	})
	spec.ReadinessGates, spec.TopologySpreadConstraints, spec.Hostname, spec.Subdomain = nil, nil, "", ""
	if spec.Affinity != nil {
		for _, term := range ptr.Deref(spec.Affinity.PodAntiAffinity, corev1.PodAntiAffinity{}).
			RequiredDuringSchedulingIgnoredDuringExecution {
			pod.repels = append(pod.repels, term.LabelSelector)
		}
		spec.Affinity.PodAffinity, spec.Affinity.PodAntiAffinity = nil, nil
	}
	// The app may allow its own pods to be evicted.
	pod.Annotations = labels.Merge(pod.Annotations, undisturbed)
	pod.pinLabelReferences(podHash)
	return pod, nil
}

// Image returns that of the container which a task copies from a template, or nothing if it has no such container.
func Image(from *v1alpha1.FromWorkload, images []v1alpha1.Image) string {
	for _, i := range images {
		if from.Container == "" || i.Container == from.Container {
			return i.Image
		}
	}
	return ""
}

// keepContainers keeps the chosen container, first, and the sidecars.
func keepContainers(spec *corev1.PodSpec, job *v1alpha1.JobTask) error {
	own, err := firstContainer(job, spec)
	if name := job.FromWorkload.Container; name != "" {
		own = named(spec.Containers, name)
		err = nil
		if own == nil {
			err = fmt.Errorf("job.fromWorkload.container: the workload has no container named %s", name)
		}
	}
	if err != nil {
		return err
	}
	own.Ports, own.LivenessProbe, own.ReadinessProbe, own.StartupProbe, own.Lifecycle = nil, nil, nil, nil, nil
	// A policy other than the default would put the container's log into the result.
	own.TerminationMessagePolicy = ""
	kept := []corev1.Container{*own}
	for _, c := range spec.Containers {
		if c.Name != own.Name && slices.Contains(job.Sidecars, c.Name) {
			kept = append(kept, c)
		}
	}
	spec.Containers = kept
	for c := range containers(spec) {
		for i := range c.Ports {
			// The workload's own pods have these ports of their nodes.
			c.Ports[i].HostPort = 0
		}
	}
	return nil
}

// keepInitContainers keeps those that are named, and native sidecars such as a database proxy.
// Other init containers often wait for the very migration.
func keepInitContainers(spec *corev1.PodSpec, names []string) error {
	for _, name := range names {
		c := named(spec.InitContainers, name)
		if c == nil {
			return fmt.Errorf("job.fromWorkload.initContainers: the workload has no init container named %s", name)
		}
		c.TerminationMessagePolicy = ""
	}
	spec.InitContainers = slices.DeleteFunc(spec.InitContainers, func(c corev1.Container) bool {
		return !isSidecar(&c) && !slices.Contains(names, c.Name)
	})
	return nil
}
