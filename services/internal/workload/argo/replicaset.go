package argo

import (
	"encoding/json"
	"slices"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

const (
	// hashLabel carries the pod hash on a Rollout's ReplicaSets, pods and Experiments.
	hashLabel          = rollouts.DefaultRolloutUniqueLabelKey
	revisionAnnotation = "rollout.argoproj.io/revision"
	ephemeralMetadata  = "rollout.argoproj.io/ephemeral-metadata"
)

func readReplicaSet(obj workload.Object) workload.Record {
	rs, _ := obj.(*appsv1.ReplicaSet)
	return workload.Record{
		Hash: rs.Labels[hashLabel], Number: workload.RevisionNumber(rs, revisionAnnotation), Template: userTemplate(rs),
	}
}

// userTemplate returns a ReplicaSet's template without what Argo added to it.
func userTemplate(rs *appsv1.ReplicaSet) *corev1.PodTemplateSpec {
	t := rs.Spec.Template.DeepCopy()
	delete(t.Labels, hashLabel)
	var added rollouts.PodTemplateMetadata
	if json.Unmarshal([]byte(rs.Annotations[ephemeralMetadata]), &added) == nil {
		for key := range added.Labels {
			delete(t.Labels, key)
		}
		for key := range added.Annotations {
			delete(t.Annotations, key)
		}
	}
	dropAntiAffinity(&t.Spec)
	return t
}

func dropAntiAffinity(spec *corev1.PodSpec) {
	if spec.Affinity == nil || spec.Affinity.PodAntiAffinity == nil {
		return
	}
	anti := spec.Affinity.PodAntiAffinity
	required := &anti.RequiredDuringSchedulingIgnoredDuringExecution
	preferred := &anti.PreferredDuringSchedulingIgnoredDuringExecution
	*required = slices.DeleteFunc(*required, injected)
	*preferred = slices.DeleteFunc(*preferred, func(w corev1.WeightedPodAffinityTerm) bool {
		return injected(w.PodAffinityTerm)
	})
	if len(*required)+len(*preferred) == 0 {
		spec.Affinity.PodAntiAffinity = nil
	}
	if *spec.Affinity == (corev1.Affinity{}) {
		spec.Affinity = nil
	}
}

func injected(term corev1.PodAffinityTerm) bool {
	s := term.LabelSelector
	return s != nil && len(s.MatchExpressions) == 1 && s.MatchExpressions[0].Key == hashLabel
}
