package scenario

import (
	"context"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func keptnSpace(t *testing.T) *h.Space {
	t.Helper()
	t.Parallel()
	return world.KeptnSpace(t)
}

// Under kwok a Job succeeds without running.
const anyContainer = "container: {name: c, image: check}"

func jobOf(s *h.Space, rel *v1alpha1.Release, task string) (batchv1.Job, map[string]string) {
	s.T.Helper()
	var job batchv1.Job
	h.Check(s.T, s.Get(h.TaskOf(rel, task).RunID, &job))
	env := map[string]string{}
	for _, v := range job.Spec.Template.Spec.Containers[0].Env {
		env[v.Name] = v.Value
	}
	return job, env
}

func TestKeptnsKeysAreReadWhereverTheyAre(t *testing.T) {
	s := keptnSpace(t)
	s.Apply(h.Keptn("TaskDefinition", "check", anyContainer),
		h.Keptn("AppContext", "shop", "metadata: {stage: dev, owner: app}"))
	for _, c := range []struct {
		h.Workload
		want string
	}{
		{
			h.Workload{
				Name: "a",
				PodAnnotations: "keptn.sh/workload: waiter, keptn.sh/app: shop, keptn.sh/version: V1.0, " +
					"keptn.sh/pre-deployment-tasks: ' check, ', keptn.sh/metadata: owner=me",
			},
			`{"workloadName":"shop-waiter","appName":"shop","appVersion":"","workloadVersion":"v1.0",` +
				`"taskType":"pre","objectType":"Workload",` +
				`"metadata":{"owner":"me","stage":"dev","traceparent":"$(TRACEPARENT)"}}`,
		},
		{
			// Keptn would read only the template here, and drop the task.
			h.Workload{
				Name: "b", Kind: "StatefulSet", PodAnnotations: "app.kubernetes.io/name: cook",
				Labels: "keptn.sh/post-deployment-tasks: check, keptn.sh/container: app",
			},
			`"workloadName":"cook-cook","appName":"cook","appVersion":"","workloadVersion":"1","taskType":"post"`,
		},
		{
			h.Workload{
				Name: "c", Kind: "Rollout",
				Labels: "app.kubernetes.io/name: Hat_Rack, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '2', " +
					"keptn.sh/pre-deployment-tasks: check",
			},
			`"workloadName":"shop-hat-rack","appName":"shop","appVersion":"","workloadVersion":"2"`,
		},
	} {
		s.Deploy(c.Workload)
		_, env := jobOf(s, s.AwaitState(c.Workload, 1, "Succeeded"), "check")
		h.Contains(t, env["KEPTN_CONTEXT"], c.want)
	}
	h.Contains(t, fmt.Sprint(s.TryApply(h.Workload{PodAnnotations: "keptn.sh/workload: w, " +
		"keptn.sh/container: typo"}.YAML())), `there is no container named "typo"`)
}

func TestAKeptnTaskDefinitionsSettingsAndLookupOrder(t *testing.T) {
	s := keptnSpace(t)
	shared := world.NamedSpace(t, "keptn-system")
	shared.Apply(h.Keptn("TaskDefinition", "shared", anyContainer),
		h.Keptn("TaskDefinition", "own", "container: {name: c, image: shadowed}"))
	s.Apply("{apiVersion: v1, kind: ServiceAccount, metadata: {name: checker}}",
		strings.Replace(h.Keptn("TaskDefinition", "own",
			"container: {name: c, image: check, volumeMounts: [{name: a, mountPath: /a}, {name: b, mountPath: /b}]}, retries: "+
				"2, timeout: 90s, "+
				"ttlSecondsAfterFinished: 7200, serviceAccount: {name: checker}, automountServiceAccountToken: {type: false}, "+
				"imagePullSecrets: [{name: pull}]"),
			"name: own", "name: own, labels: {team: shop}", 1))
	web := h.Workload{PodAnnotations: "keptn.sh/workload: web, keptn.sh/pre-deployment-tasks: 'own,shared,late'"}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "there is no KeptnTaskDefinition named late")
	s.Apply(h.Keptn("TaskDefinition", "late", anyContainer))
	rel := s.AwaitState(web, 1, "Succeeded")

	settings := func(task string) string {
		job, _ := jobOf(s, rel, task)
		pod, planned := job.Spec.Template, h.TaskOf(rel, task)
		return fmt.Sprint(planned.Retries, planned.Timeout.Duration, ptr.Deref(job.Spec.TTLSecondsAfterFinished, -1), " ",
			pod.Spec.Containers[0].Image, " ",
			pod.Spec.ServiceAccountName, ptr.Deref(pod.Spec.AutomountServiceAccountToken,
				true), pod.Spec.ImagePullSecrets, len(pod.Spec.Volumes), pod.Labels["team"])
	}
	s.Await("the settings", func() error {
		return h.Differ("settings", []string{settings("own"), settings("shared")}, []string{
			"2 1m30s 7200 check checkerfalse [{pull}] 2shop", "10 5m0s 2100 check true [] 0",
		})
	})
	h.Contains(t, fmt.Sprint(s.TryApply(h.Keptn("TaskDefinition", "both", anyContainer+", deno: {}"))),
		"exactly one of container, python and deno")
}

