package job

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// The reasons of the kubelet's event, and of the Job controller's.
const (
	evicted    = "Evicted"
	podDeleted = "SuccessfulDelete"
)

// state is what is known of one Job.
type state struct {
	job      *batchv1.Job
	pods     []*corev1.Pod
	warnings []*corev1.Event
	// firstPod is the first pod that this runner saw the Job have.
	firstPod types.UID
}

// hasJob is false if the Job is gone, is being deleted, or is only a placeholder.
func (s state) hasJob() bool {
	return s.job != nil && s.job.DeletionTimestamp == nil && !isPlaceholder(s.job)
}

// pod returns the Job's own pod. A label alone could be put on any.
func (s state) pod() *corev1.Pod {
	for _, pod := range s.pods {
		if s.job != nil && metav1.IsControlledBy(pod, s.job) {
			return pod
		}
	}
	return nil
}

// verdict returns nil while the task runs.
func (s state) verdict(a *attempt.Attempt) *pb.Result {
	pod := s.pod()
	if pod != nil && ptr.Deref(pod.Spec.ActiveDeadlineSeconds, 0) == timedOutDeadline {
		return a.Interrupted(attempt.ErrTimeout)
	}
	if s.wasSuspendedWithPod() {
		return attempt.Failure("JobSuspended",
			"its pod was stopped, as when a queue suspends its Job, and an attempt gets only one")
	}
	stopped := s.stopped(pod)
	if !stopped {
		if result := containerVerdict(pod); result != nil {
			return result
		}
	}
	for _, c := range s.job.Status.Conditions {
		switch {
		case c.Status != corev1.ConditionTrue:
		case (c.Type == batchv1.JobFailureTarget || c.Type == batchv1.JobFailed) &&
			c.Reason == batchv1.JobReasonDeadlineExceeded:
			return a.Interrupted(attempt.ErrTimeout)
		case c.Type == batchv1.JobFailed && (stopped || pod.Status.Phase == corev1.PodFailed):
			return s.lost(pod)
		case c.Type == batchv1.JobComplete && stopped:
			// The Job's controller first saw the stopped pod after an exit with 0.
			return s.lost(pod)
		case c.Type == batchv1.JobComplete && pod.Status.Phase == corev1.PodSucceeded:
			return attempt.Exited(0)
		}
	}
	return nil
}

func (s state) queued() bool { return s.job != nil && ptr.Deref(s.job.Spec.Suspend, false) }

// wasSuspendedWithPod reports whether the Job has lost a pod and has been suspended. Kubernetes does not count such a
// pod as failed, and makes another one when the Job is resumed.
func (s state) wasSuspendedWithPod() bool {
	has := func(is func(batchv1.JobCondition) bool) bool { return slices.ContainsFunc(s.job.Status.Conditions, is) }
	suspended := s.queued() || has(func(c batchv1.JobCondition) bool { return c.Type == batchv1.JobSuspended })
	if !suspended || has(func(c batchv1.JobCondition) bool { return c.Reason == batchv1.JobReasonDeadlineExceeded }) {
		return false
	}
	isFirst := func(pod *corev1.Pod) bool { return pod.UID == s.firstPod && pod.DeletionTimestamp == nil }
	deleted := slices.ContainsFunc(s.warnings, func(e *corev1.Event) bool {
		return e.Reason == podDeleted && e.InvolvedObject.UID == s.job.UID
	})
	return deleted || s.firstPod != "" && !slices.ContainsFunc(s.pods, isFirst)
}

// stopped reports whether the pod is gone or was told to end. A container that then exits with 0 has not done its work.
func (s state) stopped(pod *corev1.Pod) bool {
	if pod == nil || pod.DeletionTimestamp != nil || s.eviction(pod) != nil {
		return true
	}
	// Only the kubelet's own decisions have a reason. A runner expires a pod only after its task has ended.
	stoppedByRunner := ptr.Deref(pod.Spec.ActiveDeadlineSeconds, 0) == expiredDeadline
	if pod.Status.Phase == corev1.PodFailed && pod.Status.Reason != "" && !stoppedByRunner {
		return true
	}
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue
	})
}

// eviction returns the kubelet's event. A pod that is evicted for its use of disk does not show that itself.
func (s state) eviction(pod *corev1.Pod) *corev1.Event {
	for _, warning := range s.warnings {
		if warning.InvolvedObject.UID == pod.UID && warning.Reason == evicted {
			return warning
		}
	}
	return nil
}

// lost says why the pod gave no result.
func (s state) lost(pod *corev1.Pod) *pb.Result {
	var status corev1.PodStatus
	if pod != nil {
		if event := s.eviction(pod); event != nil {
			return attempt.Failure(evicted, "its pod was evicted: "+event.Message)
		}
		status = pod.Status
	}
	return attempt.Failure(cmp.Or(status.Reason, "PodDisappeared"),
		cmp.Or(status.Message, "its pod was deleted or evicted"))
}
