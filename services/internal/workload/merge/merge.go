// Package merge gives a pod template the schema by which the API server merges it. It stands apart because the schema
// is client-go's, which the rules may not import.
package merge

import (
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

var converter = sync.OnceValue(func() managedfields.TypeConverter {
	return applyconfigurations.NewTypeConverter(scheme.Scheme)
})

// Typed returns the template without its restart time, under the path that it has in a workload's managedFields.
func Typed(t *corev1.PodTemplateSpec) (*typed.TypedValue, error) {
	holder := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Template: *workload.WithoutRestart(t)}}
	holder.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind(workload.KindDeployment))
	return converter().ObjectToTyped(holder, typed.AllowDuplicates)
}
