package job

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

const (
	// expiredDeadline is the shortest activeDeadlineSeconds that Kubernetes allows.
	expiredDeadline int64 = 1
	// timedOutDeadline has the same effect, and tells a later runner that the task had not ended by itself.
	timedOutDeadline int64 = 2
)

// stop ends what still runs after the verdict.
// It moves a deadline and deletes nothing, because the Job's name keeps the attempt from running twice.
func (r *run) stop(ctx context.Context, result *pb.Result) {
	var err error
	switch pod := r.state.pod(); {
	case result.GetReason() == reasonJobDisappeared:
	case result.GetReason() == attempt.ReasonTimeout && len(running(pod)) > 0:
		// The Job's own deadline would delete the pod, and its log with it.
		if err = r.setPodDeadline(ctx, pod, timedOutDeadline); err == nil {
			err = r.patchJob(ctx, `"activeDeadlineSeconds":null`)
		}
	case result.ExitCode == nil:
		// The deadline alone would let a suspended Job make a pod, because it counts from when the Job is resumed.
		err = r.patchJob(ctx, fmt.Sprintf(`"activeDeadlineSeconds":%d,"parallelism":0`, expiredDeadline))
	case pod != nil && anyContainerRuns(pod):
		// The pod's own deadline keeps it, and its logs.
		err = r.setPodDeadline(ctx, pod, expiredDeadline)
	}
	if err != nil && !apierrors.IsNotFound(err) {
		slog.Warn("cannot stop a Job; it ends at its timeout", "namespace", r.namespace, "job", r.name, "error", err)
	}
}

func (r *run) patchJob(ctx context.Context, spec string) error {
	patch := []byte(`{"spec":{` + spec + `}}`)
	_, err := r.kube.BatchV1().Jobs(r.namespace).Patch(ctx, r.name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

func (r *run) setPodDeadline(ctx context.Context, pod *corev1.Pod, seconds int64) error {
	patch := fmt.Appendf(nil, `{"spec":{"activeDeadlineSeconds":%d}}`, seconds)
	_, err := r.kube.CoreV1().Pods(r.namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

// anyContainerRuns finds an injected sidecar, or one of the task's containers after another has failed.
func anyContainerRuns(pod *corev1.Pod) bool {
	for _, c := range pod.Status.ContainerStatuses {
		if c.State.Terminated == nil && pod.Status.Phase != corev1.PodFailed {
			return true
		}
	}
	return false
}

// awaitExit keeps a result back while the task still runs, so that a retry does not start beside it.
func (r *run) awaitExit(changed <-chan struct{}) {
	for late := time.After(exitTimeout); ; {
		r.readWatch()
		if len(running(r.state.pod())) == 0 {
			return
		}
		select {
		case <-changed:
		case <-late:
			return
		}
	}
}

// awaitRest keeps back the result of a Job that was stopped, because the result frees the attempt's lock.
func (r *run) awaitRest(ctx context.Context, changed <-chan struct{}) {
	for late := time.After(max(0, time.Until(r.Deadline)) + exitTimeout); ; {
		// The watch also has the pods of a Job that is gone, and the API server those that the watch has yet to show.
		r.readWatch()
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
	if s.hasJob() && !s.queued() && !slices.ContainsFunc(s.job.Status.Conditions, isOver) {
		return true
	}
	return slices.ContainsFunc(s.pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
	})
}
