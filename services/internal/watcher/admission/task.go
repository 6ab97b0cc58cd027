package admission

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

// task refuses what a schema cannot see: a cycle through other tasks, and a selector, an expression or a window
// that does not parse.
func (h *Hooks) task(ctx context.Context, req admission.Request) (admission.Response, error) {
	// A Task's fields are among a ClusterTask's.
	var task v1alpha1.ClusterTask
	if err := json.Unmarshal(req.Object.Raw, &task); err != nil {
		// The schema's own error, which comes next, names the field.
		return admission.Allowed(""), nil //nolint:nilerr
	}
	if a := task.Spec.Attach; a != nil {
		for field, selector := range map[string]*metav1.LabelSelector{
			"namespaceSelector": a.NamespaceSelector, "workloadSelector": a.WorkloadSelector,
		} {
			if _, err := metav1.LabelSelectorAsSelector(selector); err != nil {
				return admission.Denied(fmt.Sprintf("spec.attach.%s: %v", field, err)), nil
			}
		}
	}
	if err := plan.Validate(&task.Spec.TaskSpec, h.Clock.Now()); err != nil {
		return admission.Denied(err.Error()), nil
	}
	if len(task.Spec.After) == 0 {
		return admission.Allowed(""), nil
	}
	catalog, err := h.Inventory.Catalog(ctx, &corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{Name: req.Namespace},
	}, cache.Live)
	if err != nil {
		return admission.Response{}, err
	}
	cycle := plan.Cycle(task.Name, func(name string) []string {
		if name == task.Name {
			return task.Spec.After
		}
		if other, found := catalog.Lookup(name, req.Namespace == ""); found {
			return other.After
		}
		return nil
	})
	if cycle != nil {
		return admission.Denied("spec.after: this makes a cycle: " + strings.Join(cycle, " after ")), nil
	}
	return admission.Allowed(""), nil
}
