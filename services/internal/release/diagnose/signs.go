package diagnose

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// This file says which parts of a pod's status and of an Event can be signs of trouble. The cache keeps no others.

// The reasons of the Events that are such signs.
const (
	failedCreate = "FailedCreate"
	unhealthy    = "Unhealthy"
)

var failedToPrepare = []string{"FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"}

// refusedPod is the start of a refusal. It names a pod that never came to be, and another one with each try.
var refusedPod = regexp.MustCompile(`^.*? is (forbidden|invalid): `)

// EventSign returns the part of an Event's message that says what is wrong. It is empty if the Event is no sign.
func EventSign(e *corev1.Event) string {
	switch {
	case e.Reason == unhealthy:
		// The rest is the probe's output.
		probe, _, _ := strings.Cut(e.Message, " ")
		return probe
	case e.Reason == failedCreate:
		return quote(refusedPod.ReplaceAllString(e.Message, ""))
	case slices.Contains(failedToPrepare, e.Reason):
		return quote(e.Message)
	}
	return ""
}

// justReady is shared by every pod that is ready.
var justReady = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}

// PodSigns returns a pod's phase and readiness, with whatever in its status is a sign of trouble.
func PodSigns(s *corev1.PodStatus) corev1.PodStatus {
	signs := corev1.PodStatus{Phase: s.Phase, ContainerStatuses: containerSigns(s.ContainerStatuses)}
	// An init container is meant to end.
	signs.InitContainerStatuses = containerSigns(slices.DeleteFunc(slices.Clone(s.InitContainerStatuses),
		func(c corev1.ContainerStatus) bool {
			return c.State.Terminated != nil && c.State.Terminated.ExitCode == 0
		}))
	for _, c := range s.Conditions {
		if c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue {
			signs.Conditions = justReady
		} else if isUnschedulable(c) {
			signs.Conditions = []corev1.PodCondition{{Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message}}
		}
	}
	return signs
}

func containerSigns(all []corev1.ContainerStatus) (signs []corev1.ContainerStatus) {
	for _, c := range all {
		if lastEnd(c) != nil || c.State.Waiting != nil && !isStarting(c.State.Waiting) {
			signs = append(signs, corev1.ContainerStatus{
				Name: c.Name, Image: c.Image, Ready: c.Ready, RestartCount: c.RestartCount, State: c.State,
				LastTerminationState: c.LastTerminationState,
			})
		}
	}
	return signs
}

func isStarting(w *corev1.ContainerStateWaiting) bool {
	return w.Reason == "ContainerCreating" || w.Reason == "PodInitializing"
}

func isUnschedulable(c corev1.PodCondition) bool {
	return c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable
}
