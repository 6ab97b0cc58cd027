package rollback

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// recordFits reports whether the tool's record of its manifest could be that of the failed template.
// A server-side apply records which fields it stated, and a client-side one records the manifest.
func (r Request) recordFits(failed *corev1.PodTemplateSpec) bool {
	stated := appliedFields(r.Next.Object(), r.FieldManager)
	if stated == nil {
		return r.reappliedTemplate() != nil
	}
	mergesLists := !kinds.Named(r.Next.Kind()).AtomicLists
	// A pointer to a struct always has a value.
	next, _ := value.NewValueReflect(r.Next.Template())
	barred, _ := value.NewValueReflect(failed)
	fits := true
	stated.Leaves().Iterate(func(path fieldpath.Path) {
		asked := valueAt(next, path)
		// The manifest has this field empty, as in `resources: {}`. Whatever is in it was there before.
		if asked == nil || (asked.IsMap() || asked.IsList() && mergesLists) && !r.Atomic.Has(path) {
			return
		}
		had := valueAt(barred, path)
		fits = fits && had != nil && value.Equals(asked, had)
	})
	return fits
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
