package unused

import (
	"cmp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

func init() { keepers = append(keepers, keeper{kinds: scalable, keep: scaledByKEDA}) }

// scaledByKEDA reads two fields, which is not worth depending on KEDA's types for.
func scaledByKEDA(s *snapshot, kept refs) {
	kind := schema.GroupVersionKind{Group: "keda.sh", Version: "v1alpha1", Kind: "ScaledObject"}
	for _, obj := range s.objects(kind, s.namespace, func() (client.ObjectList, error) {
		page := &unstructured.UnstructuredList{}
		page.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		return page, nil
	}) {
		if scaled, ok := obj.(*unstructured.Unstructured); ok {
			targetKind, _, _ := unstructured.NestedString(scaled.Object, "spec", "scaleTargetRef", "kind")
			name, _, _ := unstructured.NestedString(scaled.Object, "spec", "scaleTargetRef", "name")
			kept[ref{cmp.Or(targetKind, workload.KindDeployment), scaled.GetNamespace(), name}] = true
		}
	}
}
