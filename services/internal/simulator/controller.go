package simulator

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
)

// controller is all that Kubernetes does for one workload's name. Each sync makes at most one write.
type controller struct {
	*world
	manifest story.Workload
	// hasWork is set by any change of the workload, its revisions or its pods.
	hasWork bool
	// heldBack is set if admission kept the last ReplicaSet that was to grow from doing so.
	heldBack bool
	// progress is the rollout as it was last seen, and when its progress deadline is next looked at.
	progress struct {
		due   time.Time
		state rolloutState
	}
}

func (c *controller) workload() client.Object { return c.api.find(c.manifest.Kind, c.manifest.Name) }

func (c *controller) pods() []*corev1.Pod {
	return labelled[*corev1.Pod](c.api, "Pod", c.manifest.Name)
}

func (c *controller) sync(ctx context.Context) {
	parts := []func(context.Context) bool{c.syncWorkload, c.syncReplicaSets, c.startPods}
	first := c.dice.IntN(len(parts))
	for i := range parts {
		if parts[(first+i)%len(parts)](ctx) {
			return
		}
	}
	c.hasWork = false
}

func (c *controller) syncWorkload(ctx context.Context) bool {
	w := c.workload()
	if w != nil && w.GetDeletionTimestamp() != nil {
		if len(c.pods()) > 0 {
			return false
		}
		c.api.remove(w)
		return true
	}
	switch w := w.(type) {
	case *appsv1.Deployment:
		return c.syncDeployment(ctx, w)
	case *appsv1.StatefulSet:
		return c.syncStatefulSet(ctx, w)
	case *appsv1.DaemonSet:
		return c.syncDaemonSet(ctx, w)
	case *rollouts.Rollout:
		return c.syncRollout(ctx, w)
	}
	return false
}

// spelling tells apart even templates that mean the same.
func spelling(t *corev1.PodTemplateSpec) string {
	return meaning(t) + " " + story.Spelling(&t.Spec)
}

func meaning(t *corev1.PodTemplateSpec) string {
	return t.Spec.Containers[0].Image + " " + t.Annotations[story.RestartedAt]
}

func hashOf(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// child returns the metadata of an object that the owner controls.
func (c *controller) child(owner client.Object, name string, labels map[string]string) metav1.ObjectMeta {
	labels[story.NameLabel] = c.manifest.Name
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels, OwnerReferences: controlledBy(owner)}
}

func controlledBy(owner client.Object) []metav1.OwnerReference {
	version := appsv1.SchemeGroupVersion
	if kindOf(owner) == story.Rollout {
		version = rollouts.SchemeGroupVersion
	}
	return []metav1.OwnerReference{*metav1.NewControllerRef(owner, version.WithKind(kindOf(owner)))}
}

// children returns the revisions and the pods that the workload controls itself, or would adopt.
func (c *controller) children() []client.Object {
	if c.manifest.Kind == story.Deployment || c.manifest.Kind == story.Rollout {
		return labelled[client.Object](c.api, "ReplicaSet", c.manifest.Name)
	}
	return slices.Concat(
		labelled[client.Object](c.api, "ControllerRevision", c.manifest.Name), labelled[client.Object](c.api,
			"Pod", c.manifest.Name))
}

// setOwner adopts the workload's children, or with nil orphans them.
func (c *controller) setOwner(owners []metav1.OwnerReference) {
	for _, obj := range c.children() {
		if obj.GetDeletionTimestamp() == nil {
			next := clone(obj)
			next.SetOwnerReferences(owners)
			c.api.put(next)
		}
	}
}

// collectorLag is how long the garbage collector leaves the pods of a deleted ReplicaSet, when it is behind.
const collectorLag = 20 * time.Second

// deleteWorkload does the garbage collector's work at once, but for pods: they take time to end, and it may be behind.
func (c *controller) deleteWorkload(w client.Object, cascade string) {
	if cascade == "foreground" {
		next := clone(w)
		next.SetDeletionTimestamp(&metav1.Time{Time: c.now})
		c.api.put(next)
	} else {
		c.api.remove(w)
	}
	if cascade == "orphan" {
		c.setOwner(nil)
		return
	}
	behind := cascade == "background" && c.dice.IntN(2) == 0
	for _, pod := range c.pods() {
		if owner := metav1.GetControllerOfNoCopy(pod); behind && owner != nil && owner.Kind == "ReplicaSet" {
			c.after(collectorLag, func() { c.collect(pod) })
		} else {
			c.deletePod(pod)
		}
	}
	for _, obj := range c.children() {
		if kindOf(obj) != "Pod" {
			c.api.remove(obj)
		}
	}
	for _, rel := range c.releasesOf(c.manifest.Name) {
		switch next := rel.DeepCopy(); {
		case len(rel.Finalizers) == 0:
			c.api.remove(rel)
		case rel.DeletionTimestamp == nil:
			next.DeletionTimestamp = &metav1.Time{Time: c.now}
			c.api.put(next)
		}
	}
}

// collect deletes a pod if it still exists.
func (c *controller) collect(pod *corev1.Pod) {
	if stored, exists := c.api.find("Pod", pod.Name).(*corev1.Pod); exists {
		c.deletePod(stored)
	}
}
