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
	s := w.Strategy()
	s.HistoryLimit = nil
	text, _ := json.Marshal(s)
	if w.Strategy().PausesFirst {
		text = append(text, " paused"...)
	}
	return strings.ReplaceAll(string(text), `"`, "")
}

// repin returns the warnings and the refusal.
func repin(r hold.Request, annotations hold.Annotations) string {
	warnings, err := hold.Repin(r, annotations)
	return strings.Join(warnings, "") + rt.Message(err)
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
		{"Rollout", "strategy: {canary: {maxUnavailable: 2}}", "{maxUnavailable:0,maxSurge:1} paused"},
		{"Rollout", "strategy: {canary: {trafficRouting: {}, steps: [{setWeight: 5}]}}", "{} paused"},
		{"StatefulSet", "updateStrategy: {type: Recreate}", "{type:RollingUpdate,partition:1000000000}"},
		{
			"Rollout", "strategy: {canary: {trafficRouting: {}, analysis: {templates: [{templateName: errors}]}}}",
			"{startingStep:1000000000} paused",
		},
		{
			"Rollout", "strategy: {canary: {trafficRouting: {}, analysis: {startingStep: 2, templates: [{templateName: e}]}}}",
			"{startingStep:1000000000} paused",
		},
		{"Rollout", "strategy: {blueGreen: {activeService: web}}", "{autoPromotionEnabled:false}"},
	} {
		user := rt.New(c.kind, "web").Edit("{spec: {revisionHistoryLimit: 1, " + c.spec + "}}").Around.Workload
		pinned := user.Copy()
		rt.Equal(t, "pinning", repin(hold.Request{Old: user, Next: pinned}, hold.Annotations{Hold: "x"}), "")
		rt.Equal(t, c.spec, strategyOf(pinned), c.pin)
		rt.Equal(t, "it keeps every revision", pinned.Strategy().KeepsAllRevisions(), true)
		fixed := user.Copy()
		repin(hold.Request{Old: user, Next: fixed, FixedHistoryLimit: true}, hold.Annotations{Hold: "x"})
		rt.Equal(t, "a limit that cannot change", *fixed.Strategy().HistoryLimit, 1)

		for name, r := range map[string]hold.Request{
			"with a fixed limit": {Old: fixed}, "afterwards": {Old: pinned}, "as a copy": {},
			"in a second call": {Old: pinned, Repeated: true},
		} {
			r.Next = pinned.Copy()
			rt.Equal(t, "unpinning", repin(r, hold.Annotations{}), "")
			rt.Equal(t, c.spec+": "+name, r.Next.Object(), user.Object())
		}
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
		rt.Equal(t, name+": the error",
			repin(hold.Request{Old: old, Next: next, FieldManager: c.manager}, hold.Annotations{}), "")
		rt.Equal(t, name, strategyOf(next), c.want)
	}
}

func TestADamagedStrategyIsRefusedInACopyAndRepairedInPlace(t *testing.T) {
	const pin = "{spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}}"
	for _, damaged := range []string{
		`{"type":`, `{"tpye":"Recreate"}`, `{"type":"OnDelete"}`, `{"maxSurge":"lots"}`,
		`{"maxSurge":0,"maxUnavailable":"0%"}`,
	} {
		old := rt.Deployment("strategy=" + damaged).Edit(pin).Around.Workload
		rt.Contains(t, damaged, repin(hold.Request{Next: old.Copy()}, hold.Annotations{}), "remove it")

		next := old.Copy()
		rt.Contains(t, damaged, repin(hold.Request{Old: old, Next: next}, hold.Annotations{}),
			"the default strategy takes its place")
		rt.Equal(t, damaged, strategyOf(next), "{}")
	}
}

func TestASavedStrategyCountsOnlyBesideItsPin(t *testing.T) {
	for want, w := range map[string]*rt.Workload{
		"{type:Recreate}": rt.Deployment(`strategy={"maxSurge":9}`).Edit("{spec: {strategy: {type: Recreate}}}"),
		"{partition:0}": rt.New("StatefulSet",
			"db").Edit("{spec: {updateStrategy: {rollingUpdate: {partition: 1000000000}}}}"),
	} {
		rt.Equal(t, "the answer", repin(hold.Request{Next: w.Around.Workload}, hold.Annotations{}), "")
		rt.Equal(t, "the strategy", strategyOf(w.Around.Workload), want)
	}
}

func TestAReplacedManifestStatesItsWholeStrategy(t *testing.T) {
	old := rt.Deployment().Edit("{spec: {strategy: {type: Recreate}}}").Around.Workload
	rt.Equal(t, "pinning", repin(hold.Request{Next: old}, hold.Annotations{Hold: "x"}), "")
	const likeThePin = "{spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}}"
	// Terraform sends back the values that it has read.
	for manager, want := range map[string]string{
		"kubectl-replace": "{type:RollingUpdate,maxUnavailable:0,maxSurge:1}", "HashiCorp": "{type:Recreate}",
	} {
		next := rt.Deployment().Edit(likeThePin).Around.Workload
		rt.Equal(t, "unpinning", repin(hold.Request{Old: old, Next: next, FieldManager: manager}, hold.Annotations{}), "")
		rt.Equal(t, manager, strategyOf(next), want)
	}
}

func TestAPinLeavesAnAbortAloneUntilTheReferentHasChanged(t *testing.T) {
	w := rt.Canary().Edit("{spec: {workloadRef: {kind: Deployment, name: web}}, status: {abort: true}}")
	pin := func() string {
		repin(hold.Request{Old: w.Around.Workload.Copy(), Next: w.Around.Workload}, hold.Annotations{Hold: "x"})
		return strategyOf(w.Around.Workload)
	}
	rt.Equal(t, "while it is aborted", pin(), "{maxUnavailable:0,maxSurge:1}")
	rt.Equal(t, "it lacks its pin then", hold.LacksPin(w.Around.Workload), false)
	rt.Equal(t, "it lacks it afterwards", hold.LacksPin(w.Edit("{status: {abort: false}}").Around.Workload), true)
	rt.Equal(t, "after any write", pin(), "{maxUnavailable:0,maxSurge:1} paused")
	rt.Equal(t, "it lacks it now", hold.LacksPin(w.Around.Workload), false)
}

func TestAHoldThatAdmissionMissedLacksItsPin(t *testing.T) {
	rt.Equal(t, "held", hold.LacksPin(rt.Deployment("hold=x").Around.Workload), true)
	rt.Equal(t, "not held", hold.LacksPin(rt.Deployment().Around.Workload), false)
}
