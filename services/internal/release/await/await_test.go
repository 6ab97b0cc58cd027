package await_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/await"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func parse(entry string) (await.Target, error) {
	return await.Parse(*rt.YAML[v1alpha1.WaitFor]("{name: db, " + entry + "}"))
}

func TestATargetIsReadAsPeopleTypeIt(t *testing.T) {
	for entry, want := range map[string]string{
		"kind: sts":                              "statefulset/db is ready apps/v1",
		"kind: deployments.apps, released: true": "deployment/db is released apps/v1",
		"kind: app":                              "app/db is released bookend.dev/v1alpha1",
		"kind: jobs, condition: ' Failed = FALSE '": "job/db has the condition Failed=False batch/v1",
		"kind: Cluster, apiVersion: cnpg.io/v1":     "cluster/db is ready cnpg.io/v1",
		"kind: StatefulSet, apiVersion: kruise/v1":  "statefulset/db is ready kruise/v1",
		"kind: Cluster":                     "apiVersion: it is needed",
		"kind: Job, apiVersion: a/b/c":      "is not like batch/v1",
		"kind: Job, released: true":         "a Job has no releases",
		"kind: App, condition: Ready":       "the kind App has none",
		"kind: Pod, condition: Ready=maybe": "is not like Available",
	} {
		target, err := parse(entry)
		got := rt.Message(err)
		if err == nil {
			got = target.Describe() + " " + target.GroupVersion().String()
		}
		rt.Contains(t, entry, got, want)
	}
}

// judge has a pre task of web wait. others are the workloads that have releases.
func judge(s await.Sighting, entry string, others ...*v1alpha1.Release) string {
	s.Target, _ = parse(entry)
	due := decide.DueTask{Release: rt.Deployment().Deploy(1).History.Head(), Now: rt.Start}
	due.Phase = v1alpha1.PhasePre
	result, wait := await.Judge(due, []await.Sighting{s}, func(key workload.Key) *v1alpha1.Release {
		for _, rel := range others {
			if rel.Spec.Workload.Name == key.Name {
				return rel
			}
		}
		return nil
	})
	return strings.TrimSpace(result.GetOutcome() + " " + result.GetMessage() + wait.GetMessage())
}

func object(fields string) await.Sighting {
	obj := rt.YAML[unstructured.Unstructured]("{apiVersion: v1, kind: K, " + fields + "}")
	return await.Sighting{Object: await.Read(obj)}
}

func db(settings ...string) *rt.Workload { return rt.New(workload.KindDeployment, "db", settings...) }

func sight(w *rt.Workload) await.Sighting {
	return await.Sighting{Object: &await.Object{}, View: new(w.View()), Release: w.History.Head()}
}

