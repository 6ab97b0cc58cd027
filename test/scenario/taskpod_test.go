package scenario

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// podOfTask returns the pod template of the Job that the release's task migrate ran.
func podOfTask(s *h.Space, rel *v1alpha1.Release) corev1.PodTemplateSpec {
	s.T.Helper()
	job := &batchv1.Job{}
	h.Check(s.T, s.Get(h.TaskOf(rel, "migrate").RunID, job))
	return job.Spec.Template
}

func TestATasksPodHasTheLabelsThatPoliciesSelectAndNoOthersClaim(t *testing.T) {
	s := parallel(t)
	s.Apply(
		"{apiVersion: v1, kind: Service, metadata: {name: web}, "+
			"spec: {selector: {chart: shop, name: web}, ports: [{port: 80}]}}",
		"{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, "+
			"spec: {maxUnavailable: 1, selector: {matchLabels: {tier: api}}}}",
		"{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: db}, "+
			"spec: {podSelector: {matchLabels: {app: db}}, ingress: [{from: [{podSelector: {matchLabels: {name: web}}}]}]}}",
		h.TaskManifest("migrate", "job: {fromWorkload: {}, command: [migrate]}"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Apply(strings.Replace(web.YAML(), "{labels: {app: web}",
		"{labels: {app: web, chart: shop, name: web, tier: api, db-client: 'true'}", 1))
	pod := podOfTask(s, s.AwaitState(web, 1, "Succeeded"))
	maps.DeleteFunc(pod.Labels, func(key, _ string) bool {
		return strings.Contains(key, "/") || key == "job-name" || key == "controller-uid"
	})
	h.Equal(t, "its labels", pod.Labels, map[string]string{"db-client": "true", "name": "web"})
	h.Equal(t, "autoscalers", pod.Annotations["karpenter.sh/do-not-disrupt"], "true")
}

func TestAPatchFitsATaskBesideAnExclusiveVolumeAndAQuota(t *testing.T) {
	s := parallel(t)
	s.Apply("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: files}, "+
		"spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}}",
		"{apiVersion: v1, kind: ResourceQuota, metadata: {name: small}, spec: {hard: {limits.memory: 1Gi}}}",
		"{apiVersion: v1, kind: ServiceAccount, metadata: {name: migrator}}")
	task := func(patch string) string {
		return h.TaskManifest("migrate", "job: {fromWorkload: {}, command: [migrate], patch: {spec: {"+patch+"}}}")
	}
	web := h.Workload{
		Annotations: h.Pre("migrate"), Pod: "volumes: [{name: uploads, persistentVolumeClaim: {claimName: files}}]",
		Container: "volumeMounts: [{name: uploads, mountPath: /u}], resources: {limits: {memory: 2Gi}}",
	}
	const warning = "the running pods hold volume uploads, whose claim files is ReadWriteOncePod; drop it with job.patch"
	s.Apply(task(""))
	out, err := s.TryKubectl(web.YAML(), "apply", "--server-side", "-f", "-")
	h.Check(t, errors.Join(err, h.Lacks(out, "pre task migrate may never start: "+warning)))
	s.AwaitState(web, 1, "Held", "exceeded quota")

	try := func(patch string) string {
		out, _ := s.TryKubectl("---\n"+task(patch), "apply", "--server-side", "--force-conflicts", "--dry-run=server", "-f",
			"-")
		return out
	}
	h.Contains(t, try(""), "for deployment/web, this task may never start: "+warning)
	h.Contains(t, try("serviceAcountName: a"), "denied", `spec.job.patch: unknown field "spec.serviceAcountName"`)
	h.Contains(t, try("volumes: [{name: upload, $patch: delete}]"), "would fail", "spec.volumes: there is no upload")

	s.Apply(task("serviceAccountName: migrator, volumes: [{name: uploads, $patch: delete}], " +
		"containers: [{name: app, resources: {limits: {memory: 64Mi}}}]"))
	pod := podOfTask(s, s.AwaitState(web, 1, "Deploying"))
	h.Equal(t, "the pod", fmt.Sprint(pod.Spec.ServiceAccountName, pod.Spec.Volumes, pod.Spec.Containers[0].VolumeMounts),
		"migrator[] []")
}

func TestVariablesAreFilledInOrRefused(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("tell", "params: [{name: tenant}, {name: db-name, default: main}]", fmt.Sprintf(
		`http: {url: "%s${BOOKEND_PARAM_tenant}", `+
			`headers: [{name: X-Db, value: "${BOOKEND_PARAM_DB-NAME}/${BOOKEND_KIND}"}]}`,
		s.Puppets.URL())))
	s.Deploy(h.Workload{Annotations: map[string]string{"pre": "tell", "param.tenant": "acme"}})
	call := s.Call("tell")
	call.Exit(0)
	h.Equal(t, "the request", call.Path+" "+call.Header.Get("X-Db"), "acme main/Deployment")
	h.Contains(t, fmt.Sprint(s.TryApply(h.TaskManifest("run", `exec: {command: [run, "${BOOKEND_IMAGE}"]}`))),
		"spec.exec.command[1]: ${BOOKEND_IMAGE} is not filled in")
}

func TestAdmissionAndPlanAgreeOnADefinition(t *testing.T) {
	s := parallel(t)
	for _, c := range []struct {
		manifest, want string
		code           int
	}{
		{h.TaskManifest("a", "mode: nonblocking", "approval: {}"), `Unsupported value: "nonblocking"`, 2},
		{h.TaskManifest("a", "approval: {count: 11}"), "should be less than or equal to 10", 2},
		{h.TaskManifest("a", "job: {fromWorkload: {}}"), "fromWorkload needs a command", 2},
		{h.TaskManifest("a", "approval: {}", `when: "release.kind == 'deployment'"`), `never has "deployment"`, 2},
		{h.TaskManifest("a", `window: {allow: [{from: "9:00", to: "5:00"}]}`), "is open for 20 hours", 0},
		{
			h.TaskManifest("a", "job: {template: {spec: {containers: [{name: a, image: a}, {name: b, image: b}]}}}"),
			"list any that never ends in job.sidecars", 0,
		},
		{
			"{apiVersion: bookend.dev/v1alpha1, kind: Subscription, metadata: {name: a}, " +
				"spec: {url: 'http://a', events: [release.fail]}}", "spec.events", 2,
		},
	} {
		out, err := s.TryKubectl("---\n"+c.manifest, "apply", "--dry-run=server", "-f", "-")
		h.Check(t, errors.Join(h.Lacks(out, c.want), h.Differ("the server refuses it", err != nil, c.code != 0)))
		// These lines end in CR alone.
		input := "---\r{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\r---\r" + c.manifest
		out, err = lab.Run(t.Context(), input, "bookend", "plan", "-n", s.Name, "-f", "-")
		h.Check(t, errors.Join(h.Lacks(out, c.want), h.Differ("plan's exit code", h.ExitCode(err), c.code)))
	}
}
