package plan_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// planWith returns the workload's plan in a namespace that has what this manifest of a catalog says.
func planWith(w *rt.Workload, manifest string) *plan.Plan {
	catalog, other := rt.Catalog(), rt.YAML[plan.Catalog](manifest)
	catalog.Namespace = cmp.Or(other.Namespace, catalog.Namespace)
	catalog.Tasks = append(other.Tasks, catalog.Tasks...)
	catalog.ClusterTasks = append(other.ClusterTasks, catalog.ClusterTasks...)
	settings := plan.ReadSettings(w.Around.Workload.Object().GetAnnotations())
	return plan.Make(w.Around.Workload, settings, catalog, v1alpha1.Blocking)
}

func describe(p *plan.Plan) string {
	var tasks []string
	for _, t := range p.Tasks {
		def, _ := p.Definition(v1alpha1.Phase(t.GetPhase()), t.GetName())
		tasks = append(tasks, strings.Join([]string{
			t.GetPhase(), cmp.Or(def.Kind, "missing"), t.GetName(), t.GetMode(),
		}, " "))
	}
	return strings.Join(tasks, ", ")
}

func TestWhichTasksAPlanHasAndInWhatMode(t *testing.T) {
	const (
		lenient  = "Namespace: {metadata: {annotations: {bookend.dev/mode: advisory}}}\n"
		quiet    = "Tasks: [{metadata: {name: migrate}, spec: {mode: non-blocking, approval: {}}}]\n"
		impostor = "Tasks: [{metadata: {name: review}, spec: {mode: non-blocking, approval: {}}}]\n"
		far      = `ClusterTasks: [{metadata: {name: far}, spec: {approval: {},
  attach: {phase: pre, namespaceSelector: {matchLabels: {team: other}}}}}]`
	)
	for name, c := range map[string]struct {
		*rt.Workload
		catalog, want string
	}{
		"the watcher's mode":   {rt.Deployment("pre=migrate"), "", "pre Task migrate blocking"},
		"the namespace's":      {rt.Deployment("pre=migrate"), lenient, "pre Task migrate advisory"},
		"the task's":           {rt.Deployment("pre=migrate"), lenient + quiet, "pre Task migrate non-blocking"},
		"the workload's":       {rt.Deployment("pre=migrate:blocking"), quiet, "pre Task migrate blocking"},
		"missing":              {rt.Deployment("post=absent"), "", "post missing absent blocking"},
		"a listed ClusterTask": {rt.Deployment("post=alert"), "", "post ClusterTask alert blocking"},
		"attached and listed":  {rt.Deployment("alert", "on-failure=alert"), "", "on-failure ClusterTask alert blocking"},
		"attached elsewhere":   {rt.Deployment(), far, ""},
		"policy takes no mode": {
			rt.Deployment("review", "pre=review:advisory"), lenient, "pre ClusterTask review blocking",
		},
		"policy is not displaced": {rt.Deployment("review", "pre=review"), impostor, "pre ClusterTask review blocking"},
	} {
		p := planWith(c.Workload, c.catalog)
		rt.Equal(t, name, describe(p), c.want)
		rt.Equal(t, name+": the problem", p.Problem, "")
	}
}

func TestAPlanThatCannotBeFollowedSaysWhy(t *testing.T) {
	const (
		cycle    = "Tasks: [{metadata: {name: migrate}, spec: {after: [seed], approval: {}}}]"
		selector = `ClusterTasks: [{metadata: {name: odd}, spec: {approval: {},
  attach: {phase: pre, workloadSelector: {matchExpressions: [{key: a, operator: Like}]}}}}]`
	)
	onNode := rt.Deployment("pre=migrate").Edit("{spec: {template: {spec: {nodeName: a}}}}")
	var crowd []string
	for step := range 5 {
		var names []string
		for i := range plan.MaxTasksPerPhase {
			names = append(names, fmt.Sprint("task", i))
		}
		crowd = append(crowd, fmt.Sprintf("pause.%d=%s", step, strings.Join(names, ",")))
	}
	for want, p := range map[string]*plan.Plan{
		"migrate after seed after migrate": planWith(rt.Deployment("pre=migrate, seed"), cycle),
		"ClusterTask odd: selector":        planWith(rt.Deployment(), selector),
		`unknown mode "lax"`: planWith(rt.Deployment(),
			"Namespace: {metadata: {labels: {bookend.dev/mode: lax}}}"),
		"a Deployment has no pauses": rt.Deployment("pause.1=smoke").Plan(),
		"step 0 is not a pause":      rt.Canary("pause.0=smoke").Plan(),
		"the limit is 128":           rt.Canary(crowd...).Plan(),
		"sets nodeName":              onNode.Plan(),
	} {
		rt.Contains(t, "the problem", p.Problem, want)
	}
}

func TestOnlyOnFailureTasksAttachToAnApp(t *testing.T) {
	plain, labelled := rt.Deployment().Around.Workload, rt.Deployment("alert", "review").Around.Workload
	p := plan.ForApp(plan.Settings{}, rt.Catalog(), v1alpha1.Blocking, plain, labelled)
	rt.Equal(t, "tasks", describe(p), "on-failure ClusterTask alert blocking")
}

func TestATasksTimeoutDependsOnItsExecutor(t *testing.T) {
	const slow = `Tasks: [{metadata: {name: watch}, spec: {metric: {url: u, query: q, for: 10m}}},
  {metadata: {name: quick}, spec: {timeout: 1m, approval: {}}}]`
	for list, want := range map[string]time.Duration{
		"migrate": 5 * time.Minute, "ask": 24 * time.Hour, "quick": time.Minute, "watch": 15 * time.Minute,
	} {
		rt.Equal(t, list, planWith(rt.Deployment("pre="+list), slow).Tasks[0].GetTimeout().AsDuration(), want)
	}
}

func TestAReleaseWaitsForEveryPreTaskButANonBlockingOne(t *testing.T) {
	for setting, want := range map[string]bool{
		"pre=migrate": true, "pre=scan:advisory": true, "pre=ask:non-blocking": false, "post=smoke": false,
	} {
		rt.Equal(t, setting, rt.Deployment(setting).Plan().WaitsFor(v1alpha1.PhasePre), want)
	}
}

func TestWarningsNameWhatIsProbablyAMistake(t *testing.T) {
	for setting, want := range map[string]string{
		"pre=migrate": "", "psot=smoke": "bookend.dev/psot means nothing", "pre=migarte": "pre task migarte is unknown",
		"commit-time=0001-01-01T00:00:00+01:00": "is not the time of a commit",
	} {
		rt.Contains(t, setting, strings.Join(rt.Deployment(setting).Plan().Warnings(), ""), want)
	}
}

func TestATaskThatCannotBeReadWholeWillFail(t *testing.T) {
	w := rt.Deployment("pre=migrate")
	for i := range w.Catalog.Tasks {
		w.Catalog.Tasks[i].Annotations = map[string]string{workload.UnreadableAnnotation: "spec.timeout: too long"}
	}
	rt.Equal(t, "warnings", w.Plan().Warnings(),
		[]string{"pre task migrate will fail: Task migrate: Bookend cannot read its field spec.timeout: too long"})
}