func TestAWaitPassesWhenItsObjectIsAsAsked(t *testing.T) {
	const (
		ready, released, other = "kind: Deployment", "kind: Deployment, released: true", "kind: K, apiVersion: k/v1"
		up                     = "{status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1, readyReplicas: 1}}"
		isReady                = `conditions: [{type: Ready, status: "True"}]`
	)
	rolledBack := db("post=smoke", "rollback=true").Install().Deploy(2).Live().Fail("smoke").RollBack(1).Live()
	for _, c := range []struct {
		name, entry, want string
		seen              await.Sighting
	}{
		{"absent", ready, "deployment/db does not exist", await.Sighting{}},
		{"forbidden", other, "k/db cannot be read: no", await.Sighting{Unreadable: "no"}},
		{"coming up", ready, "deployment/db is not ready", sight(db().Deploy(1))},
		{"up", ready, "succeeded", sight(db().Install().Edit(up).ReadyPod("db", "h1"))},
		{"up, but its pod is gone", ready, "is not ready", sight(db().Install().Edit(up))},
		{"scaled to zero", ready, "has no replicas", sight(db().Install().Edit("{spec: {replicas: 0}}"))},
		{"up, but held", ready, "is not ready", sight(db("pre=migrate").Install().Deploy(2).Edit(up).ReadyPod("db", "h2"))},
		{"held for good", ready, "failed the release of", sight(db("pre=migrate").Deploy(1).Fail("migrate"))},
		{"verifying", released, "has not finished its release", sight(db("post=smoke").Deploy(1).Live())},
		{"released", released, "succeeded", sight(db().Install())},
		{"failed", released, "this one: post task smoke", sight(db("post=smoke").Deploy(1).Live().Fail("smoke"))},
		{"rolled back", released, "failed the release of deployment/db", sight(rolledBack)},
		{"a Job runs", "kind: Job", "job/db is not complete", object("status: {}")},
		{"a Job failed", "kind: Job", "has failed", object(`status: {conditions: [{type: Failed, status: "True"}]}`)},
		{"a Job is done", "kind: Job", "succeeded", object(`status: {conditions: [{type: Complete, status: "True"}]}`)},
		{"another kind", other, "succeeded", object("status: {" + isReady + "}")},
		{"in any case", other + ", condition: ready", "succeeded", object("status: {" + isReady + "}")},
		{"not that status", other + ", condition: Ready=False", "does not have", object("status: {" + isReady + "}")},
		{"stale", other, "not have", object("metadata: {generation: 2}, status: {observedGeneration: 1, " + isReady + "}")},
		{"odd conditions", other, "does not have", object("status: {conditions: 3}")},
		{"going", other, "is being deleted", object("metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}")},
	} {
		rt.Contains(t, c.name, judge(c.seen, c.entry), c.want)
	}
}

func TestOnlyWaitsThatCanNeverEndAreACycle(t *testing.T) {
	waiting := func(name string, phase v1alpha1.Phase, target, until string) *v1alpha1.Release {
		rel := rt.New(workload.KindDeployment, name, string(phase)+"=smoke").Deploy(1).History.Head()
		awaited := []v1alpha1.AwaitedWorkload{{Kind: workload.KindDeployment, Name: target, Until: until}}
		rel.Status.Tasks[0].Wait = &v1alpha1.TaskWait{Workloads: awaited}
		return rel
	}
	member := db("app=shop").Deploy(1).History.Head()
	app := waiting("shop", "pre", "web", "Ready")
	verifying := waiting("db", "post", "other", "Ready")
	verifying.Status.Members = []v1alpha1.Member{{Workload: "deployment/web"}}
	const ready, released = "kind: Deployment", "kind: Deployment, released: true"
	for _, c := range []struct {
		name, entry, want string
		others            []*v1alpha1.Release
	}{
		{
			"two", ready, "failed this is a cycle: deployment/web waits for deployment/db waits for deployment/web",
			[]*v1alpha1.Release{waiting("db", "pre", "web", "Ready")},
		},
		{
			"three", released, "deployment/db waits for deployment/api waits for deployment/web",
			[]*v1alpha1.Release{waiting("db", "pre", "api", "Ready"), waiting("api", "pre", "web", "Released")},
		},
		{"ready before its post task", ready, "is not ready", []*v1alpha1.Release{waiting("db", "post", "web", "Ready")}},
		{"but not released", released, "a cycle", []*v1alpha1.Release{waiting("db", "post", "web", "Ready")}},
		{"a condition", ready, "is not ready", []*v1alpha1.Release{waiting("db", "pre", "web", "Condition")}},
		{"a cycle of others", ready, "is not ready", []*v1alpha1.Release{waiting("db", "pre", "db", "Ready")}},
		{"through an app", ready, "deployment/db waits for app/shop waits for", []*v1alpha1.Release{member, app}},
		{"an app of its own", "kind: App", "app/db waits for deployment/web", []*v1alpha1.Release{verifying}},
	} {
		rt.Contains(t, c.name, judge(sight(db().Deploy(1)), c.entry, c.others...), c.want)
	}
}
