package simulator

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// revisions returns a StatefulSet's or a DaemonSet's, oldest first.
func (c *controller) revisions() []*appsv1.ControllerRevision {
	all := labelled[*appsv1.ControllerRevision](c.api, "ControllerRevision", c.manifest.Name)
	slices.SortFunc(all, func(a, b *appsv1.ControllerRevision) int { return cmp.Compare(a.Revision, b.Revision) })
	return all
}

// templatePatch is what a ControllerRevision holds.
type templatePatch struct {
	Spec struct {
		Template *corev1.PodTemplateSpec `json:"template"`
	} `json:"spec"`
}

// revise makes the template's revision the latest, and returns its name and whether that took a write.
// Both controllers compare bytes, so another spelling is another revision.
func (c *controller) revise(owner client.Object, template *corev1.PodTemplateSpec) (name string, wrote bool) {
	name = owner.GetName() + "-" + hashOf(spelling(template))
	var latest int64
	if all := c.revisions(); len(all) > 0 {
		latest = all[len(all)-1].Revision
		if all[len(all)-1].Name == name {
			return name, false
		}
	}
	next, exists := c.api.find("ControllerRevision", name).(*appsv1.ControllerRevision)
	if exists {
		next = next.DeepCopy()
	} else {
		var patch templatePatch
		patch.Spec.Template = template
		next = &appsv1.ControllerRevision{
			ObjectMeta: c.child(owner, name, map[string]string{appsv1.ControllerRevisionHashLabelKey: name}),
		}
		// API types always encode.
		next.Data.Raw, _ = json.Marshal(patch)
	}
	next.Revision = latest + 1
	c.api.put(next)
	return name, true
}

func templateOf(revision *appsv1.ControllerRevision) *corev1.PodTemplateSpec {
	var patch templatePatch
	// revise wrote it.
	_ = json.Unmarshal(revision.Data.Raw, &patch)
	return patch.Spec.Template
}

func revisionOf(pod *corev1.Pod) string { return pod.Labels[appsv1.ControllerRevisionHashLabelKey] }

func (c *controller) createRevisionPod(
	ctx context.Context, owner client.Object, name, revision string, labels map[string]string,
) (created bool) {
	labels[appsv1.ControllerRevisionHashLabelKey] = revision
	return c.createPod(ctx, owner, name, labels,
		templateOf(c.api.find("ControllerRevision", revision).(*appsv1.ControllerRevision)))
}

// owned returns the pods that the workload controls.
func (c *controller) owned(owner client.Object) []*corev1.Pod {
	return slices.DeleteFunc(c.pods(), func(pod *corev1.Pod) bool { return !metav1.IsControlledBy(pod, owner) })
}
