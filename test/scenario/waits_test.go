package scenario

import (
	"fmt"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestTheRecipeWaitsForTheDatabaseFirst(t *testing.T) {
	s := parallel(t)
	s.Recipe("wait-for-database")
	s.Task("migrate", "after: [wait-for-database]")
	s.Task("init")
	web := h.Workload{Annotations: h.Pre("wait-for-database, migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "statefulset/db does not exist")
	s.Deploy(h.Workload{Kind: "StatefulSet", Name: "db", Annotations: h.Pre("init")})
	s.AwaitState(web, 1, "Held", "statefulset/db is not ready")
	h.Equal(t, "migrations before the database", s.Runs("migrate"), 0)
	s.Call("init").Exit(0)
	s.Call("migrate").Exit(0)
	s.VerifyReplay(web, 1)
}

func TestAWaitReadsAnyKindInItsOwnNamespaceOnly(t *testing.T) {
	s := parallel(t)
	s.Apply(
		h.TaskManifest("seeded", "params: [{name: job}]", "wait: {for: [{kind: job, name: '${BOOKEND_PARAM_JOB}'}, "+
			"{apiVersion: policy/v1, kind: PodDisruptionBudget, name: budget, condition: DisruptionAllowed=False}]}"),
		h.TaskManifest("node", "timeout: 8s", "wait: {for: [{apiVersion: v1, kind: Node, name: lab}]}"))
	web := h.Workload{Annotations: map[string]string{"pre": "seeded, node:advisory", "param.job": "seed"}}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "job/seed does not exist, and poddisruptionbudget/budget does not exist")
	s.Kubectl("create", "job", "seed", "--image="+lab.Busybox(1))
	s.Kubectl("create", "poddisruptionbudget", "budget", "--selector=app=none", "--min-available=1")
	s.AwaitState(web, 1, "Succeeded", "a Node is in no namespace")
}

func TestWorkloadsThatWaitForEachOtherFailWithTheCycleNamed(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("peer", "params: [{name: peer}]", "timeout: 1h",
		"wait: {for: [{kind: Deployment, name: '${BOOKEND_PARAM_PEER}', released: true}]}"))
	waiting := func(name, peer string) h.Workload {
		return h.Workload{Name: name, Annotations: map[string]string{"pre": "peer", "param.peer": peer}}
	}
	api, web := waiting("api", "web"), waiting("web", "api")
	s.DeployAll([]h.Workload{api, web})
	for _, w := range []h.Workload{api, web} {
		s.AwaitState(w, 1, "Failed", "this is a cycle", "deployment/api waits for deployment/web")
	}
	s.Bookend(0, "skip", api.Target())
	s.Bookend(0, "retry", web.Target())
	s.VerifyReplay(web, 1)
}

func TestTheRecipeForAFreezeHoldsUntilItsEnd(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, map[string]string{"bookend.dev/enabled": "true", "environment": "production"})
	s.Recipe("year-end-freeze")
	// The recipe's own dates are tested with a clock of the test's.
	freezeUntil := func(end string) {
		s.Kubectl("patch", "clustertask/year-end-freeze", "--type=merge", fmt.Sprintf(
			`-p={"spec":{"window":{"allow":null,"deny":[{"start":"2020-01-01","end":%q,"reason":"Audit"}]}}}`, end))
	}
	year := time.Now().Year() + 1
	freezeUntil(fmt.Sprint(year, "-06-30"))
	web := h.Workload{}
	s.Deploy(web)
	held := s.AwaitState(web, 1, "Held", "deployments are frozen (Audit) until",
		fmt.Sprint(year, "-07-01 00:00 Europe/Berlin"))
	h.Equal(t, "the deadline", held.Status.Deadline.UTC().Format(time.DateTime), fmt.Sprint(year, "-06-30 22:05:00"))
	h.Contains(t, s.Bookend(1, "skip", web.Target()), "is enforced")
	freezeUntil(time.Now().Add(3 * time.Second).Format(time.RFC3339))
	s.VerifyReplay(web, 1)
	h.Equal(t, "Jobs", s.Kubectl("get", "jobs", "-o=name"), "")
}
