package workload_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestAppliedByFindsOnlyTheToolsOwnApplyOfTheObject(t *testing.T) {
	const apply, update = metav1.ManagedFieldsOperationApply, metav1.ManagedFieldsOperationUpdate
	manifest := metav1.NewFieldsV1(`{"f:spec": {}}`)
	obj := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{
		{Manager: "helm", Operation: apply, Subresource: "scale", FieldsV1: &metav1.FieldsV1{}},
		{Manager: "helm", Operation: update, FieldsV1: &metav1.FieldsV1{}},
		{Manager: "helm", Operation: apply, FieldsV1: manifest},
		{Manager: "kubectl-edit", Operation: update, FieldsV1: &metav1.FieldsV1{}},
	}}}
	rt.Equal(t, "helm's manifest", workload.AppliedBy(obj, "helm").Has(fieldpath.MakePathOrDie("spec")), true)
	rt.Equal(t, "kubectl-edit has none", workload.AppliedBy(obj, "kubectl-edit") == nil, true)
}