func TestAKeptnAppsChecksRunOnceForTheWorkloadsThatItLists(t *testing.T) {
	s := keptnSpace(t)
	s.Apply(h.Keptn("TaskDefinition", "check", anyContainer), h.Keptn("TaskDefinition", "promote", anyContainer),
		h.Keptn("AppContext", "shop", "preDeploymentTasks: [check], promotionTasks: [promote]"),
		h.Keptn("App", "shop", "version: '1.3', workloads: [{name: api, version: '1'}, {name: web, version: '2'}]"))
	member := func(name, version string) h.Workload {
		return h.Workload{
			Name:           name,
			PodAnnotations: "keptn.sh/app: shop, keptn.sh/workload: " + name + ", keptn.sh/version: '" + version + "'",
		}
	}
	s.DeployAll([]h.Workload{member("api", "1"), member("web", "9")})
	s.AwaitState(member("web", ""), 1, "Held", "KeptnApp shop does not list workload web with version 9")
	s.AwaitState(h.Shop, 1, "Deploying", "its workload web to be deployed")
	s.Deploy(member("web", "2"))
	_, env := jobOf(s, s.AwaitState(h.Shop, 2, "Succeeded"), "promote")
	h.Contains(t, env["KEPTN_CONTEXT"], `{"workloadName":"","appName":"shop","appVersion":"1.3","workloadVersion":"",`+
		`"taskType":"promotion","objectType":"App"`)
	h.Equal(t, "requests", len(s.Events().Typed(subject.TaskRequested)), 2)
}

// It is not parallel, because a KeptnConfig is the whole cluster's.
func TestAnUnsupportedProviderFailsByNameOrWarnsUnderBlockDeploymentFalse(t *testing.T) {
	s := world.KeptnSpace(t)
	s.Apply(h.Keptn("MetricsProvider", "dd", "type: datadog, targetServer: 'https://example.com'"),
		h.Keptn("Metric", "errors", "provider: {name: dd}, query: q"),
		h.Keptn("EvaluationDefinition", "healthy", "objectives: [{keptnMetricRef: {name: errors}, evaluationTarget: '<1'}]"))
	const reason = "KeptnMetricsProvider dd has the type datadog"
	web := h.Workload{PodAnnotations: "keptn.sh/workload: web, keptn.sh/pre-deployment-evaluations: healthy"}
	s.Deploy(web)
	s.AwaitState(web, 1, "Failed", "evaluation.healthy.1", reason)
	s.AwaitHeld(web, 1)
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), "pre task evaluation.healthy.1 will fail",
		"keptnmetricsprovider/dd")

	own := world.NamedSpace(t, "keptn-system")
	own.Apply(h.Keptn("Config", "keptn",
		"blockDeployment: false, observabilityTimeout: 7m, OTelCollectorUrl: 'otel:4317'"))
	defer own.Kubectl("delete", "keptnconfig", "keptn")
	// A tenant's counts for nothing, although it is the newest.
	s.Apply(h.Keptn("Config", "tenant", "observabilityTimeout: 9m"))
	s.AwaitRelease(web, 1, func(r *v1alpha1.ReleaseStatus) error {
		return h.Differ("mode", r.Tasks[0].Mode, v1alpha1.Advisory)
	})
	s.Deploy(web.WithTag(2))
	h.Equal(t, "deploy timeout", s.AwaitState(web, 2, "Succeeded", reason).Status.Limits.Deploy.Duration, 7*time.Minute)
}

