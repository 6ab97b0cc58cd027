package job

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// runnersLead lets a runner stop a Job that has timed out before Kubernetes does, which would delete its pod's log.
const runnersLead = 10 * time.Second

// leastDeadline keeps a Job that is created late from looking like one that a runner has stopped.
const leastDeadline = float64(expiredDeadline + 1)

// create makes the attempt's Job. Its name is the attempt's id, so a repeat of the call makes no second one.
//
// For an adopted attempt it makes a placeholder, which takes the name and runs nothing. The runner that claimed the
// attempt may only be stalled, and must not start it after another runner has reported that it failed.
func (e *Executor) create(ctx context.Context, a *attempt.Attempt) error {
	for {
		err := e.tryCreate(ctx, a)
		if err == nil || apierrors.IsAlreadyExists(err) {
			return nil
		}
		refused := apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsNotFound(err) ||
			apierrors.IsBadRequest(err)
		if refused || !pause.For(ctx, apiRetry) {
			return err
		}
	}
}

func (e *Executor) tryCreate(ctx context.Context, a *attempt.Attempt) error {
	namespace := a.GetWorkload().GetNamespace()
	stored, err := e.kube.CoreV1().PodTemplates(namespace).Get(ctx, a.GetRequest().GetPodTemplate(), metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("read the task's pod: %w", err)
	}
	labels := map[string]string{v1alpha1.RunLabel: a.GetRun().GetId(), v1alpha1.PoolLabel: a.GetRun().GetPool()}
	pod := stored.Template
	for key, value := range labels {
		metav1.SetMetaDataLabel(&pod.ObjectMeta, key, value)
	}
	var env []corev1.EnvVar
	for _, v := range a.ReleaseVariables() {
		// The kubelet would expand $(NAME) in a value.
		env = append(env, corev1.EnvVar{Name: v.Name, Value: strings.ReplaceAll(v.Value, "$", "$$")})
	}
	taskpod.PrependEnv(&pod.Spec, env)

	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: a.GetRun().GetId(), Labels: labels, OwnerReferences: stored.OwnerReferences,
		},
		Spec: batchv1.JobSpec{
			Template: pod, BackoffLimit: new(int32(0)), TTLSecondsAfterFinished: new(decide.JobTTL(a.GetRequest())),
			// A Job that is suspended and resumed makes a second pod. This gives a runner the time to prevent that.
			PodReplacementPolicy: new(batchv1.Failed),
			// It holds even if no runner is left to stop the Job.
			ActiveDeadlineSeconds: new(int64(max(leastDeadline, math.Ceil(time.Until(a.Deadline.Add(runnersLead)).Seconds())))),
		},
	}
	if a.Adopted {
		job.Spec.Parallelism = new(int32(0))
	}
	if _, err := e.kube.BatchV1().Jobs(job.Namespace).Create(ctx, job, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("create the Job: %w", err)
	}
	return nil
}

// isPlaceholder is false for a Job that a runner has stopped, which may make no pod either.
func isPlaceholder(job *batchv1.Job) bool {
	return ptr.Deref(job.Spec.Parallelism, 1) == 0 && ptr.Deref(job.Spec.ActiveDeadlineSeconds, 0) != expiredDeadline
}
