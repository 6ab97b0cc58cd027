// Package taskpod makes the pod of a `job` task, from the task's definition and the workload's template.
package taskpod

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Pod is a task's pod.
type Pod struct {
	*corev1.PodTemplateSpec
	// Inheritable are the workload's labels. The pod has none of them until it is given its Inheritance.
	Inheritable labels.Set
	// repels are the selectors of the pods that the workload's own may not share a node or a zone with.
	repels []*metav1.LabelSelector
}

// undisturbed asks node autoscalers not to evict the pod, which would leave a migration half done.
var undisturbed = map[string]string{
	"karpenter.sh/do-not-disrupt": "true", "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
}

// Make returns the task's pod. from is the workload's new template, and podHash is its controller's hash of that.
// An error starts with the path of the field that is wrong.
func Make(job *v1alpha1.JobTask, from *corev1.PodTemplateSpec, podHash string) (*Pod, error) {
	pod := &Pod{PodTemplateSpec: job.Template.DeepCopy()}
	whole := job.Template
	if job.FromWorkload != nil {
		var err error
		if pod, err = fromWorkload(job, from, podHash); err != nil {
			return nil, err
		}
		whole = from
	}
	first, err := firstContainer(job, &pod.Spec)
	if err != nil {
		return nil, err
	}
	if len(job.Command) > 0 {
		first.Command, first.Args = job.Command, nil
	}
	if len(job.Args) > 0 {
		first.Args = job.Args
	}
	first.Env = override(first.Env, job.Env)
	pod.Labels, pod.Annotations = labels.Merge(pod.Labels, job.Labels), labels.Merge(undisturbed, pod.Annotations)
	name := first.Name
	if err := pod.patch(job, whole); err != nil {
		return nil, fmt.Errorf("job.patch: %w", err)
	}
	maps.DeleteFunc(pod.Inheritable, func(key, _ string) bool { return labels.Set(job.Labels).Has(key) })
	maps.DeleteFunc(pod.Labels, func(key, _ string) bool { return pod.Inheritable.Has(key) })
	if err := orderEnv(&pod.Spec, whole); err != nil {
		return nil, err
	}
	if err := makeSidecars(&pod.Spec, job.Sidecars); err != nil {
		return nil, err
	}
	if named(pod.Spec.Containers, name) == nil {
		return nil, fmt.Errorf("job.patch: it deletes %s, which is the task's first container", name)
	}
	runOnce(&pod.Spec)
	dropUnmountedClaims(&pod.Spec)
	markContainers(pod.PodTemplateSpec, name)
	return pod, nil
}

// firstContainer returns the first that is no sidecar.
func firstContainer(job *v1alpha1.JobTask, spec *corev1.PodSpec) (*corev1.Container, error) {
	for i := range spec.Containers {
		if !slices.Contains(job.Sidecars, spec.Containers[i].Name) {
			return &spec.Containers[i], nil
		}
	}
	if len(spec.Containers) > 0 {
		return nil, errors.New("job.sidecars: it names every container, so none is left to do the task")
	}
	return nil, errors.New("job.template has no container")
}

// makeSidecars turns containers into Kubernetes' own sidecars. The kubelet then starts them before the task's
// containers, and stops them when those have ended.
func makeSidecars(spec *corev1.PodSpec, names []string) error {
	for _, name := range names {
		if c := named(spec.InitContainers, name); c != nil && isSidecar(c) {
			continue
		}
		c := named(spec.Containers, name)
		if c == nil {
			return fmt.Errorf("job.sidecars: there is no container named %s", name)
		}
		c.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		spec.InitContainers = append(spec.InitContainers, *c)
		spec.Containers = slices.DeleteFunc(spec.Containers, func(c corev1.Container) bool { return c.Name == name })
	}
	return nil
}

// runOnce takes out every way in which the kubelet would restart the task, which would be a second run of the attempt.
func runOnce(spec *corev1.PodSpec) {
	spec.RestartPolicy = corev1.RestartPolicyNever
	for i := range spec.Containers {
		spec.Containers[i].RestartPolicy = nil
	}
	for c := range containers(spec) {
		c.RestartPolicyRules, c.ResizePolicy = nil, nil
		if !isSidecar(c) {
			c.RestartPolicy = nil
		}
	}
}

// dropUnmountedClaims spares the pod the wait for a volume that none of its containers uses.
func dropUnmountedClaims(spec *corev1.PodSpec) {
	used := usedVolumes(spec)
	spec.Volumes = slices.DeleteFunc(spec.Volumes, func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim != nil && !used.Has(v.Name)
	})
}
