// Package hold pins and unpins workloads, and gates and ungates pods.
package hold

import (
	"maps"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// FieldManager marks Bookend's own writes, the only ones that may change its annotations.
const FieldManager = "bookend"

// Marks are Bookend's annotations on a workload. An empty one is absent.
type Marks struct {
	Status, Reason, Hold, Strategy string
}

// MarksOf reads the workload's marks.
func MarksOf(obj client.Object) Marks {
	a := obj.GetAnnotations()
	return Marks{
		Status: a[v1alpha1.StatusAnnotation], Reason: a[v1alpha1.ReasonAnnotation],
		Hold: a[v1alpha1.HoldAnnotation], Strategy: a[v1alpha1.StrategyAnnotation],
	}
}

// Set writes the marks to the object in memory.
func (m Marks) Set(obj client.Object) {
	all := map[string]string{}
	maps.Copy(all, obj.GetAnnotations())
	for key, value := range map[string]string{
		v1alpha1.StatusAnnotation: m.Status, v1alpha1.ReasonAnnotation: m.Reason,
		v1alpha1.HoldAnnotation: m.Hold, v1alpha1.StrategyAnnotation: m.Strategy,
	} {
		all[key] = value
		if value == "" {
			delete(all, key)
		}
	}
	obj.SetAnnotations(all)
}

// Pinned reports whether the workload's strategy is Bookend's and not its user's.
func (m Marks) Pinned() bool { return m.Strategy != "" }
