package hold

import (
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// fields is a set of strategy fields.
type fields struct {
	strategyType, maxUnavailable, maxSurge, partition, autoPromotion bool
}

// statedBy returns the strategy fields that this request's manifest states, or that the same tool's last one did.
// Without this, admission could not see that a user asks for the very value that the pin has.
func statedBy(old, next workload.Object, fieldManager string) fields {
	if fieldManager == "kubectl-replace" && !AnnotationsOf(next).Pinned() {
		// Other tools that replace the whole spec may have read the pin's values back, as Terraform does.
		return fields{true, true, true, true, true}
	}
	appliesClientSide := fieldManager == "kubectl-client-side-apply" &&
		workload.LastApplied(old) != workload.LastApplied(next)
	stated := &fieldpath.Set{}
	for _, obj := range []workload.Object{old, next} {
		if applied := workload.AppliedBy(obj, fieldManager); applied != nil {
			stated = stated.Union(applied)
		}
		if manifest, err := value.FromJSON([]byte(workload.LastApplied(obj))); err == nil && appliesClientSide {
			stated = stated.Union(fieldpath.SetFromValue(manifest))
		}
	}
	if stated.Has(fieldpath.MakePathOrDie("metadata", "annotations", v1alpha1.StrategyAnnotation)) {
		// The manifest is a copy of a held workload, so what it states is the pin.
		return fields{}
	}
	// No two fields of a strategy have the same name, whatever the kind.
	names := map[string]bool{}
	spec := stated.WithPrefix(fieldpath.FieldNameElement("spec"))
	for _, strategy := range []string{"strategy", "updateStrategy"} {
		for path := range spec.WithPrefix(fieldpath.FieldNameElement(strategy)).All() {
			if len(path) <= 2 {
				names[ptr.Deref(path[len(path)-1].FieldName, "")] = true
			}
		}
	}
	return fields{
		strategyType: names["type"], maxUnavailable: names["maxUnavailable"], maxSurge: names["maxSurge"],
		partition: names["partition"], autoPromotion: names["autoPromotionEnabled"],
	}
}
