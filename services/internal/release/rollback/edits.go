package rollback

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Up to a4a51d6, Bookend edited the annotations of a workload that it had rolled back. This takes those edits out.

const lastAppliedEdit = `"` + v1alpha1.RolledBackAnnotation + `":""`

// WithoutOldEdits returns the workload's annotations as its user wrote them, and whether any was edited.
func WithoutOldEdits(obj workload.Object) (clean map[string]string, edited bool) {
	if obj.GetAnnotations()[v1alpha1.RolledBackAnnotation] == "" {
		return obj.GetAnnotations(), false
	}
	clean = maps.Clone(obj.GetAnnotations())
	for key, value := range clean {
		switch key {
		case v1alpha1.RollbackAnnotation, v1alpha1.Prefix + string(v1alpha1.PhasePost):
			clean[key] = strings.TrimSuffix(value, "\t")
		case corev1.LastAppliedConfigAnnotation:
			clean[key] = strings.NewReplacer(lastAppliedEdit+",", "", lastAppliedEdit, "").Replace(value)
		}
	}
	return clean, !maps.Equal(clean, obj.GetAnnotations())
}

// HasOldEdits reports whether WithoutOldEdits would change anything.
func HasOldEdits(obj workload.Object) bool {
	_, edited := WithoutOldEdits(obj)
	return edited
}
