package job

import (
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// awaitRest keeps back the result of a Job that was stopped, because the result frees the attempt's lock.
func (r *run) awaitRest(ctx context.Context, changed <-chan struct{}) {
	for late := time.After(max(0, time.Until(r.Deadline)) + exitTimeout); ; {
		// The watch also has the pods of a Job that is gone, and the API server those that the watch has yet to show.
		r.state = r.watch.state(r.namespace + "/" + r.name)
		if !r.state.mayRun() && r.readLive(ctx) == nil && !r.state.mayRun() {
			return
		}
		select {
		case <-changed:
		case <-time.After(apiRetry):
		case <-late:
			return
		}
	}
}

// mayRun reports whether a pod of the Job runs, or could still start.
// A controller that was away makes a pod even for a Job whose deadline is a second, since that counts from its start.
func (s state) mayRun() bool {
	isOver := func(c batchv1.JobCondition) bool {
		return c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobFailed || c.Type == batchv1.JobComplete)
	}
	if s.job != nil && s.job.DeletionTimestamp == nil && !slices.ContainsFunc(s.job.Status.Conditions, isOver) {
		return true
	}
	return slices.ContainsFunc(s.pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
	})
}
