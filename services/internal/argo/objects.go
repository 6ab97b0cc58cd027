package argo

import (
	"context"
	"fmt"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// AddToScheme registers Argo's types.
func AddToScheme(s *runtime.Scheme) error { return rollouts.AddToScheme(s) }

// Wrap returns the object as a Rollout, or nil if it is something else.
func Wrap(obj client.Object) *Rollout {
	if r, ok := obj.(*rollouts.Rollout); ok {
		return &Rollout{Rollout: r}
	}
	return nil
}

// List returns Rollouts, with workloadRef unresolved.
func List(ctx context.Context, reader client.Reader, opts ...client.ListOption) ([]*Rollout, error) {
	var list rollouts.RolloutList
	if err := reader.List(ctx, &list, opts...); err != nil {
		return nil, fmt.Errorf("list Rollouts: %w", err)
	}
	all := make([]*Rollout, len(list.Items))
	for i := range list.Items {
		all[i] = &Rollout{Rollout: &list.Items[i]}
	}
	return all, nil
}

// NewExperiment returns an empty Experiment to read into. Only its metadata matters to Bookend.
func NewExperiment() *metav1.PartialObjectMetadata {
	e := &metav1.PartialObjectMetadata{}
	e.SetGroupVersionKind(rollouts.SchemeGroupVersion.WithKind(KindExperiment))
	return e
}

// ListExperiments returns the metadata of Experiments.
func ListExperiments(ctx context.Context, reader client.Reader, opts ...client.ListOption) ([]metav1.PartialObjectMetadata, error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(rollouts.SchemeGroupVersion.WithKind(KindExperiment + "List"))
	if err := reader.List(ctx, &list, opts...); err != nil {
		return nil, fmt.Errorf("list Experiments: %w", err)
	}
	return list.Items, nil
}
