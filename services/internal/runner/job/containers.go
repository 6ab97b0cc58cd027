package job

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// containerVerdict does not wait for the Job, which an injected sidecar could keep from ever finishing.
// It returns nil until one of the task's containers has failed, or all of them have succeeded.
func containerVerdict(pod *corev1.Pod) *pb.Result {
	name := failedContainer(pod)
	if name == "" && len(unfinished(pod)) > 0 {
		return nil
	}
	ended := taskpod.StateOf(pod, cmp.Or(name, taskpod.First(pod))).Terminated
	result := attempt.Exited(ended.ExitCode)
	switch ended.Reason {
	case "OOMKilled":
		result.Reason, result.Message = ended.Reason, result.GetMessage()+", out of memory"
	case "StartError", "ContainerCannotRun":
		result.Reason, result.Message = "CannotStart", text.Message(ended.Message)
	default:
		explain(result, ended)
	}
	switch {
	case name == "":
	case isInit(pod, name):
		result.Message = text.Message("init container " + name + ": " + result.GetMessage())
	case len(ordinary(pod)) > 1:
		result.Message = text.Message("container " + name + ": " + result.GetMessage())
	}
	return result
}

// failedContainer names the one that failed first, or is empty. Those that failed later may only have been stopped.
func failedContainer(pod *corev1.Pod) (name string) {
	names := taskpod.Deciding(pod)
	if pod.Status.Phase == corev1.PodFailed && !taskpod.Started(pod, taskpod.First(pod)) {
		// An init container that was injected can keep the task from starting, too.
		for _, c := range pod.Status.InitContainerStatuses {
			names = append(names, c.Name)
		}
	}
	var first *corev1.ContainerStateTerminated
	for _, candidate := range names {
		ended := taskpod.StateOf(pod, candidate).Terminated
		if ended == nil || ended.ExitCode == 0 {
			continue
		}
		// A container that never started has no time.
		if first == nil || !ended.FinishedAt.IsZero() && ended.FinishedAt.Before(&first.FinishedAt) {
			name, first = candidate, ended
		}
	}
	return name
}

// unfinished names the task's containers that have not ended.
func unfinished(pod *corev1.Pod) []string {
	return slices.DeleteFunc(taskpod.Deciding(pod), func(name string) bool {
		return taskpod.StateOf(pod, name).Terminated != nil
	})
}

// running names the task's containers that run now. The pod may be nil.
func running(pod *corev1.Pod) []string {
	if pod == nil || pod.Status.Phase == corev1.PodFailed {
		return nil
	}
	return slices.DeleteFunc(taskpod.Deciding(pod), func(name string) bool {
		return taskpod.StateOf(pod, name).Running == nil
	})
}

// hasStarted reports whether any of the task's containers has. The pod may be nil.
func hasStarted(pod *corev1.Pod) bool {
	return pod != nil && slices.ContainsFunc(taskpod.Deciding(pod), func(name string) bool {
		return taskpod.Started(pod, name)
	})
}

// ordinary names the task's containers that are no init containers.
func ordinary(pod *corev1.Pod) []string {
	return slices.DeleteFunc(taskpod.Deciding(pod), func(name string) bool { return isInit(pod, name) })
}

func isInit(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Status.InitContainerStatuses, func(c corev1.ContainerStatus) bool {
		return c.Name == name
	})
}

// stillRunning says which of a task's several containers a timeout has stopped. It is empty for a task that has one.
func stillRunning(pod *corev1.Pod) string {
	names := running(pod)
	if len(names) == 0 || len(taskpod.Deciding(pod)) == 1 {
		return ""
	}
	message := "container " + strings.Join(names, " and ") + " was still running"
	if !isInit(pod, names[0]) && len(ordinary(pod)) > 1 {
		message += "; list one that never ends in job.sidecars"
	}
	return message
}

// loggedContainer names the one whose output best explains the result.
func loggedContainer(pod *corev1.Pod) string {
	return cmp.Or(slices.Concat([]string{failedContainer(pod)}, running(pod), []string{taskpod.First(pod)})...)
}

// explain puts a container's termination message into its result, as one line.
func explain(result *pb.Result, ended *corev1.ContainerStateTerminated) {
	said := text.Line(strings.Join(strings.Fields(ended.Message), " "))
	if said != "" && result.GetMessage() != "" {
		said = text.Head(said, text.MaxMessage/2) + " (" + result.GetMessage() + ")"
	}
	result.Message = text.Message(cmp.Or(said, result.GetMessage()))
}
