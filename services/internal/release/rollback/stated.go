package rollback

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// recordFits reports whether the tool's record of its manifest could be that of the failed template.
// A server-side apply records which fields it stated, and a client-side one records the manifest.
func (r Request) recordFits(failed *corev1.PodTemplateSpec) bool {
	stated := appliedFields(r.Next.Object(), r.FieldManager)
	if stated == nil {
		return r.reappliedTemplate() != nil
	}
	// A pointer to a struct always has a value.
	next, _ := value.NewValueReflect(r.Next.Template())
	barred, _ := value.NewValueReflect(failed)
	fits := true
	stated.Leaves().Iterate(func(path fieldpath.Path) {
		asked, had := valueAt(next, path), valueAt(barred, path)
		switch {
		case asked == nil: // Argo drops a Rollout's empty fields, such as `annotations: {}`.
		case had != nil && value.Equals(asked, had):
		case had == nil && (asked.IsMap() || asked.IsList()) && r.failedManifestStated(path):
		default:
			fits = false
		}
	})
	return fits
}

// failedManifestStated tells `resources: {}` over what the good template left from a whole value, such as `args`.
// The record shows both alike. While the failure shows, the tool's previous record is that of the failed manifest.
func (r Request) failedManifestStated(path fieldpath.Path) bool {
	before := appliedFields(r.Old.Object(), r.FieldManager)
	return r.Old.Object().GetAnnotations()[v1alpha1.RolledBackAnnotation] != "" && before != nil && before.Has(path)
}

// reappliedTemplate returns the template of a client-side apply, or nil if it is not the one that was applied before.
func (r Request) reappliedTemplate() *corev1.PodTemplateSpec {
	applied := lastAppliedTemplate(r.Next.Object())
	if !equality.Semantic.DeepEqual(applied, lastAppliedTemplate(r.Old.Object())) {
		return nil
	}
	return applied
}

// lastAppliedTemplate returns the template of the last client-side apply, or nil.
func lastAppliedTemplate(obj workload.Object) *corev1.PodTemplateSpec {
	var manifest struct {
		Spec struct{ Template *corev1.PodTemplateSpec }
	}
	// What cannot be read states nothing.
	_ = json.Unmarshal([]byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &manifest)
	return manifest.Spec.Template
}

// appliedFields returns the fields of the template that the tool applied server-side. It is nil if the tool never has.
func appliedFields(obj workload.Object, fieldManager string) *fieldpath.Set {
	applied := workload.AppliedBy(obj, fieldManager)
	if applied == nil {
		return nil
	}
	fields := &fieldpath.Set{}
	// The API server wrote it.
	_ = fields.FromJSON(applied.GetRawReader())
	return fields.WithPrefix(fieldpath.FieldNameElement("spec")).WithPrefix(fieldpath.FieldNameElement("template"))
}

// valueAt returns the value at the path, or nil if there is none or it is an empty map.
func valueAt(v value.Value, path fieldpath.Path) value.Value {
	switch {
	case v.IsMap() && v.AsMap().Empty():
	case len(path) == 0:
		return v
	case v.IsMap() && path[0].FieldName != nil:
		if field, found := v.AsMap().Get(*path[0].FieldName); found {
			return valueAt(field, path[1:])
		}
	case v.IsList() && path[0].Key != nil:
		for i := range v.AsList().Length() {
			if item := v.AsList().At(i); hasKey(item.AsMap(), *path[0].Key) {
				return valueAt(item, path[1:])
			}
		}
	}
	return nil
}

// hasKey takes an absent field as equal. A key has defaults, such as a protocol, that a Rollout's template lacks.
func hasKey(item value.Map, key value.FieldList) bool {
	return !slices.ContainsFunc(key, func(part value.Field) bool {
		have, found := item.Get(part.Name)
		return found && !value.Equals(have, part.Value)
	})
}
