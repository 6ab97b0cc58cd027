package tasklog

import (
	"context"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
)

// copyJobs gives the output of the Jobs that a `wait` has found: of each container in each Job's latest pod.
func (r Reader) copyJobs(ctx context.Context, namespace string, jobs []v1alpha1.AwaitedJob, out Output) error {
	for _, job := range jobs {
		pods, err := r.Pods.Pods(namespace).List(ctx,
			metav1.ListOptions{LabelSelector: batchv1.ControllerUidLabel + "=" + string(job.UID)})
		if err != nil {
			return err
		}
		if len(pods.Items) == 0 {
			out.Note("job/" + job.Name + " has no pod, or has one no longer.")
			continue
		}
		pod := slices.MaxFunc(pods.Items, func(a, b corev1.Pod) int {
			return a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
		})
		for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			if !taskpod.Started(&pod, c.Name) && !hasRestarted(&pod, c.Name) {
				continue
			}
			out.Note("job/" + job.Name + ", container " + c.Name + ":")
			if err := r.copyLog(ctx, &pod, corev1.PodLogOptions{Container: c.Name}, out.Line); err != nil {
				return err
			}
		}
	}
	return nil
}

// hasRestarted is for a Job with the restartPolicy OnFailure, whose container mostly waits for its next try.
func hasRestarted(pod *corev1.Pod, container string) bool {
	return slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses),
		func(s corev1.ContainerStatus) bool {
			return s.Name == container && s.LastTerminationState.Terminated != nil
		})
}
