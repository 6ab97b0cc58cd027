package taskpod

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Check returns what is wrong with a job, as far as that can be known without a workload.
func Check(job *v1alpha1.JobTask) error {
	if job.Template != nil {
		_, err := Make(job, nil, "")
		return err
	}
	if name := ptr.Deref(job.FromWorkload, v1alpha1.FromWorkload{}).Container; slices.Contains(job.Sidecars, name) {
		return fmt.Errorf("job.sidecars: %s is the task's own container", name)
	}
	if job.Patch == nil {
		return nil
	}
	// Merging into a pod that has the items which the patch names tries each of its fields and directives.
	var giveFallback corev1.PodTemplateSpec
	o, _ := outline(job.Patch)
	for _, item := range o.Spec.Containers {
		giveFallback.Spec.Containers = append(giveFallback.Spec.Containers, corev1.Container{Name: item.Name})
	}
	for _, item := range o.Spec.InitContainers {
		giveFallback.Spec.InitContainers = append(giveFallback.Spec.InitContainers, corev1.Container{Name: item.Name})
	}
	for _, item := range o.Spec.Volumes {
		giveFallback.Spec.Volumes = append(giveFallback.Spec.Volumes, corev1.Volume{Name: item.Name})
	}
	if _, err := merge(&giveFallback, job.Patch); err != nil {
		return fmt.Errorf("job.patch: %w", err)
	}
	return nil
}

// Warnings returns what is probably a mistake in a job that can run.
func Warnings(job *v1alpha1.JobTask) []string {
	if job.Template == nil || len(job.Template.Spec.Containers) < 2 || job.Sidecars != nil {
		return nil
	}
	return []string{"job.template has several containers, and the task passes only when each has exited with 0; " +
		"list any that never ends in job.sidecars"}
}

// Claims returns the volumes that the pod mounts from PersistentVolumeClaims.
func (p *Pod) Claims() []corev1.Volume {
	return slices.DeleteFunc(slices.Clone(p.Spec.Volumes), func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim == nil
	})
}

// Exclusive reports whether a claim cannot be mounted on a second node.
func Exclusive(claim *corev1.PersistentVolumeClaim) bool {
	modes := claim.Spec.AccessModes
	return len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany) && !slices.Contains(modes, corev1.ReadOnlyMany)
}
