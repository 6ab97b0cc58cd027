// Package hold has the rules of a hold: which pods may run, when a workload is pinned, and how it is steered.
package hold

import (
	"maps"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Marks are Bookend's annotations on a workload. An empty one is absent.
type Marks struct {
	Status, Reason, Hold, Strategy string
}

// MarksOf reads the workload's marks.
func MarksOf(obj workload.Object) Marks {
	a := obj.GetAnnotations()
	return Marks{
		Status: a[v1alpha1.StatusAnnotation], Reason: a[v1alpha1.ReasonAnnotation],
		Hold: a[v1alpha1.HoldAnnotation], Strategy: a[v1alpha1.StrategyAnnotation],
	}
}

// Set writes the marks to the object in memory.
func (m Marks) Set(obj workload.Object) {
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
