package unused

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func template(kind, name, includes string) string {
	return fmt.Sprintf("{apiVersion: argoproj.io/v1alpha1, kind: %sAnalysisTemplate, metadata: {name: %s}, spec: "+
		"{templates: [%s]}}", kind, name, includes)
}

func TestEachKindOfReferenceToAnAnalysisTemplate(t *testing.T) {
	h.Check(t, withArgo())
	s, other := world.SpaceWith(t, nil), world.SpaceWith(t, nil)
	// Each place refers to a template of its own name in both scopes. So missing one place, or one scope, flags it.
	both := func(name, more string) string {
		s.Apply(template("", name, ""), template("Cluster", name+"-c", ""))
		return fmt.Sprintf("{templateName: %s, %s}, {templateName: %[1]s-c, clusterScope: true, %s}",
			name, more, strings.Replace(more, "name: a", "name: b", 1))
	}
	rollout := func(name, strategy string) string {
		return h.Workload{Kind: "Rollout", Name: name, Spec: "strategy: {" + strategy + "}"}.YAML()
	}
	s.Apply(
		rollout("canary", "canary: {analysis: {templates: ["+both("background",
			"")+"]}, steps: [{analysis: {templates: ["+both("step", "")+"]}}, "+
			"{experiment: {templates: [{name: t, specRef: canary}], analyses: ["+both("experiment", "name: a")+"]}}]}"),
		rollout("blue", "blueGreen: {activeService: s, prePromotionAnalysis: {templates: ["+both("pre",
			"")+"]}, postPromotionAnalysis: {templates: ["+both("post", "")+"]}}"),
		"{apiVersion: argoproj.io/v1alpha1, kind: Experiment, metadata: {name: alone}, spec: {templates: [], analyses: ["+
			both("standalone", "name: a")+"]}}",
		template("", "outer", both("included", "")),
		template("Cluster", "outer-c", both("through", "")),
		template("", "scoped", ""), template("Cluster", "scoped", ""), template("", "plain", ""),
		template("Cluster", "plain", ""),
		rollout("scopes", "canary: {analysis: {templates: [{templateName: scoped, clusterScope: true}, {templateName: "+
			"plain}, {templateName: outer-c, clusterScope: true}]}}"),
		template("", "foreign", ""), template("Cluster", "foreign-c", ""), template("Cluster", "nobodys", ""),
	)
	other.Apply(rollout("far", "canary: {analysis: {templates: [{templateName: foreign}, {templateName: foreign-c, "+
		"clusterScope: true}]}}"), template("", "through", ""))

	h.Equal(t, "findings", flagged(s, "at,cat"), []string{
		"AnalysisTemplate/foreign", "AnalysisTemplate/outer", "AnalysisTemplate/scoped", "ClusterAnalysisTemplate/nobodys",
		"ClusterAnalysisTemplate/plain",
	})
	h.Equal(t, "findings where the cluster template is not used", flagged(other, "at"),
		[]string{"AnalysisTemplate/through"})
}

func TestRolloutsAndWhatTheyAndKEDAKeep(t *testing.T) {
	h.Check(t, withArgo())
	s := world.SpaceWith(t, nil)
	referring := func(name, kind string) string {
		return fmt.Sprintf("{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: %s}, spec: {selector: "+
			"{matchLabels: {app: %[1]s}}, "+
			"workloadRef: {apiVersion: apps/v1, kind: %s, name: %[1]s}, strategy: {canary: {}}}}", name, kind)
	}
	_, err := s.TryKubectl("---\n{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: "+
		"{name: scaledobjects.keda.sh}, spec: {"+
		"group: keda.sh, scope: Namespaced, names: {kind: ScaledObject, plural: scaledobjects}, versions: [{name: "+
		"v1alpha1, served: true, storage: true, "+
		"schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}", "create", "-f", "-")
	h.Check(t, err)
	scaled := func(name, kind string) {
		s.Await("KEDA's kind", func() error {
			return s.TryApply(fmt.Sprintf("{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: %s}, spec: "+
				"{scaleTargetRef: {name: %[1]s, %s}}}", name, kind))
		})
	}
	scaled("asleep", "")
	scaled("dozing", "kind: Rollout")
	s.Apply(zero(h.Workload{Name: "source", Labels: "kor/used: 'false'"}), referring("source", "Deployment"),
		referring("lost", "Deployment"),
		zero(h.Workload{Kind: "ReplicaSet", Name: "set"}), referring("set", "ReplicaSet"), zero(h.Workload{Name: "asleep"}),
		zero(h.Workload{Name: "idle"}),
		zero(h.Workload{Kind: "Rollout", Name: "dozing"}), zero(h.Workload{Kind: "Rollout",
			Name: "stopped"}), h.Workload{Kind: "Rollout"}.YAML(), job("done", ""))
	awaitFlagged(s, "Deployment/idle Job/done")
	awaitFlagged(s, "Rollout/lost Rollout/stopped", "rollout")

	s.Apply("{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: no-argo}, rules: [{apiGroups: "+
		"[apps, batch, autoscaling, keda.sh], resources: ['*'], verbs: [list, delete]}]}",
		"{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: no-argo}, "+
			"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: no-argo}, subjects: [{kind: User, name: "+
			"no-argo}]}")
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	h.Check(t, s.WriteKubeconfig(kubeconfig, "no-argo"))
	s.Await("the role", func() error { _, err := s.TryKubectl("", "--kubeconfig="+kubeconfig, "get", "jobs"); return err })
	out := s.Bookend(1, "unused", "deploy,job,at", "--delete", "--no-interactive", "--kubeconfig="+kubeconfig)
	h.Contains(t, out, "no Deployment was judged: list Rollouts", "forbidden",
		"no AnalysisTemplate was judged", "Deleted Job")
	h.Equal(t, "Deployments",
		s.Kubectl("get", "deployments", "-o", "jsonpath={.items[*].metadata.name}"), "asleep idle source")
}

