package doctor

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// checkOwnPods warns of the chart's pods that cannot start. Older ones may still serve, which hides it.
func (e *Exam) checkOwnPods(ctx context.Context) {
	var pods corev1.PodList
	err := e.Client.List(ctx, &pods, client.InNamespace(e.BookendNamespace),
		client.MatchingLabels{"app.kubernetes.io/name": "bookend"})
	// A team is not expected to see into Bookend's namespace.
	if err != nil && !apierrors.IsForbidden(err) {
		e.unchecked("pods", err)
	}
	for i, pod := range pods.Items {
		e.warn("pod/"+pod.Name, cannotStart(&pods.Items[i]))
	}
}

// cannotStart returns nothing for a pod that is ready, starting for the first time, or going away.
func cannotStart(pod *corev1.Pod) string {
	if pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodSucceeded {
		return ""
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		switch {
		case c.Ready:
		case c.RestartCount > 0:
			return fmt.Sprintf("it has restarted and is not ready: see `kubectl logs -n %s %s -c %s --previous`",
				pod.Namespace, pod.Name, c.Name)
		case c.State.Waiting != nil && c.State.Waiting.Message != "":
			return "it cannot start: " + c.State.Waiting.Message
		}
	}
	return ""
}
