package workload

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/utils/ptr"
)

// NodeOf returns the node that a DaemonSet made the pod for. It is empty for any other pod.
func NodeOf(pod *corev1.Pod) string {
	for _, term := range ptr.Deref(requiredNodes(&pod.Spec), corev1.NodeSelector{}).NodeSelectorTerms {
		for _, field := range term.MatchFields {
			if field.Key == metav1.ObjectNameField && field.Operator == corev1.NodeSelectorOpIn && len(field.Values) == 1 {
				return field.Values[0]
			}
		}
	}
	return ""
}

func requiredNodes(spec *corev1.PodSpec) *corev1.NodeSelector {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// Selects reports whether the template's nodeSelector and node affinity allow the node.
func Selects(t *corev1.PodTemplateSpec, node *corev1.Node) bool {
	// The API server has refused any selector that does not parse.
	selected, _ := nodeaffinity.NewRequiredNodeAffinity(t.Spec.NodeSelector, t.Spec.Affinity).Match(node)
	return selected
}

// onlyOn returns the affinity of a DaemonSet's pod for one node. It keeps the template's own terms, which the
// controller has not checked, so that the scheduler leaves the pod pending on a node that they exclude.
func onlyOn(node string, own *corev1.NodeSelector) *corev1.NodeSelector {
	named := corev1.NodeSelectorRequirement{
		Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node},
	}
	selector := cmp.Or(own.DeepCopy(), &corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, 1)})
	for i := range selector.NodeSelectorTerms {
		// The controller takes the first name for the pod's node.
		term := &selector.NodeSelectorTerms[i]
		term.MatchFields = slices.Insert(term.MatchFields, 0, named)
	}
	return selector
}

// Retemplate turns a new pod of one template into a pod of another, whose revision has this hash.
// What its controller, the API server and other webhooks have added to it stays.
func Retemplate(pod *corev1.Pod, from, to *corev1.PodTemplateSpec, hash string) error {
	was := corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
	now, err := withDifference(&was, from, to)
	if err != nil {
		return fmt.Errorf("give pod %s another template: %w", cmp.Or(pod.Name, pod.GenerateName), err)
	}
	// These lists have no key to merge by.
	added := slices.DeleteFunc(slices.Clone(was.Spec.Tolerations), func(t corev1.Toleration) bool {
		return slices.ContainsFunc(from.Spec.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&t) })
	})
	now.Spec.Tolerations = slices.Concat(to.Spec.Tolerations, added)
	if node := NodeOf(pod); node != "" {
		fill(&now.Spec.Affinity, &corev1.Affinity{})
		fill(&now.Spec.Affinity.NodeAffinity, &corev1.NodeAffinity{})
		now.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = onlyOn(node, requiredNodes(&to.Spec))
	}
	clearDerived(&now.Spec, &from.Spec, &to.Spec)
	pod.ObjectMeta, pod.Spec = now.ObjectMeta, now.Spec
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.ControllerRevisionHashLabelKey, hash)
	// A DaemonSet also takes a pod as updated if this label has its template's generation.
	delete(pod.Labels, "pod-template-generation")
	return nil
}

// withDifference returns base with the changes that lead from one template to the other.
func withDifference(base, from, to *corev1.PodTemplateSpec) (*corev1.PodTemplateSpec, error) {
	baseJSON, baseErr := json.Marshal(base)
	fromJSON, fromErr := json.Marshal(withPlaceholders(from))
	toJSON, toErr := json.Marshal(withPlaceholders(to))
	change, changeErr := strategicpatch.CreateTwoWayMergePatch(fromJSON, toJSON, base)
	merged, mergeErr := strategicpatch.StrategicMergePatch(baseJSON, change, base)
	result := &corev1.PodTemplateSpec{}
	if err := cmp.Or(baseErr, fromErr, toErr, changeErr, mergeErr, json.Unmarshal(merged, result)); err != nil {
		return nil, err
	}
	// A container that only one template has comes whole.
	for c := range containers(&result.Spec) {
		c.Env = slices.DeleteFunc(c.Env, func(e corev1.EnvVar) bool { return e.Name == unchanged })
		c.VolumeMounts = slices.DeleteFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool {
			return m.MountPath == unchanged
		})
	}
	return result, nil
}

// unchanged names the entries that withPlaceholders adds.
const unchanged = "bookend.dev/unchanged"

// withPlaceholders gives a copy of the template an entry in each list and map that others add to. Where one template
// has none at all, the difference would otherwise remove the whole list, with what the others have added.
func withPlaceholders(t *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	t = t.DeepCopy()
	metav1.SetMetaDataAnnotation(&t.ObjectMeta, unchanged, "")
	for c := range containers(&t.Spec) {
		c.Env = append(c.Env, corev1.EnvVar{Name: unchanged})
		c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{MountPath: unchanged})
	}
	t.Spec.Volumes = append(t.Spec.Volumes, corev1.Volume{Name: unchanged})
	t.Spec.ImagePullSecrets = append(t.Spec.ImagePullSecrets, corev1.LocalObjectReference{Name: unchanged})
	t.Spec.InitContainers = append(t.Spec.InitContainers, corev1.Container{Name: unchanged})
	return t
}

// clearDerived takes out what the API server worked out from the first template. It works those out again.
func clearDerived(pod, from, to *corev1.PodSpec) {
	if from.PriorityClassName != to.PriorityClassName {
		pod.Priority, pod.PreemptionPolicy = to.Priority, to.PreemptionPolicy
	}
	if !ptr.Equal(from.RuntimeClassName, to.RuntimeClassName) {
		pod.Overhead = to.Overhead
	}
	// Its pod-level requests may come from the limits, or from the containers.
	pod.Resources = to.Resources
	resources := map[string]corev1.ResourceRequirements{}
	for c := range containers(to) {
		resources[c.Name] = c.Resources
	}
	for c := range containers(from) {
		if reflect.DeepEqual(resources[c.Name], c.Resources) {
			delete(resources, c.Name)
		}
	}
	for c := range containers(pod) {
		if own, differs := resources[c.Name]; differs {
			c.Resources = own
		}
	}
}
