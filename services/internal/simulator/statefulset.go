package simulator

import (
	"cmp"
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/internal/story"
)

// maxOrdinal is above any replica count of a story.
const maxOrdinal = 9

// syncStatefulSet models OrderedReady: nothing moves past a pod that is not ready.
func (c *controller) syncStatefulSet(ctx context.Context, set *appsv1.StatefulSet) bool {
	update, wrote := c.revise(set, &set.Spec.Template)
	return wrote || c.writeStatefulSetStatus(set, update) || c.rollStatefulSet(ctx, set, update)
}

func (c *controller) rollStatefulSet(ctx context.Context, set *appsv1.StatefulSet, update string) bool {
	replicas, strategy := *set.Spec.Replicas, set.Spec.UpdateStrategy
	partition := ptr.Deref(ptr.Deref(strategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{}).Partition, 0)
	name := func(ordinal int32) string { return fmt.Sprint(set.Name, "-", ordinal) }
	podAt := func(ordinal int32) *corev1.Pod {
		pod, _ := c.api.find("Pod", name(ordinal)).(*corev1.Pod)
		return pod
	}
	for ordinal := range replicas {
		switch pod := podAt(ordinal); {
		case pod == nil && ordinal < partition:
			return c.createRevisionPod(ctx, set, name(ordinal), cmp.Or(set.Status.CurrentRevision, update), map[string]string{})
		case pod == nil:
			return c.createRevisionPod(ctx, set, name(ordinal), update, map[string]string{})
		case !story.Ready(pod):
			return false
		}
	}
	for ordinal := int32(maxOrdinal); ordinal >= 0; ordinal-- {
		pod := podAt(ordinal)
		if pod == nil {
			continue
		}
		outdated := revisionOf(pod) != update && ordinal >= partition && strategy.Type != story.OnDelete
		if ordinal >= replicas || outdated {
			c.deletePod(pod)
			return !terminating(pod)
		}
	}
	return false
}

func (c *controller) writeStatefulSetStatus(set *appsv1.StatefulSet, update string) bool {
	pods := c.owned(set)
	status := appsv1.StatefulSetStatus{
		ObservedGeneration: set.Generation, CurrentRevision: cmp.Or(set.Status.CurrentRevision, update),
		UpdateRevision:    update,
		Replicas:          countPods(pods, func(*corev1.Pod) bool { return true }),
		AvailableReplicas: countPods(pods, story.Ready),
		UpdatedReplicas:   countPods(active(pods), func(pod *corev1.Pod) bool { return revisionOf(pod) == update }),
	}
	want := *set.Spec.Replicas
	if set.Spec.UpdateStrategy.Type != story.OnDelete && status.UpdatedReplicas == want &&
		status.AvailableReplicas == want && status.Replicas == want {
		status.CurrentRevision = update
	}
	next := *set
	next.Status = status
	return c.api.writeStatus(set, &next)
}
