package workload

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// ObjectList is a list of the Kubernetes API.
type ObjectList interface {
	metav1.ListInterface
	runtime.Object
}

// Kind is what the registry needs to know of a kind of workload.
type Kind struct {
	schema.GroupVersionKind
	// Resource is the plural in the API's paths, and ShortName what kubectl takes for it.
	Resource, ShortName string
	// AddToScheme is set for a custom resource. A cluster may lack such a kind.
	AddToScheme func(*runtime.Scheme) error

	// New returns an empty workload to read into.
	New     func() Workload
	NewList func() ObjectList
	// Wrap returns nil for an object of another kind.
	Wrap func(Object) Workload

	// Revisions says what the controller keeps its templates in.
	Revisions RevisionKind
	// ReadRevision takes an object of that kind.
	ReadRevision func(Object) Record
	// AnnotatedThroughStatus is set if annotations can be patched through the status subresource, and any other patch
	// of them raises the generation.
	AnnotatedThroughStatus bool
	// AtomicLists is set if an apply may replace a list of the template whole, which a built-in kind would merge by key.
	AtomicLists bool
	// Experiments is set if the controller also runs a template through objects of another kind.
	Experiments *Experiments
}

// Experiments are objects between a workload and some of its ReplicaSets.
// Their pods try a template out, so they wait for that template's release.
type Experiments struct {
	schema.GroupVersionKind
	// HashLabel has the pod hash of the template that is tried out.
	HashLabel string
}

// New returns an empty experiment to read into. Only its metadata matters.
func (t *Experiments) New() *metav1.PartialObjectMetadata {
	experiment := &metav1.PartialObjectMetadata{}
	experiment.SetGroupVersionKind(t.GroupVersionKind)
	return experiment
}

// NewList returns an empty list of experiments to read into.
func (t *Experiments) NewList() *metav1.PartialObjectMetadataList {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(t.GroupVersion().WithKind(t.Kind + "List"))
	return list
}

// Custom reports whether the kind is a custom resource.
func (k *Kind) Custom() bool { return k.AddToScheme != nil }

// Wrapper returns a Kind's Wrap, which gives nil for an object that is no T.
func Wrapper[T Object](wrap func(T) Workload) func(Object) Workload {
	return func(obj Object) Workload {
		if typed, ok := obj.(T); ok {
			return wrap(typed)
		}
		return nil
	}
}
