package simulator

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
)

const (
	// crashLasts is how long a pod that crashes stays unready.
	crashLasts = 6 * time.Second
	// mostRestarts is where a pod that never comes up stops restarting, so that the cluster comes to rest.
	mostRestarts = 2
	gracePeriod  = 30 * time.Second
)

func (c *controller) createPod(
	ctx context.Context, owner client.Object, name string, labels map[string]string, t *corev1.PodTemplateSpec,
) (created bool) {
	pod := &corev1.Pod{
		ObjectMeta: c.child(owner, name, labels), Spec: t.Spec, Status: corev1.PodStatus{Phase: corev1.PodPending},
	}
	pod.Annotations = t.Annotations
	if node := labels[nodeLabel]; node != "" {
		pod.Spec.Affinity = affinityFor(node)
	}
	return c.api.createPod(ctx, owner, pod)
}

func tagOf(pod *corev1.Pod) int { return story.Tag(pod.Spec.Containers[0].Image) }

func terminating(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil }

// active returns the pods that are not being deleted.
func active(pods []*corev1.Pod) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), terminating)
}

func countPods(pods []*corev1.Pod, is func(*corev1.Pod) bool) (count int32) {
	for _, pod := range pods {
		if is(pod) {
			count++
		}
	}
	return count
}

// startPods is the kubelet. It starts one pod that has no gate.
func (c *controller) startPods(context.Context) bool {
	for _, pod := range active(c.pods()) {
		if pod.Status.Phase == corev1.PodPending && !story.Gated(pod) {
			c.editPod(pod, func(next *corev1.Pod) { next.Spec.NodeName, next.Status.Phase = "node", corev1.PodRunning })
			takes, _ := c.cast.Startup(tagOf(pod))
			c.readyAfter(pod, takes)
			return true
		}
	}
	return false
}

func (w *world) readyAfter(pod *corev1.Pod, d time.Duration) {
	if _, comesUp := w.cast.Startup(tagOf(pod)); comesUp {
		ready := []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		w.after(d, func() { w.editPod(pod, func(next *corev1.Pod) { next.Status.Conditions = ready }) })
		return
	}
	for restarts := int32(1); restarts <= mostRestarts; restarts++ {
		w.after(d+time.Duration(restarts)*crashLasts, func() {
			ended := &corev1.ContainerStateTerminated{ExitCode: 1, FinishedAt: metav1.NewTime(w.now)}
			crashed := corev1.ContainerStatus{Name: "app", RestartCount: restarts}
			crashed.LastTerminationState.Terminated = ended
			w.editPod(pod, func(next *corev1.Pod) { next.Status.ContainerStatuses = []corev1.ContainerStatus{crashed} })
		})
	}
}

func (w *world) crashPod(pod *corev1.Pod) {
	if story.Ready(pod) {
		w.editPod(pod, func(next *corev1.Pod) { next.Status.Conditions = nil })
		w.readyAfter(pod, crashLasts)
	}
}

// editPod changes a pod if it still exists.
func (w *world) editPod(pod *corev1.Pod, change func(*corev1.Pod)) {
	if stored, exists := w.api.find("Pod", pod.Name).(*corev1.Pod); exists && stored.UID == pod.UID {
		next := *stored
		change(&next)
		w.api.put(&next)
	}
}

// deletePod lets a pod that runs drain first.
func (w *world) deletePod(pod *corev1.Pod) {
	if terminating(pod) {
		return
	}
	w.editPod(pod, func(next *corev1.Pod) { next.DeletionTimestamp = &metav1.Time{Time: w.now.Add(gracePeriod)} })
	var drain time.Duration
	if pod.Status.Phase == corev1.PodRunning {
		drain = w.cast.Drain(tagOf(pod))
	}
	w.after(drain, func() { w.api.remove(w.api.find("Pod", pod.Name)) })
}
