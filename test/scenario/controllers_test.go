package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestABackgroundAnalysisStartsOnlyAfterThePass(t *testing.T) {
	s := parallel(t)
	s.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: AnalysisTemplate, metadata: {name: errors},
  spec: {metrics: [{name: errors, initialDelay: 1h, interval: 1h, provider: {web: {url: "http://127.0.0.1:1"}}}]}}`)
	web := h.Workload{Kind: "Rollout", Annotations: h.Pre("migrate"),
		Spec: "strategy: {canary: {analysis: {templates: [{templateName: errors}]}, steps: [{setWeight: 50}, {pause: {}}]}}"}
	s.Task("migrate")
	s.Install(web, "migrate")
	own := s.Strategy(web)
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	s.AwaitField(web, ".status.pauseConditions[0].reason", "CanaryPauseStep")
	runs := func() int { return len(strings.Fields(s.Kubectl("get", "analysisruns", "-o", "name"))) }
	h.Equal(t, "analyses during the hold", runs(), 0)
	call.Exit(0)
	s.Await("the analysis", func() error { return h.Differ("analyses", runs(), 1) })
	h.Equal(t, "the strategy", s.Strategy(web), own)
}

const refusingWebhook = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: %s}
webhooks:
- name: refuses.example.com
  sideEffects: None
  admissionReviewVersions: [v1]
  clientConfig: {url: "https://127.0.0.1:1"}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
  matchConditions: [{name: three, expression: "object.spec.template.spec.containers[0].image.endsWith(':3')"}]
  rules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments]}]`

