package argo

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Resolve reads the object that workloadRef names, if any. Template stays nil while that object is missing.
// A Deployment comes from deployments, which may be a cache; the rarer kinds come from live.
func (r *Rollout) Resolve(ctx context.Context, deployments, live client.Reader) error {
	ref := r.Spec.WorkloadRef
	if ref == nil {
		return nil
	}
	var referent client.Object
	reader := live
	switch ref.Kind {
	case workload.KindDeployment:
		referent, reader = &appsv1.Deployment{}, deployments
	case "ReplicaSet":
		referent = &appsv1.ReplicaSet{}
	case "PodTemplate":
		referent = &corev1.PodTemplate{}
	default:
		return nil
	}
	err := reader.Get(ctx, client.ObjectKey{Namespace: r.Namespace, Name: ref.Name}, referent)
	if err == nil {
		r.Referent = referent
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("read the workloadRef of Rollout %s: %w", r.Name, err)
	}
	return nil
}

func referentTemplate(obj client.Object) *corev1.PodTemplateSpec {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return &o.Spec.Template
	case *appsv1.ReplicaSet:
		return &o.Spec.Template
	case *corev1.PodTemplate:
		return &o.Template
	}
	return nil
}

// ReferredDeployment returns the name of the Deployment that workloadRef names, or nothing.
func (r *Rollout) ReferredDeployment() string {
	if ref := r.Spec.WorkloadRef; ref != nil && ref.Kind == workload.KindDeployment {
		return ref.Name
	}
	return ""
}
