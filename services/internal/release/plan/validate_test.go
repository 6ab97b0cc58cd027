package plan_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestADefinitionIsRefusedWithThePathOfItsMistake(t *testing.T) {
	//nolint:gosec // passIf is no password.
	for spec, want := range map[string]string{
		`params: [{name: db}], lock: "${BOOKEND_NAMESPACE}-${BOOKEND_PARAM_DB}", when: "params.db != ''"`: "",

		`params: [{name: db-name}], http: {url: "http://a/${BOOKEND_PARAM_db-name}", body: "${ bookend_image }"}`: "",
		`exec: {command: [sh, -c, "echo ${BOOKEND_IMAGE}"]}`:                                                      "",
		`when: "release.kind in ['Deployment', 'App'] && 'image' in release.causes"`:                              "",

		`http: {body: "${BOOKEND_PARAM_tenant}"}`:                    "spec.http.body: ${BOOKEND_PARAM_tenant} is not",
		`http: {url: "http://a/${BOOKEND_IMAGE:-a/b}"}`:              "spec.http.url: there is no variable",
		`http: {headers: [{value: "${BOOKEND_IMG}"}]}`:               "spec.http.headers[0].value: there is no variable",
		`metric: {url: "http://$(BOOKEND_NAMESPACE)"}`:               "write ${BOOKEND_NAMESPACE}",
		`exec: {command: [run, "--to=${BOOKEND_IMAGE}"]}`:            "spec.exec.command[1]: ${BOOKEND_IMAGE} is not",
		`when: "release.kind == 'deployment'"`:                       `column 17: release.kind never has "deployment"`,
		`when: "release.kind in ['Deployment', 'sts']"`:              `release.kind never has "sts"`,
		`when: "!('Image' in release.causes)"`:                       `release.causes never has "Image"`,
		`when: "release.causes.exists(c, c == 'update')"`:            `release.causes never has "update"`,
		`when: "release.causes[0] != 'upgrade'"`:                     `release.causes never has "upgrade"`,
		`job: {fromWorkload: {}, patch: {spec: {serviceAcount: a}}}`: `spec.job.patch: unknown field "spec.serviceAcount"`,

		`when: release.replicas`:                                 "spec.when: line 1",
		`http: {passIf: "response.ok"}`:                          "spec.http.passIf: line 1",
		`params: [{name: a-b}, {name: A_B}]`:                     "spec.params[1]: an earlier parameter is BOOKEND_PARAM_A_B",
		`http: {url: "http://a${BOOKEND_PARAM_URL}"}`:            "spec.http.url: ${BOOKEND_PARAM_URL} is not a parameter",
		`metric: {query: "${BOOKEND_PARAM_JOB}"}`:                "spec.metric.query: ${BOOKEND_PARAM_JOB} is not",
		`lock: "${BOOKEND_IMAGE}"`:                               "spec.lock: there is no variable ${BOOKEND_IMAGE}",
		`params: [{name: db}], when: "params.database == ''"`:    "spec.when: line 1, column 7: database is not a parameter",
		`wait: {for: [{apiVersion: v1, kind: Secret, name: a}]}`: "a Secret has no conditions",
		`lock: bank/db`:                                          `spec.lock: "bank/db" is not a name`,
		`wait: {for: [{kind: Job, name: ../x}]}`:                 "spec.wait.for[0].name:",
		`wait: {for: [{kind: Cluster, name: db}]}`:               "spec.wait.for[0].apiVersion:",
		`window: {timeZone: Mars/Olympus}`:                       "spec.window.timeZone:",
		`window: {deny: [{start: 2029-01-01, end: 2099-01-01}]}`: "spec.window: it never opens",
	} {
		rt.Contains(t, spec, rt.Message(plan.Validate(rt.YAML[v1alpha1.TaskSpec]("{"+spec+"}"), rt.Start)), want)
	}
}

