package argo

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

func (r *rollout) Template() *corev1.PodTemplateSpec {
	if r.Spec.WorkloadRef == nil {
		return &r.Spec.Template
	}
	switch referent := r.referent.(type) {
	case *appsv1.Deployment:
		return &referent.Spec.Template
	case *appsv1.ReplicaSet:
		return &referent.Spec.Template
	case *corev1.PodTemplate:
		return &referent.Template
	}
	return nil
}

func (r *rollout) Reference() *workload.Reference {
	if r.Spec.WorkloadRef == nil {
		return nil
	}
	ref := &workload.Reference{Kind: r.Spec.WorkloadRef.Kind, Name: r.Spec.WorkloadRef.Name}
	switch ref.Kind {
	case workload.KindDeployment:
		ref.Into = &appsv1.Deployment{}
	case "ReplicaSet":
		ref.Into = &appsv1.ReplicaSet{}
	case "PodTemplate":
		ref.Into = &corev1.PodTemplate{}
	}
	return ref
}

func (r *rollout) Resolve(referent workload.Object) { r.referent = referent }

func (r *rollout) TemplateHolder() workload.Object {
	if r.Spec.WorkloadRef == nil {
		return r.Rollout
	}
	return r.referent
}
