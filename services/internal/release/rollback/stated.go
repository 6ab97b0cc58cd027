package rollback

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// statesTheSame reports whether the tool's record of its manifest shows the same template as before.
// A server-side apply records which fields it stated, and a client-side one records the manifest.
func (r Request) statesTheSame() bool {
	was, now := appliedFields(r.Old.Object(), r.FieldManager), appliedFields(r.Next.Object(), r.FieldManager)
	if now == nil {
		return r.reappliedTemplate() != nil
	}
	if was == nil {
		return false
	}
	// A pointer to a struct always has a value.
	template, _ := value.NewValueReflect(r.Next.Template())
	// Argo drops a Rollout's empty fields, such as `annotations: {}`, so each apply seems to add them.
	same := true
	now.Difference(was).Iterate(func(added fieldpath.Path) { same = same && !hasField(template, added) })
	return same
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

// hasField reports whether there is a value at the path. An empty list or map of a template counts as none.
func hasField(v value.Value, path fieldpath.Path) bool {
	switch {
	case len(path) == 0:
		return true
	case v.IsMap() && path[0].FieldName != nil:
		field, found := v.AsMap().Get(*path[0].FieldName)
		return found && hasField(field, path[1:])
	case v.IsList() && path[0].Key != nil:
		for i := range v.AsList().Length() {
			if item := v.AsList().At(i); hasKey(item.AsMap(), *path[0].Key) {
				return hasField(item, path[1:])
			}
		}
	}
	return false
}

// hasKey takes an absent field as equal. A key has defaults, such as a protocol, that a Rollout's template lacks.
func hasKey(item value.Map, key value.FieldList) bool {
	return !slices.ContainsFunc(key, func(part value.Field) bool {
		have, found := item.Get(part.Name)
		return found && !value.Equals(have, part.Value)
	})
}
