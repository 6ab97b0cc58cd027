package workload

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AppliedBy returns the fields that a tool stated in its last server-side apply. It is nil if the tool has made none.
func AppliedBy(obj Object, fieldManager string) *metav1.FieldsV1 {
	for _, entry := range obj.GetManagedFields() {
		if entry.Manager == fieldManager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == "" {
			return entry.FieldsV1
		}
	}
	return nil
}
