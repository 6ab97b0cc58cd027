// Package diagnose says what keeps a release's new pods from being ready.
// Its messages quote no output of a container or a probe, because that may hold a secret.
package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
	corev1 "k8s.io/api/core/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// maxQuote is the most bytes that are quoted of what Kubernetes says.
const maxQuote = 400

// Trouble returns the gravest thing that is wrong with the pods of this hash, or nothing.
// It passes over a refusal to create them from before since.
func Trouble(v release.View, podHash string, since time.Time) string {
	pods := podsOf(v, podHash)
	for _, explain := range []func(pod) string{
		pod.crash, pod.unstartable, pod.unscheduled, pod.unprepared, pod.failingProbe,
	} {
		for _, p := range pods {
			if trouble := explain(p); trouble != "" && !p.Ready() {
				return trouble
			}
		}
	}
	return cmp.Or(stranded(v, podHash), refused(v, pods, since))
}

// stranded names an old pod that is not ready. A StatefulSet replaces no pod until it is, whatever its template is now.
func stranded(v release.View, podHash string) string {
	var first release.Pod
	for _, p := range v.Pods {
		isStuck := p.Hash != podHash && !p.Ready() && p.DeletionTimestamp == nil && workload.NeverReplaces(v.Workload, p.Name)
		if isStuck && (first.Pod == nil || p.Name < first.Name) {
			first = p
		}
	}
	if first.Pod == nil {
		return ""
	}
	return fmt.Sprintf(
		"old pod %s is not ready, and its controller waits for it; to go on, `kubectl delete -n %s pod/%[1]s`",
		first.Name, first.Namespace)
}

func refused(v release.View, pods []pod, since time.Time) string {
	for _, p := range pods {
		// A pod that was created later shows that the refusal is over.
		since = slices.MaxFunc([]time.Time{since, p.CreationTimestamp.Time}, time.Time.Compare)
	}
	refusal := latest(v.Warnings, func(e corev1.Event) bool {
		return e.Reason == failedCreate && e.LastTimestamp.Unix() >= since.Unix()
	})
	if refusal == nil || len(pods) >= int(v.Workload.Replicas()) {
		return ""
	}
	return "a pod cannot be created: " + quote(refusal.Message)
}

// Restarts returns the container that has restarted most often, among the pods of this hash that were created since.
// It is nil if none has.
func Restarts(v release.View, podHash string, since time.Time) *pb.Restarts {
	var most *pb.Restarts
	for _, p := range podsOf(v, podHash) {
		for _, c := range p.containers() {
			// A pod may be created a moment before its release begins.
			isNew := p.CreationTimestamp.Add(time.Minute).After(since)
			if ended := lastEnd(c); isNew && ended != nil && c.RestartCount > most.GetCount() {
				most = &pb.Restarts{Count: c.RestartCount, Last: timestamppb.New(ended.FinishedAt.Time), Message: p.describeEnd(c)}
			}
		}
	}
	return most
}

// pod is a new pod, with the Events about it.
type pod struct {
	release.Pod
	warnings []corev1.Event
}

// podsOf returns them by name, so that the same trouble is always told of the same pod.
func podsOf(v release.View, podHash string) []pod {
	var pods []pod
	for _, p := range v.Pods {
		if p.Hash == podHash && p.DeletionTimestamp == nil {
			isOthers := func(e corev1.Event) bool { return e.InvolvedObject.UID != p.UID }
			pods = append(pods, pod{p, slices.DeleteFunc(slices.Clone(v.Warnings), isOthers)})
		}
	}
	slices.SortFunc(pods, func(a, b pod) int { return strings.Compare(a.Name, b.Name) })
	return pods
}

func (p pod) containers() []corev1.ContainerStatus {
	return slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses)
}

func lastEnd(c corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	return cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated)
}

func (p pod) crash() string {
	for _, c := range p.containers() {
		if !c.Ready && lastEnd(c) != nil {
			return p.describeEnd(c)
		}
	}
	return ""
}

func (p pod) describeEnd(c corev1.ContainerStatus) string {
	ended, why, previous := lastEnd(c), "", ""
	if reason := ended.Reason; reason != "" && reason != "Error" && reason != "Completed" {
		why = " (" + reason + ")"
	} else if p.probeFailed("Liveness") {
		why = " (its liveness probe failed)"
	}
	if c.LastTerminationState.Terminated != nil {
		previous = " --previous"
	}
	return fmt.Sprintf("container %s crashed with exit code %d%s; see `kubectl logs -n %s %s -c %[1]s%[6]s`",
		c.Name, ended.ExitCode, why, p.Namespace, p.Name, previous)
}

func (p pod) unstartable() string {
	for _, c := range p.containers() {
		switch waiting := c.State.Waiting; {
		case waiting == nil || isStarting(waiting):
		case strings.Contains(waiting.Reason, "Image"):
			// The kubelet's own message changes with each try.
			return fmt.Sprintf("image %s of container %s cannot be pulled; see `kubectl describe -n %s pod/%s`",
				c.Image, c.Name, p.Namespace, p.Name)
		default:
			return fmt.Sprintf("container %s of pod %s cannot start: %s", c.Name, p.Name, quote(waiting.Message))
		}
	}
	return ""
}

func (p pod) unscheduled() string {
	if at := slices.IndexFunc(p.Status.Conditions, isUnschedulable); at >= 0 {
		return fmt.Sprintf("no node takes pod %s: %s", p.Name, quote(p.Status.Conditions[at].Message))
	}
	return ""
}

func (p pod) unprepared() string {
	e := latest(p.warnings, func(e corev1.Event) bool { return slices.Contains(failedToPrepare, e.Reason) })
	if e == nil || p.Status.Phase != corev1.PodPending {
		return ""
	}
	return fmt.Sprintf("pod %s cannot start: %s", p.Name, quote(e.Message))
}

func (p pod) failingProbe() string {
	for _, probe := range []string{"Readiness", "Liveness", "Startup"} {
		if p.probeFailed(probe) {
			return fmt.Sprintf("the %s probe fails; see `kubectl describe -n %s pod/%s`",
				strings.ToLower(probe), p.Namespace, p.Name)
		}
	}
	return ""
}

func (p pod) probeFailed(probe string) bool {
	return slices.ContainsFunc(p.warnings, func(e corev1.Event) bool {
		return e.Reason == unhealthy && strings.HasPrefix(e.Message, probe)
	})
}

// latest returns the last Event that matches, or nil. Of several in one second, it always returns the same.
func latest(events []corev1.Event, matches func(corev1.Event) bool) *corev1.Event {
	found := slices.DeleteFunc(slices.Clone(events), func(e corev1.Event) bool { return !matches(e) })
	if len(found) == 0 {
		return nil
	}
	return new(slices.MaxFunc(found, func(a, b corev1.Event) int {
		return cmp.Or(a.LastTimestamp.Compare(b.LastTimestamp.Time), strings.Compare(a.Name, b.Name))
	}))
}

func quote(message string) string { return text.Head(strings.TrimSpace(message), maxQuote) }
