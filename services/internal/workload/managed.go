package workload

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// This file reads what tools record on an object about their own writes.

// FieldManager is that of Bookend's writes. Anyone can use it, so admission also looks at the user.
const FieldManager = "bookend"

// Manager is one entry of an object's managedFields.
type Manager struct {
	Name string
	// Applies is set if it has these fields by a server-side apply.
	Applies bool
	Fields  *fieldpath.Set
}

// Managers returns those who have written the object, leaving out writes to its status and its scale.
func Managers(obj Object) (managers []Manager) {
	for _, entry := range obj.GetManagedFields() {
		if entry.Subresource != "" || entry.FieldsV1 == nil {
			continue
		}
		m := Manager{
			Name: entry.Manager, Applies: entry.Operation == metav1.ManagedFieldsOperationApply, Fields: &fieldpath.Set{},
		}
		// The API server wrote it, so it parses.
		_ = m.Fields.FromJSON(entry.FieldsV1.GetRawReader())
		managers = append(managers, m)
	}
	return managers
}

// OwnsImage reports whether the manager has set a container's image. In some versions of a Rollout's schema, the whole
// list of containers is one field.
func (m Manager) OwnsImage() (owns bool) {
	m.Fields.Leaves().Iterate(func(path fieldpath.Path) {
		name := ptr.Deref(path[len(path)-1].FieldName, "")
		owns = owns || name == "image" || name == "containers"
	})
	return owns
}

// AppliedBy returns the fields that a tool stated in its last server-side apply. It is nil if the tool has made none.
func AppliedBy(obj Object, fieldManager string) *fieldpath.Set {
	for _, m := range Managers(obj) {
		if m.Name == fieldManager && m.Applies {
			return m.Fields
		}
	}
	return nil
}

// LastApplied returns the manifest of the last client-side apply, as JSON. It is empty if there has been none.
func LastApplied(obj Object) string { return obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation] }

// LastAppliedTemplate returns that manifest's pod template, or nil.
func LastAppliedTemplate(obj Object) *corev1.PodTemplateSpec {
	var manifest struct {
		Spec struct{ Template *corev1.PodTemplateSpec }
	}
	// A manifest that cannot be read has no template.
	_ = json.Unmarshal([]byte(LastApplied(obj)), &manifest)
	return manifest.Spec.Template
}
