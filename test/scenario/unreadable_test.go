package scenario

import (
	"fmt"
	"path"
	"strings"
	"syscall"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

// spoilt is an object of one kind, with the value in its JSON that is replaced by one that does not fit.
type spoilt struct{ resource, manifest, old, spoilt, field string }

func ours(kind, spec string) string {
	return fmt.Sprintf("{apiVersion: bookend.dev/v1alpha1, kind: %s, metadata: {name: spoilt}, spec: {%s}}", kind, spec)
}

func keptns(kind, group, spec, old string) spoilt {
	field := "spec." + strings.Split(old, `"`)[1]
	return spoilt{
		group + ".keptn.sh/keptn" + strings.ToLower(kind) + "s", h.Keptn(kind, "spoilt", spec), old,
		strings.Split(old, ":")[0] + ":1.5", field,
	}
}

// The API server stores nothing that does not fit a built-in kind, but for a ControllerRevision's data.
var spoiltKinds = []spoilt{
	{
		"bookend.dev/tasks", ours("Task", "job: {fromWorkload: {}, args: [up], ttlSecondsAfterFinished: 7777}"),
		":7777", ":2592000000", "spec.job.ttlSecondsAfterFinished",
	},
	{"bookend.dev/clustertasks", ours("ClusterTask", "approval: {}, timeout: 7m"), `"7m"`, `"9999999h"`, "spec.timeout"},
	{"bookend.dev/apps", ours("App", "pre: [seven]"), `"seven"`, "7", "spec.pre[0]"},
	{"bookend.dev/subscriptions", ours("Subscription", "url: 'http://127.0.0.1:1', when: 'true'"), `"true"`, "7",
		"spec.when"},
	{
		"bookend.dev/clustersubscriptions", ours("ClusterSubscription", "url: 'http://127.0.0.1:1', when: 'true'"),
		`"true"`, "7", "spec.when",
	},
	keptns("TaskDefinition", "lifecycle", "retries: 7, "+anyContainer, `"retries":7`),
	keptns("App", "lifecycle", "version: seven", `"version":"seven"`),
	keptns("AppContext", "lifecycle", "promotionTasks: [seven]", `"promotionTasks":["seven"]`),
	keptns("EvaluationDefinition", "lifecycle", "retries: 7", `"retries":7`),
	keptns("Metric", "metrics", "query: seven", `"query":"seven"`),
	keptns("MetricsProvider", "metrics", "targetServer: seven", `"targetServer":"seven"`),
	keptns("Config", "options", "blockDeployment: true", `"blockDeployment":true`),
}

func TestAnObjectThatCannotBeReadHurtsOnlyItself(t *testing.T) {
	s, off, other := world.Space(t), world.SpaceWith(t, nil), world.Space(t)
	s.Task("migrate")
	other.Task("migrate")
	web := h.Workload{Name: "spoilt"}
	canary := h.Workload{
		Kind: "Rollout", Name: "spoilt", Annotations: h.Pre("migrate"), Container: "resources: {limits: {memory: 7Mi}}",
	}
	s.Install(web)
	s.Always("migrate", 1)
	s.Deploy(canary)
	s.AwaitField(canary, h.StatusPath, "Failed")
	release := s.AwaitRelease(web, 1, func(r *v1alpha1.ReleaseStatus) error {
		return h.Differ("outbox", len(r.Outbox), 0)
	})
	// Argo would mend the Rollout.
	world.Argo.Signal(syscall.SIGSTOP)
	defer world.Argo.Signal(syscall.SIGCONT)
	s.Spoil(t, "argoproj.io/rollouts/"+s.Name+"/spoilt", `"7Mi"`, `"512MB"`)
	s.Spoil(t, "bookend.dev/releases/"+s.Name+"/"+release.Name, `"queue":"10m0s"`, `"queue":"soon"`)
	s.Apply(`{apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: {spec: {template: 7}},
  metadata: {name: spoilt, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: a, uid: a,
  controller: true}],
  finalizers: [example.com/keep]}}`)
	named := []string{
		s.Name + "/rollout/spoilt", "spec.template.spec.containers[0].resources.limits.memory",
		s.Name + "/release/" + release.Name, "status.limits.queue",
	}
	for _, kind := range spoiltKinds {
		off.Apply(kind.manifest)
		group, plural, _ := strings.Cut(kind.resource, "/")
		t.Cleanup(func() { off.Kubectl("delete", plural+"."+group, "spoilt") })
		namespace := off.Name
		if strings.HasPrefix(plural, "cluster") {
			namespace = ""
		}
		s.Spoil(t, path.Join(kind.resource, namespace, "spoilt"), kind.old, kind.spoilt)
		named = append(named, path.Join(namespace, strings.TrimSuffix(plural, "s"), "spoilt"), kind.field)
	}

	// First the watches bring them, and then the lists of a restart do.
	for number := range int32(2) {
		other.Release(h.Workload{Tag: int(number + 1), Annotations: h.Pre("migrate")}, number+1)
		for _, kind := range []string{"Task", "App", "KeptnMetric"} {
			h.AwaitMetric(t, world.Watcher, fmt.Sprintf(`bookend_unreadable_objects{kind=%q,object="%s/spoilt"}`, kind,
				off.Name))
		}
		h.AwaitMetric(t, world.Watcher, `{kind="Rollout",object="`+s.Name+`/spoilt"}`)
		h.AwaitMetric(t, world.Runner, `bookend_unreadable_objects{kind="ClusterSubscription",object="spoilt"}`)
		world.Watcher.Stop()
		h.Up(t, world.Watcher)
		// A runner that is asked to stop would wait for the attempts that earlier tests have left.
		world.Runner.Kill()
		h.Up(t, world.Runner)
	}
	other.Release(h.Workload{Tag: 3, Annotations: h.Pre("migrate")}, 3)
	h.Contains(t, h.CLI(t, 2, append([]string{"doctor"}, s.NATSFlags...)...), named...)
	h.Contains(t, h.CLI(t, 0, "status", "-A"), other.Name)
	h.Contains(t, s.Bookend(1, "status", web.Target()), "delete Release "+release.Name)
	off.Await("the Subscription to say so", func() error {
		return h.Lacks(off.Kubectl("get", "subscriptions.bookend.dev", "-o", "yaml"), "cannot read its field spec.when")
	})
	user := h.Workload{Name: "user", Annotations: h.Pre("spoilt")}
	other.Deploy(user)
	other.AwaitState(user, 1, "Failed", "ClusterTask spoilt: Bookend cannot read its field spec.timeout")

	s.AwaitEvent("nothing is released until Release " + release.Name + " is deleted")
	h.Kill(t, world.Watcher)
	h.Contains(t, h.CLI(t, 0, "unhold", "--all"), "restored the strategy of rollout/spoilt")
	h.Equal(t, "the Rollout's pin, and its limit",
		s.Field(canary, ".spec.revisionHistoryLimit}{.spec.template.spec.containers[0].resources.limits.memory"), "512MB")
	h.CLI(t, 0, "resume")
	h.Up(t, world.Watcher)
	s.AwaitAdmission()
	s.Kubectl("delete", canary.Target(), "release/"+release.Name)
	s.Deploy(web.WithTag(2))
	s.AwaitReady(web, 2, 1)
}

func TestAdmissionRefusesWhatItCannotReadAndNamesTheField(t *testing.T) {
	t.Parallel()
	on, off := world.Space(t), world.SpaceWith(t, nil)
	task := ours("Task", "job: {fromWorkload: {}, args: [up], ttlSecondsAfterFinished: 2592000000}")
	h.Contains(t, fmt.Sprint(off.TryApply(task)), "spec.job.ttlSecondsAfterFinished")
	canary := h.Workload{Kind: "Rollout", Container: "resources: {limits: {memory: 512MB}}"}
	h.Contains(t, fmt.Sprint(on.TryApply(canary.YAML())), "resources.limits.memory")
}
