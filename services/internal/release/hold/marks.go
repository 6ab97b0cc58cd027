// Package hold has the rules of a hold: which pods may run, when a workload is pinned, and how it is steered.
package hold

import (
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Marks are Bookend's annotations on a workload. An empty one is absent.
type Marks struct {
	Status, Reason, Hold, Strategy, Awaits, RolledBack, Deployers, Orphans string
}

// MarksOf reads the workload's marks.
func MarksOf(obj workload.Object) Marks {
	a := obj.GetAnnotations()
	return Marks{
		Status: a[v1alpha1.StatusAnnotation], Reason: a[v1alpha1.ReasonAnnotation],
		Hold: a[v1alpha1.HoldAnnotation], Strategy: a[v1alpha1.StrategyAnnotation],
		Awaits: a[v1alpha1.AwaitsAnnotation], RolledBack: a[v1alpha1.RolledBackAnnotation],
		Deployers: a[v1alpha1.DeployersAnnotation], Orphans: a[v1alpha1.OrphansAnnotation],
	}
}

// Set writes the marks to the object in memory.
func (m Marks) Set(obj workload.Object) {
	all := map[string]string{}
	maps.Copy(all, obj.GetAnnotations())
	for key, value := range map[string]string{
		v1alpha1.StatusAnnotation: m.Status, v1alpha1.ReasonAnnotation: m.Reason,
		v1alpha1.HoldAnnotation: m.Hold, v1alpha1.StrategyAnnotation: m.Strategy,
		v1alpha1.AwaitsAnnotation: m.Awaits, v1alpha1.RolledBackAnnotation: m.RolledBack,
		v1alpha1.DeployersAnnotation: m.Deployers, v1alpha1.OrphansAnnotation: m.Orphans,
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

// NewTemplate is a template that the watcher gives a workload, with the mark that goes with it.
type NewTemplate struct {
	*corev1.PodTemplateSpec
	RolledBack string
}

// Set writes both to the object that has the workload's template, in memory.
func (t NewTemplate) Set(w workload.Workload) {
	*w.Template() = *t.PodTemplateSpec
	// Admission does not see a template in any other kind of object, and so could never take the mark off.
	if ref := w.Reference(); ref == nil || ref.Kind == workload.KindDeployment {
		marks := MarksOf(w.TemplateHolder())
		marks.RolledBack = t.RolledBack
		marks.Set(w.TemplateHolder())
	}
}
