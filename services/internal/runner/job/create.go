package job

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// runnersLead lets a runner stop a Job that has timed out before Kubernetes does, which would delete its pod's log.
const runnersLead = 10 * time.Second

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
	stored, err := e.kube.PodTemplate(ctx, namespace, a.GetRequest().GetPodTemplate())
	if err != nil {
		return fmt.Errorf("read the task's pod: %w", err)
	}
	labels := map[string]string{v1alpha1.RunLabel: a.GetRun().GetId(), v1alpha1.PoolLabel: a.GetRun().GetPool()}
	pod := stored.Template
	for key, value := range labels {
		metav1.SetMetaDataLabel(&pod.ObjectMeta, key, value)
	}
	// They come first, so that the task's own variables and arguments can refer to them.
	var env []corev1.EnvVar
	for _, v := range a.ReleaseVariables() {
		// The kubelet would expand $(NAME) in a value.
		env = append(env, corev1.EnvVar{Name: v.Name, Value: strings.ReplaceAll(v.Value, "$", "$$")})
	}
	own := ownContainer(pod.ObjectMeta, &pod.Spec)
	own.Env = append(env, own.Env...)

	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: a.GetRun().GetId(), Labels: labels, OwnerReferences: stored.OwnerReferences,
		},
		Spec: batchv1.JobSpec{
			Template: pod, BackoffLimit: new(int32(0)),
			// It holds even if no runner is left to stop the Job.
			ActiveDeadlineSeconds: new(int64(max(1, math.Ceil(time.Until(a.Deadline.Add(runnersLead)).Seconds())))),
		},
	}
	if a.Adopted {
		job.Spec.Parallelism = new(int32(0))
	}
	if err := e.kube.CreateJob(ctx, job); err != nil {
		return fmt.Errorf("create the Job: %w", err)
	}
	return nil
}

func isPlaceholder(job *batchv1.Job) bool { return ptr.Deref(job.Spec.Parallelism, 1) == 0 }

// ownContainer returns the task's container, wherever webhooks have put theirs. With no annotation it is the first.
func ownContainer(meta metav1.ObjectMeta, spec *corev1.PodSpec) *corev1.Container {
	name := meta.Annotations[v1alpha1.ContainerAnnotation]
	return &spec.Containers[max(0, slices.IndexFunc(spec.Containers, func(c corev1.Container) bool {
		return c.Name == name
	}))]
}