func TestAnAbortedCanaryStaysAbortedWhenAnEditOfItsDeploymentIsRefused(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Kind: "Rollout"}
	referent := func(tag int) string {
		return strings.Replace(h.Workload{Tag: tag}.YAML(), "replicas: 1", "replicas: 0", 1)
	}
	s.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web,
  annotations: {bookend.dev/pre: migrate}},
  spec: {replicas: 2, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web},
  strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}}}`, referent(1))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	s.Apply(referent(2))
	s.Call("migrate").Exit(0)
	s.AwaitReady(web, 2, 1)
	s.AwaitField(web, ".status.currentStepIndex", "1")
	s.Kubectl("patch", web.Target(), "--subresource=status", "--type=merge", "-p", `{"status": {"abort": true}}`)
	s.AwaitState(web, 2, "Failed", "aborted")
	s.AwaitReady(web, 2, 0)

	_, err := s.TryKubectl(fmt.Sprintf(refusingWebhook, s.Name), "create", "-f", "-")
	h.Check(t, err)
	defer s.Kubectl("delete", "validatingwebhookconfiguration", s.Name)
	s.Await("the other webhook", func() error {
		_, err := s.TryKubectl("", "set", "image", "deployment/web", "app="+lab.Busybox(3), "--dry-run=server")
		return h.Lacks(fmt.Sprint(err), "refuses.example.com")
	})
	h.Contains(t, fmt.Sprint(s.TryApply(strings.Replace(referent(4), "name: app", "name: Not_Valid", 1))), "Invalid value")
	// The other webhook may answer before Bookend's has pinned the Rollout.
	s.Await("a pin", func() error {
		h.Contains(t, fmt.Sprint(s.TryApply(referent(3))), "refuses.example.com")
		return h.Differ("its limit", s.Field(web, ".spec.revisionHistoryLimit"), "1000000000")
	})
	s.AwaitField(web, ".spec.revisionHistoryLimit}{.status.abort", "true")
	s.AwaitState(web, 2, "Failed", "aborted")
	h.Equal(t, "pods of the aborted version", len(s.Pods(web, 2)), 0)

	s.Apply(referent(4))
	call := s.Call("migrate")
	s.AwaitField(web, ".spec.strategy.canary.steps[0].pause.duration", "1000000000")
	call.Exit(0)
	s.AwaitReady(web, 4, 1)
}

func TestARollbackGetsPastAStepPlugin(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	web := h.Workload{
		Kind: "Rollout", Spec: "strategy: {canary: {steps: [{setWeight: 50}, {plugin: {name: lab/off}}]}}",
		Annotations: map[string]string{"post": "smoke", "rollback": "true", "done-after": "post"},
	}
	s.Install(web, "smoke")
	s.Deploy(web.WithTag(2))
	s.Call("smoke").Exit(1)
	s.AwaitState(web, 3, "Succeeded")
	s.AwaitField(web, ".status.phase", "Degraded")
}

// It runs alone, so that no other test's DaemonSet sees its node.
func TestAHeldDaemonSetRunsItsOldTemplateOnlyWhereThatFits(t *testing.T) {
	s := world.Space(t)
	defer joinNode(s)()
	const anywhere = "tolerations: [{operator: Exists}]"
	agent := h.Strategies()["DaemonSet"]
	agent.Pod = anywhere + `, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
  {nodeSelectorTerms: [{matchExpressions: [{key: spare, operator: DoesNotExist}]}]}}}`
	s.Kubectl("label", "node", s.Name, "spare=yes")
	s.Task("migrate")
	s.Install(agent, "migrate")
	wider := agent.WithTag(2)
	wider.Pod = anywhere
	s.Deploy(wider)
	call := s.Call("migrate")
	s.AwaitEvent("FailedScheduling")
	s.AwaitReady(agent, 1, 1)
	s.Kubectl("label", "node", s.Name, "spare-")
	s.AwaitReady(agent, 1, 2)

	// With the same affinity in both templates, a node that is taken out of it loses its pod.
	s.Deploy(agent.WithTag(3))
	call.Exit(1)
	s.Call("migrate")
	s.Kubectl("label", "node", s.Name, "spare=yes")
	h.Equal(t, "the node that is left", s.AwaitReady(agent, 1, 1)[0].Spec.NodeName, "lab")
}

func TestAnOperatorOfAHeldStatefulSetNeitherRestartsPodsNorStalls(t *testing.T) {
	s := parallel(t)
	s.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster}}")
	db := h.Strategies()["OnDeleteStatefulSet"]
	s.Task("migrate")
	s.Install(db, "migrate")
	s.Kubectl("patch", db.Target(), "-p", fmt.Sprintf(`{"metadata": {"ownerReferences": [{"apiVersion": "v1",
  "kind": "ConfigMap", "name": "cluster", "uid": %q, "controller": true}]}}`,
		s.Kubectl("get", "configmap/cluster", "-o", "jsonpath={.metadata.uid}")))
	// outdated returns the pods that an operator would delete, once it has seen the generation observed.
	outdated := func(status string) (pods h.Pods) {
		var set appsv1.StatefulSet
		s.Await("the generation", func() error {
			return errors.Join(s.Get("web", &set), h.Differ("observed", set.Status.ObservedGeneration, set.Generation),
				h.Differ("status", set.Annotations[v1alpha1.StatusAnnotation], status))
		})
		return slices.DeleteFunc(s.Pods(db, 1), func(pod corev1.Pod) bool {
			return pod.Labels[appsv1.ControllerRevisionHashLabelKey] == set.Status.UpdateRevision
		})
	}
	s.Deploy(db.WithTag(2))
	call := s.Call("migrate")
	h.Equal(t, "during the hold", len(outdated("Held")), 0)
	call.Exit(1)
	h.Equal(t, "after its failure", len(outdated("Failed")), 0)
	s.Deploy(db.WithTag(3))
	s.Call("migrate").Exit(0)
	// The status may name the new revision a moment after the pass, and an operator looks again when it does.
	s.Await("an outdated pod", func() error { return h.Differ("outdated pods", len(outdated("Deploying")), 1) })
	s.DeletePods(outdated("Deploying")...)
	s.AwaitState(db, 3, "Succeeded")
}

func TestAFailedDeploymentLooksUnavailableToAToolThatReadsOnlyCounts(t *testing.T) {
	s := parallel(t)
	web := h.Strategies()["Deployment"]
	failUpgrade(s, web)
	const counts = ".status.availableReplicas} {.status.unavailableReplicas"
	s.AwaitField(web, ".status.conditions[?(@.type=='Stalled')].status} {"+counts, "True 1 1")
	s.Bookend(0, "unhold", web.Target())
	s.AwaitState(web, 2, "Succeeded")
	s.AwaitField(web, ".status.updatedReplicas} {.status.replicas}{.status.unavailableReplicas", "1 1")
}

func TestAStandInPodIsValidUnderLargerPodLevelLimits(t *testing.T) {
	s := parallel(t)
	db := h.Strategies()["OnDeleteStatefulSet"]
	db.Pod = "resources: {limits: {memory: 64Mi}}"
	if err := s.TryApply(db.YAML()); err != nil {
		// Kubernetes 1.31 has no such field.
		h.Contains(t, err.Error(), "field not declared in schema")
		return
	}
	s.Task("migrate")
	s.Install(db, "migrate")
	next := db.WithTag(2)
	next.Pod = "resources: {limits: {memory: 128Mi}}"
	s.Deploy(next)
	s.Call("migrate")
	s.DeletePods(s.Pods(db, 1)...)
	h.Equal(t, "its request", s.AwaitReady(db, 1, 1)[0].Spec.Resources.Requests.Memory().String(), "64Mi")
}

func TestDoctorWarnsOfPostTasksUnderFlagger(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	s.Deploy(h.Workload{Annotations: map[string]string{"post": "smoke"}})
	s.Apply(strings.Replace(h.Workload{Name: "web-primary"}.YAML(), "labels: {}",
		"ownerReferences: [{apiVersion: flagger.app/v1beta1, kind: Canary, name: web, uid: web, controller: true}]", 1))
	out, _ := lab.Run(t.Context(), "", append([]string{"bookend", "doctor", "-n", s.Name}, s.NATSFlags...)...)
	h.Contains(t, out, "Flagger serves from its copy")
}
