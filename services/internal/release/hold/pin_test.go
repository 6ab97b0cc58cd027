package hold_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func strategyOf(w workload.Workload) string {
	text, _ := json.Marshal(w.Strategy())
	return strings.ReplaceAll(string(text), `"`, "")
}

func TestAPinKeepsEveryOldPodAndGivesTheStrategyBack(t *testing.T) {
	const surgeFirst = "{type:RollingUpdate,maxUnavailable:0,maxSurge:1}"
	for _, c := range []struct{ kind, spec, pin string }{
		{"Deployment", "strategy: {type: Recreate}", surgeFirst},
		{"Deployment", "strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 50%}}", surgeFirst},
		{"DaemonSet", "updateStrategy: {type: RollingUpdate}", surgeFirst},
		{"DaemonSet", "updateStrategy: {type: OnDelete}", "{type:OnDelete}"},
		{"StatefulSet", "updateStrategy: {rollingUpdate: {partition: 2}}", "{type:RollingUpdate,partition:1000000000}"},
		{"StatefulSet", "updateStrategy: {type: OnDelete}", "{type:OnDelete}"},
		{"Rollout", "strategy: {canary: {maxUnavailable: 2}}", "{maxUnavailable:0,maxSurge:1}"},
		{"Rollout", "strategy: {canary: {trafficRouting: {}}}", "{}"},
		{"Rollout", "strategy: {blueGreen: {activeService: web}}", "{}"},
	} {
		user := rt.New(c.kind, "web").Edit("{spec: {" + c.spec + "}}").Around.Workload
		pinned := user.Copy()
		rt.Equal(t, "pinning", rt.Message(hold.Repin(user, pinned, hold.Marks{Hold: "x"}, "")), "")
		rt.Equal(t, c.spec, strategyOf(pinned), c.pin)

		unpinned := pinned.Copy()
		rt.Equal(t, "unpinning", rt.Message(hold.Repin(pinned, unpinned, hold.Marks{}, "")), "")
		rt.Equal(t, c.spec+": afterwards", unpinned.Object(), user.Object())
	}
}

func TestAStrategyThatIsChangedDuringAHoldIsTheUsers(t *testing.T) {
	const (
		applied = `{metadata: {managedFields: [{manager: helm, operation: Apply,
  fieldsV1: {"f:spec": {"f:strategy": {"f:rollingUpdate": {"f:maxUnavailable": {}}}}}}]}}`
		lastApplied = `{metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration:
  '{"spec": {"strategy": {"rollingUpdate": {"maxSurge": 1}}}}'}}}`
		unchanged = "{type:RollingUpdate,maxUnavailable:2,maxSurge:3}"
	)
	for name, c := range map[string]struct{ edit, manager, want string }{
		"no change": {"{}", "helm", unchanged},
		"one field": {
			"{spec: {strategy: {rollingUpdate: {maxSurge: 5}}}}", "", "{type:RollingUpdate,maxUnavailable:2,maxSurge:5}",
		},
		"the pin's own value":  {applied, "helm", "{type:RollingUpdate,maxUnavailable:0,maxSurge:3}"},
		"another tool's field": {applied, "flux", unchanged},
		"the same, client-side": {
			lastApplied, "kubectl-client-side-apply", "{type:RollingUpdate,maxUnavailable:2,maxSurge:1}",
		},
	} {
		w := rt.Deployment(`strategy={"type":"RollingUpdate","maxUnavailable":2,"maxSurge":3}`, "hold=x").
			Edit("{spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}}")
		old := w.Around.Workload.Copy()
		next := w.Edit(c.edit).Around.Workload
		rt.Equal(t, name+": the error", rt.Message(hold.Repin(old, next, hold.Marks{}, c.manager)), "")
		rt.Equal(t, name, strategyOf(next), c.want)
	}
}

func TestADamagedStrategyIsNamed(t *testing.T) {
	old := rt.Deployment(`strategy={"type":`).Around.Workload
	err := hold.Repin(old, old.Copy(), hold.Marks{}, "")
	rt.Contains(t, "the error", rt.Message(err), "bookend.dev/strategy of deployment/web is damaged")
}
