package releasetest

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// InChart has one Helm release own the workload and every Task.
func (w *Workload) InChart() *Workload {
	const key = "meta.helm.sh/release-name"
	w.Around.Workload.Object().GetAnnotations()[key] = "shop"
	for i := range w.Catalog.Tasks {
		metav1.SetMetaDataAnnotation(&w.Catalog.Tasks[i].ObjectMeta, key, "shop")
	}
	return w
}

// Define gives a Task another spec, written in YAML's flow style. The latest release hears of it.
func (w *Workload) Define(name, spec string) *Workload {
	task := &w.Catalog.Tasks[slices.IndexFunc(w.Catalog.Tasks, func(t v1alpha1.Task) bool { return t.Name == name })]
	task.Spec = *YAML[v1alpha1.TaskSpec]("{" + spec + "}")
	task.Generation++
	return w.Set()
}

// ApplySettles tells the latest release that no more changes are expected.
func (w *Workload) ApplySettles() *Workload {
	return w.Offer(&pb.Fact{Kind: &pb.Fact_Settled{Settled: &pb.Settled{Definitions: w.Plan().GetApplyDefinitions()}}})
}

// Scale sets the replicas, in a generation that the controller has seen.
func (w *Workload) Scale(replicas int) *Workload {
	return w.Edit(fmt.Sprintf("{spec: {replicas: %d}}", replicas)).Settle()
}
