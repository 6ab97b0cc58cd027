package taskpod

import (
	"fmt"
	"regexp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Neighbours are the selectors by which other objects of the namespace would take the task's pod for the workload's.
type Neighbours struct {
	// Claims are those of Services, disruption budgets and workloads. The pod must match none.
	Claims []*metav1.LabelSelector
	// Policies are those of NetworkPolicies. The pod should match them as the workload's pods do.
	Policies []*metav1.LabelSelector
}

// Inheritance returns as many of the workload's labels as the pod can have without being claimed. Where it must lose
// one of several, it keeps those that a policy reads.
func (p *Pod) Inheritance(n Neighbours) labels.Set {
	own, all := labels.Set(p.Labels), labels.Merge(p.Inheritable, p.Labels)
	// No choice of labels escapes a selector that matches the pod as it is.
	claims := slices.DeleteFunc(compile(slices.Concat(n.Claims, p.repels)), func(s labels.Selector) bool {
		return s.Matches(own)
	})
	wanted := sets.New[string]()
	for _, policy := range compile(n.Policies) {
		if requirements, _ := policy.Requirements(); policy.Matches(all) {
			for _, r := range requirements {
				wanted.Insert(r.Key())
			}
		}
	}
	keys, inherited := sets.KeySet(p.Inheritable), labels.Set{}
	for _, key := range slices.Concat(sets.List(keys.Intersection(wanted)), sets.List(keys.Difference(wanted))) {
		inherited[key] = p.Inheritable[key]
		with := labels.Merge(own, inherited)
		if slices.ContainsFunc(claims, func(s labels.Selector) bool { return s.Matches(with) }) {
			delete(inherited, key)
		}
	}
	return inherited
}

// compile leaves out a selector that is absent or invalid, since that selects nothing.
func compile(selectors []*metav1.LabelSelector) (compiled []labels.Selector) {
	for _, selector := range selectors {
		if s, err := metav1.LabelSelectorAsSelector(selector); err == nil && selector != nil {
			compiled = append(compiled, s)
		}
	}
	return compiled
}

var labelReference = regexp.MustCompile(`^metadata\.labels\['(.+)'\]$`)

// hashLabels are those in which a controller gives each pod its template's hash.
var hashLabels = []string{
	appsv1.DefaultDeploymentUniqueLabelKey, appsv1.ControllerRevisionHashLabelKey, "rollouts-pod-template-hash",
}

// pinLabelReferences has the downward API give the workload's value of a label, even if the task's pod lacks it.
func (p *Pod) pinLabelReferences(podHash string) {
	valueOf := func(ref *corev1.ObjectFieldSelector) (value string, known bool) {
		match := labelReference.FindStringSubmatch(ptr.Deref(ref, corev1.ObjectFieldSelector{}).FieldPath)
		switch {
		case match == nil:
			return "", false
		case slices.Contains(hashLabels, match[1]):
			return podHash, true
		}
		return p.Inheritable.Lookup(match[1])
	}
	for c := range containers(&p.Spec) {
		for i, v := range c.Env {
			if value, known := valueOf(ptr.Deref(v.ValueFrom, corev1.EnvVarSource{}).FieldRef); known {
				c.Env[i] = corev1.EnvVar{Name: v.Name, Value: value}
			}
		}
	}
	// A file cannot have a literal value, so it reads an annotation.
	for i, file := range downwardFiles(&p.Spec) {
		if value, known := valueOf(file.FieldRef); known {
			key := fmt.Sprint(v1alpha1.Prefix, "label-", i)
			p.Annotations[key], file.FieldRef.FieldPath = value, "metadata.annotations['"+key+"']"
		}
	}
}

func downwardFiles(spec *corev1.PodSpec) (files []corev1.DownwardAPIVolumeFile) {
	for _, v := range spec.Volumes {
		files = append(files, ptr.Deref(v.DownwardAPI, corev1.DownwardAPIVolumeSource{}).Items...)
		for _, source := range ptr.Deref(v.Projected, corev1.ProjectedVolumeSource{}).Sources {
			files = append(files, ptr.Deref(source.DownwardAPI, corev1.DownwardAPIProjection{}).Items...)
		}
	}
	return files
}
