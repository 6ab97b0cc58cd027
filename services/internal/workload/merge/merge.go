// Package merge says how a server-side apply treats a pod template. It stands apart because the schema is client-go's,
// which the rules may not import.
package merge

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// AtomicFields returns the fields of a template that a server-side apply replaces whole, such as `args`.
// It merges the others, such as `env`, item by item.
func AtomicFields(t *corev1.PodTemplateSpec) (*fieldpath.Set, error) {
	holder := &corev1.PodTemplate{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodTemplate"}, Template: *t}
	object, err := applyconfigurations.NewTypeConverter(scheme.Scheme).ObjectToTyped(holder, typed.AllowDuplicates)
	if err != nil {
		return nil, err
	}
	fields, err := object.ToFieldSet()
	if err != nil {
		return nil, err
	}
	return fields.Leaves().WithPrefix(fieldpath.FieldNameElement("template")), nil
}
