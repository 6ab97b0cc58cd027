package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
)

// evicted is the reason of the kubelet's event.
const evicted = "Evicted"

// state is what is known of one Job.
type state struct {
	job      *batchv1.Job
	pods     []*corev1.Pod
	warnings []*corev1.Event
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
	if pod != nil && kube.TimedOut(pod) {
		return a.Interrupted(attempt.ErrTimeout)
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

// stopped reports whether the pod is gone or was told to end. A container that then exits with 0 has not done its work.
func (s state) stopped(pod *corev1.Pod) bool {
	if pod == nil || pod.DeletionTimestamp != nil || s.eviction(pod) != nil {
		return true
	}
	// Only the kubelet's own decisions have a reason. A runner expires a pod only after its task has ended.
	if pod.Status.Phase == corev1.PodFailed && pod.Status.Reason != "" && !kube.Expired(pod) {
		return true
	}
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue
	})
}

// eviction returns the kubelet's event, for a pod evicted for its use of disk carries no mark of it.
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

// containerVerdict does not wait for the Job, which an injected sidecar could keep from ever finishing.
func containerVerdict(pod *corev1.Pod) *pb.Result {
	own := ownContainer(pod.ObjectMeta, &pod.Spec).Name
	for _, c := range pod.Status.ContainerStatuses {
		if ended := c.State.Terminated; c.Name == own && ended != nil {
			result := attempt.Exited(ended.ExitCode)
			switch ended.Reason {
			case "OOMKilled":
				result.Reason, result.Message = ended.Reason, result.GetMessage()+", out of memory"
			case "StartError", "ContainerCannotRun":
				result.Reason, result.Message = "CannotStart", attempt.Failure("", ended.Message).GetMessage()
			default:
				explain(result, ended)
			}
			return result
		}
	}
	for _, c := range pod.Status.InitContainerStatuses {
		if ended := c.State.Terminated; ended != nil && ended.ExitCode != 0 && pod.Status.Phase == corev1.PodFailed {
			result := attempt.Exited(ended.ExitCode)
			explain(result, ended)
			result.Message = text.Message(fmt.Sprintf("init container %s: %s", c.Name, result.GetMessage()))
			return result
		}
	}
	return nil
}

// explain puts a container's termination message into its result, as one line.
func explain(result *pb.Result, ended *corev1.ContainerStateTerminated) {
	said := text.Line(strings.Join(strings.Fields(ended.Message), " "))
	if said != "" && result.GetMessage() != "" {
		said = text.Head(said, text.MaxMessage/2) + " (" + result.GetMessage() + ")"
	}
	result.Message = text.Message(cmp.Or(said, result.GetMessage()))
}

// obstacle is what keeps a Job from running.
type obstacle struct {
	message string
	pull    bool
}

func tellsWhy(c corev1.PodCondition) bool {
	return c.Type == corev1.DisruptionTarget || c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable
}

// obstacle keeps last for a pull that is backing off, whose own message says less than the error before it.
func (s state) obstacle(last obstacle) obstacle {
	pod := s.pod()
	if pod != nil && pod.Status.Phase != corev1.PodPending {
		return obstacle{}
	}
	about := s.job.UID
	if pod != nil {
		about = pod.UID
		for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if waiting := c.State.Waiting; waiting != nil && waiting.Message != "" {
				if waiting.Reason == "ImagePullBackOff" && last.pull {
					return last
				}
				return obstacle{message: waiting.Message, pull: strings.Contains(waiting.Reason, "Image")}
			}
		}
		for _, c := range pod.Status.Conditions {
			if c.Reason == corev1.PodReasonUnschedulable {
				return obstacle{message: c.Message}
			}
		}
	}
	for _, warning := range s.warnings {
		if warning.InvolvedObject.UID == about {
			// Each refusal names another pod, and would count as news.
			_, why, found := strings.Cut(warning.Message, " is forbidden: ")
			if !found {
				why = warning.Message
			}
			return obstacle{message: why}
		}
	}
	return obstacle{}
}