func TestAParameterComesFromTheWorkloadThenItsAppThenItsNamespace(t *testing.T) {
	w, catalog := rt.Deployment("pre=all", "param.A=$(workload)"), rt.Catalog()
	catalog.Namespace.Annotations = map[string]string{}
	for _, name := range []string{"a", "b_b", "c"} {
		catalog.Namespace.Annotations[v1alpha1.ParamPrefix+name] = "namespace"
	}
	catalog.ClusterTasks = append(catalog.ClusterTasks, *rt.YAML[v1alpha1.ClusterTask](`{metadata: {name: all}, spec: {
  params: [{name: a}, {name: b-b}, {name: c, default: d}, {name: d, default: d}], lock: "${BOOKEND_PARAM_C}",
  job: {fromWorkload: {}, command: [run]}}}`))
	ofApp := plan.ReadSettings(map[string]string{v1alpha1.ParamPrefix + "a": "app", v1alpha1.ParamPrefix + "B-B": "app"})
	p := plan.Make(w.Around.Workload, plan.ReadSettings(w.Around.Workload.Object().GetAnnotations()).InApp(ofApp),
		catalog, "")
	due := decide.DueTask{Release: w.Deploy(1).History.Head()}
	due.Phase, due.Name, due.Executor = "pre", "all", "job"
	a := p.Prepare(due, plan.Own(w.Around.Workload))
	rt.Equal(t, "the pod's variables", a.Pod.Spec.Containers[0].Env, []corev1.EnvVar{
		{Name: "BOOKEND_PARAM_A", Value: "$$(workload)"}, {Name: "BOOKEND_PARAM_B_B", Value: "app"},
		{Name: "BOOKEND_PARAM_C", Value: "namespace"}, {Name: "BOOKEND_PARAM_D", Value: "d"},
	})
	rt.Equal(t, "a ClusterTask's lock", a.GetLock(), "namespace")
}

func TestAMistakeInAParameterIsNamed(t *testing.T) {
	for want, settings := range map[string][]string{
		"pre task probe cannot run: parameter url is missing":     {"pre=probe"},
		"annotation bookend.dev/param.uri is a parameter of none": {"pre=probe", "param.url=/", "param.uri=/"},
		"has 1025 bytes; the limit is 1024":                       {"param.url=" + strings.Repeat("x", 1025)},
		"give one parameter two values":                           {"param.url=a", "param.URL=b"},
	} {
		p := rt.Deployment(settings...).Plan()
		rt.Contains(t, want, p.Problem+strings.Join(p.Warnings(), ""), want)
	}
	for value, want := range map[string]string{
		"healthz": `"healthz" follows the host`, "/a": `lock: ${BOOKEND_PARAM_URL} gives "/a", which is not a name`,
	} {
		rt.Contains(t, value, rt.Deployment("pre=fetch", "param.url="+value).Plan().Warnings()[0], want)
	}
	rt.Contains(t, "several", param.DescribeMissing([]string{"a", "b"}), "parameters a, b are missing")
}

func TestALikelyMistakeInADefinitionGetsAWarning(t *testing.T) {
	const two = "job: {template: {spec: {containers: [{name: a}, {name: b}]}}"
	for spec, want := range map[string]string{
		`window: {allow: [{from: "9:00", to: "5:00"}]}`:              "for the afternoon, write 17:00",
		`window: {allow: [{from: "9:00", to: "5am"}]}`:               "",
		`window: {allow: [{from: "22:00", to: "5:00"}]}`:             "",
		`window: {allow: [{from: "9:00", to: "17:00"}]}`:             "",
		`job: {command: [echo, "${BOOKEND_IMAGE}"]}`:                 "spec.job.command: only a shell fills in",
		`job: {env: [{name: V, value: "${BOOKEND_IMAGE}"}]}`:         "spec.job.env[0]: only a shell",
		`job: {command: [sh, -ec], args: ["echo ${BOOKEND_IMAGE}"]}`: "",
		two + "}":                "list any that never ends in job.sidecars",
		two + ", sidecars: [b]}": "",
		two + ", sidecars: []}":  "",
	} {
		rt.Contains(t, spec, strings.Join(plan.DefinitionWarnings(rt.YAML[v1alpha1.TaskSpec]("{"+spec+"}")), ""), want)
	}
}

func TestATaskIsRefusedForABadSelectorOrACycle(t *testing.T) {
	for spec, want := range map[string]string{
		"after: [scan]": "",
		"after: [seed]": "spec.after: this makes a cycle: migrate after seed after migrate",
		"attach: {namespaceSelector: {matchExpressions: [{operator: Is}]}}": "spec.attach.namespaceSelector",
		"attach: {workloadSelector: {matchExpressions: [{operator: Is}]}}":  "spec.attach.workloadSelector",
	} {
		task := rt.YAML[v1alpha1.ClusterTask]("{metadata: {namespace: shop, name: migrate}, spec: {" + spec + "}}")
		rt.Contains(t, spec, rt.Message(plan.Admit(task, rt.Catalog(), rt.Start)), want)
	}
}
