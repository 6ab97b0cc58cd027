package job

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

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
	if pod == nil && s.queued() {
		return obstacle{message: "its Job is queued: it is suspended, as by Kueue, and has no pod yet"}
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
		if warning.InvolvedObject.UID == about && warning.Reason != podDeleted {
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
