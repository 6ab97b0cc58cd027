package keptn

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	lifecycle = schema.GroupVersion{Group: "lifecycle.keptn.sh", Version: "v1"}
	metrics   = schema.GroupVersion{Group: "metrics.keptn.sh", Version: "v1"}
	options   = schema.GroupVersion{Group: "options.keptn.sh", Version: "v1alpha1"}
)

type kind struct {
	schema.GroupVersionKind
	object client.Object
	list   client.ObjectList
}

func allKinds() []kind {
	return []kind{
		{lifecycle.WithKind("KeptnTaskDefinition"), &TaskDefinition{}, &TaskDefinitionList{}},
		{lifecycle.WithKind("KeptnApp"), &App{}, &AppList{}},
		{lifecycle.WithKind("KeptnAppContext"), &AppContext{}, &AppContextList{}},
		{lifecycle.WithKind("KeptnEvaluationDefinition"), &EvaluationDefinition{}, &EvaluationDefinitionList{}},
		{metrics.WithKind("KeptnMetric"), &Metric{}, &MetricList{}},
		{metrics.WithKind("KeptnMetricsProvider"), &MetricsProvider{}, &MetricsProviderList{}},
		{options.WithKind("KeptnConfig"), &Config{}, &ConfigList{}},
	}
}

// AddToScheme registers the kinds of Keptn's that Bookend reads.
func AddToScheme(s *runtime.Scheme) error {
	for _, k := range allKinds() {
		s.AddKnownTypeWithName(k.GroupVersionKind, k.object)
		s.AddKnownTypeWithName(k.GroupVersion().WithKind(k.Kind+"List"), k.list)
	}
	for _, version := range []schema.GroupVersion{lifecycle, metrics, options} {
		metav1.AddToGroupVersion(s, version)
	}
	return nil
}

// Objects returns an empty object of each kind.
func Objects() []client.Object {
	var objects []client.Object
	for _, k := range allKinds() {
		objects = append(objects, k.object)
	}
	return objects
}

// Lists returns an empty list of each kind.
func Lists() []client.ObjectList {
	var lists []client.ObjectList
	for _, k := range allKinds() {
		lists = append(lists, k.list)
	}
	return lists
}

// Owns reports whether the object is of one of these kinds.
func Owns(obj client.Object) bool {
	switch obj.(type) {
	case *TaskDefinition, *App, *AppContext, *EvaluationDefinition, *Metric, *MetricsProvider, *Config:
		return true
	}
	return false
}
