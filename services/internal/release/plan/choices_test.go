package plan_test

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAChoiceComesFromTheWorkloadThenItsNamespaceThenTheWatcher(t *testing.T) {
	for _, c := range []struct{ own, ofNamespace, want string }{
		{"version=1", "", "true false pods 5"},
		{"version=1", "always", "true true pods 5"},
		{"rollback=False", "always", "false false pods 5"},
		{"done-after=post", "", "true false post 5"},
		{"max-restarts=0", "", "true false pods 0"},
		{"version=1", "maybe", `true false pods 5bookend.dev/rollback of namespace shop: "maybe" is neither`},
	} {
		catalog, w := rt.Catalog(), rt.Deployment(c.own).Around.Workload
		catalog.Defaults = plan.Choices{Rollback: "true", DoneAfter: "pods", MaxRestarts: new(int32(5))}
		catalog.Namespace.Annotations = map[string]string{v1alpha1.RollbackAnnotation: c.ofNamespace}
		p := plan.Make(w, plan.ReadSettings(w.Object().GetAnnotations()), catalog, v1alpha1.Blocking)
		got := fmt.Sprintf("%t %t %s %d%s", p.Rollback, p.RollbackAlways, p.Settings.DoneAfter, p.MaxRestarts, p.Problem)
		rt.Contains(t, c.own+" in "+c.ofNamespace, got, c.want)
	}
}