// gateAsKeptnDoes has a webhook put Keptn's gate on the namespace's new pods, until remove is called.
func gateAsKeptnDoes(s *h.Space) (remove func()) {
	s.T.Helper()
	server := httptest.NewTLSServer(&admission.Webhook{Handler: admission.HandlerFunc(func(context.Context,
		admission.Request) admission.Response {
		return admission.Patched("", webhook.JSONPatchOp{
			Operation: "add", Path: "/spec/schedulingGates", Value: []corev1.PodSchedulingGate{{Name: "keptn-prechecks-gate"}},
		})
	})})
	s.T.Cleanup(server.Close)
	bundle := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{
		Type: "CERTIFICATE", Bytes: server.Certificate().Raw,
	}))
	_, err := s.TryKubectl(fmt.Sprintf("---\n{apiVersion: admissionregistration.k8s.io/v1, kind: "+
		"MutatingWebhookConfiguration, metadata: {name: keptn}, webhooks: [{"+
		"name: pods.keptn.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: %q, "+
		"caBundle: %q}, "+
		"namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}, "+
		"rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}]}\n",
		server.URL, bundle, s.Name), "create", "-f", "-")
	h.Check(s.T, err)
	await := func(gates int) {
		s.Await("the webhook", func() error {
			pod := &corev1.Pod{
				ObjectMeta: metav1.ObjectMeta{Namespace: s.Name, Name: "probe"},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: "i"}}},
			}
			return errors.Join(s.Client.Create(s.T.Context(), pod, client.DryRunAll),
				h.Differ("gates", len(pod.Spec.SchedulingGates), gates))
		})
	}
	await(1)
	return func() {
		s.Kubectl("delete", "mutatingwebhookconfiguration", "keptn")
		await(0)
	}
}

func TestEnablingOverKeptnsWorkloadsStartsNoTaskAndItsGatedPodsHaveAWayOut(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, nil)
	s.Apply(h.Keptn("TaskDefinition", "check", anyContainer), h.Keptn("AppContext", "shop", "preDeploymentTasks: [check]"))
	web := h.Workload{
		Replicas: 2, PodAnnotations: "keptn.sh/app: shop, keptn.sh/workload: web, keptn.sh/pre-deployment-tasks: check",
	}
	s.Deploy(web)
	s.AwaitReady(web, 1, 2)
	removeKeptn := gateAsKeptnDoes(s)
	s.Kubectl("scale", web.Target(), "--replicas=3")
	s.Await("a gated pod", func() error { return h.Differ("gated pods", len(s.Pods(web, 1).Gated()), 1) })
	gated := s.Pods(web, 1).Gated()[0].Name
	removeKeptn()

	s.Kubectl("annotate", "namespace", s.Name, "keptn.sh/lifecycle-toolkit=enabled")
	s.AwaitEvents(web, 1, subject.WorkloadAdopted)
	doctor := append([]string{"doctor"}, s.NATSFlags...)
	h.Contains(t, s.Bookend(2, doctor...), "Keptn left it gated", "kubectl delete pod -n "+s.Name+" "+gated)
	s.Kubectl("delete", "pod", gated)
	s.AwaitReady(web, 1, 3)
	s.Bookend(0, doctor...)
	h.Equal(t, "requests and releases", len(s.Events().Typed(subject.TaskRequested, subject.ReleaseStarted)), 0)

	s.Kubectl("annotate", "namespace", s.Name, "keptn.sh/lifecycle-toolkit-")
	s.AwaitEvents(web, 1, subject.WorkloadUnmanaged)
}