func TestEachKindOfReferenceToATask(t *testing.T) {
	h.Check(t, errors.Join(withArgo(), withBookend()))
	s, other := world.SpaceWith(t, nil), world.SpaceWith(t, nil)
	shared := func(name string, fields ...string) {
		s.Apply(strings.Replace(h.TaskManifest(name, append(fields, s.Exec())...), "kind: Task", "kind: ClusterTask", 1))
	}
	for _, name := range []string{
		"pre", "post", "page", "pause", "switch", "app-pre", "app-mid", "app-post", "promotion", "app-page", "first",
		"shadow",
		"stand-in", "stray", "weak", "far",
	} {
		s.Task(name)
	}
	s.Task("second", "after: [first, shared-first]")
	s.Task("lonely", "after: [stray]")
	const never = "attach: {phase: pre, workloadSelector: {matchLabels: {no: one}}}"
	for _, name := range []string{"listed", "shadow", "shared-first", "far", "nobodys"} {
		shared(name)
	}
	shared("stand-in", never)
	shared("weak", never, "enforced: true")
	s.DeployAll([]h.Workload{
		{Annotations: h.Pre("PRE:advisory,\r\n second listed, shadow,")},
		{Kind: "StatefulSet", Annotations: map[string]string{"post": "post"}},
		{Kind: "DaemonSet", Annotations: map[string]string{"on-failure": "page"}},
		{Kind: "Rollout", Annotations: map[string]string{"pause.1": "pause", "pre-promotion": "switch"}},
	})
	s.App("pre: [app-pre]", "post: ['app-post:advisory']", "promotion: [promotion]", "onFailure: [app-page]",
		"mid: [app-mid]")
	other.Deploy(h.Workload{Annotations: h.Pre("far")})
	h.Equal(t, "findings", flagged(s, "tasks,clustertasks"), []string{
		"ClusterTask/nobodys", "ClusterTask/shadow", "Task/far", "Task/lonely", "Task/stray", "Task/weak",
	})
}

func TestAJobIsKeptUntilItsResultIsRecorded(t *testing.T) {
	h.Check(t, withBookend())
	s := world.Space(t)
	s.AwaitAdmission()
	s.Apply("{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: '0'}}}")
	s.JobTask("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	run := h.TaskOf(s.AwaitState(web, 1, "Held", "quota"), "migrate").RunID
	h.Kill(t, world.Runner)
	s.Kubectl("delete", "resourcequota", "none")
	s.Kubectl("wait", "job", run, "--for=condition=Complete", "--timeout=2m")
	h.Equal(t, "findings", flagged(s, "jobs"), nil)
	h.Up(t, world.Runner)
	awaitFlagged(s, "Job/"+run, "jobs")
}

func TestTheWatcherPublishesUnusedOnce(t *testing.T) {
	h.Check(t, withBookend())
	s := world.Space(t)
	s.AwaitAdmission()
	web, later := h.Workload{Kind: "StatefulSet"}, h.Workload{Name: "later"}
	s.Install(web)
	s.Kubectl("scale", web.Target(), "--replicas=0")
	s.AwaitEvents(web, 1, subject.WorkloadUnused)
	metrics, err := world.Watcher.Metrics(t.Context())
	h.Check(t, err)
	h.Equal(t, "the gauge is set",
		regexp.MustCompile(`bookend_unused_objects\{kind="StatefulSet"\} [1-9]`).MatchString(metrics), true)

	world.Watcher.Stop()
	h.Up(t, world.Watcher)
	s.AwaitAdmission()
	s.Apply(zero(later))
	s.AwaitEvents(later, 1, subject.WorkloadUnused)
	s.Kubectl("scale", web.Target(), "--replicas=1")
	events := s.AwaitEvents(web, 1, subject.WorkloadUsed)
	unique := map[string]bool{}
	for _, e := range events.Typed(subject.WorkloadUnused) {
		unique[e.ID] = true
	}
	h.Equal(t, "events", len(unique), 1)
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestAnalysisTemplatesThatOnlyReferToEachOtherAreBothUnused(t *testing.T) {
	h.Check(t, withArgo())
	s := world.SpaceWith(t, nil)
	s.Apply(template("", "first", "{templateName: second}"), template("", "second", "{templateName: first}"))
	h.Equal(t, "findings", flagged(s, "at"), []string{"AnalysisTemplate/first", "AnalysisTemplate/second"})
}
