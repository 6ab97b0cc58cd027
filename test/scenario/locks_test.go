package scenario

import (
	"crypto/sha256"
	"fmt"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestTasksThatShareALockRunInTheOrderOfArrivalThroughARestart(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate", "lock: orders-db")
	named := func(name string) h.Workload { return h.Workload{Name: name, Annotations: h.Pre("migrate")} }
	s.Deploy(named("web"))
	first := s.Call("migrate")
	for _, waiter := range []struct{ name, reason string }{
		{"worker", "lock orders-db is held by task migrate of deployment/web"},
		{"gone", "in the queue for lock orders-db, behind task migrate of deployment/worker"},
		{"api", "in the queue for lock orders-db, behind task migrate of deployment/gone"},
	} {
		s.Deploy(named(waiter.name))
		s.AwaitState(named(waiter.name), 1, "Held", waiter.reason)
	}
	s.Kubectl("delete", "deployment/gone")
	h.Kill(t, world.Watcher)
	h.Up(t, world.Watcher)

	// A skip lets the release go on, and the migration too.
	s.Bookend(0, "skip", "deployment/web")
	s.AwaitState(named("web"), 1, "Succeeded")
	h.Equal(t, "migrations beside the one that was skipped", s.Runs("migrate"), 1)
	first.Exit(0)
	for _, name := range []string{"worker", "api"} {
		next := s.Call("migrate")
		h.Equal(t, "the next in the queue", next.Workload, name)
		next.Exit(0)
	}
	s.VerifyReplay(named("api"), 1)
}

func TestTheRecipeForOneMigrationAtATimeHoldsAcrossNamespaces(t *testing.T) {
	s, other := parallel(t), world.Space(t)
	s.Recipe("one-migration-at-a-time")
	// No node has this label, so its migration holds the lock until the test ends it.
	stuck := h.Workload{Annotations: h.Pre("migrate-database"), Pod: "nodeSelector: {disk: none}"}
	stuck.Annotations["param.database"] = "Orders"
	other.Deploy(stuck)
	other.AwaitState(stuck, 1, "Held", "nodes are available")

	web := h.Workload{Annotations: h.Pre("migrate-database")}
	out, err := s.TryKubectl(web.YAML(), "apply", "-f", "-")
	h.Check(t, err)
	h.Contains(t, out, "Warning", "parameter database is missing")
	s.AwaitState(web, 1, "Held", "set the annotation bookend.dev/param.database")
	s.Kubectl("annotate", "namespace", s.Name, "bookend.dev/param.database=orders")
	s.AwaitState(web, 1, "Held", "lock orders is held by task migrate-database of deployment/web in namespace "+other.Name)

	elsewhere := h.Workload{Name: "billing", Annotations: h.Pre("migrate-database")}
	elsewhere.Annotations["param.database"] = "$(billing)"
	s.Deploy(elsewhere)
	s.AwaitState(elsewhere, 1, "Held", `gives "$(billing)", which is not a name`)
	s.Kubectl("annotate", "--overwrite", elsewhere.Target(), "bookend.dev/param.database=billing")
	s.AwaitState(elsewhere, 1, "Succeeded")
	h.Equal(t, "requests of the one that waits", len(s.Events().Of(web).Typed(subject.TaskRequested)), 0)

	other.Kubectl("delete", "jobs", "--all", "--wait=false")
	var job batchv1.Job
	h.Check(t, s.Get(h.TaskOf(s.AwaitState(web, 1, "Succeeded"), "migrate-database").RunID, &job))
	h.Contains(t, job.Spec.Template.Spec.Containers[0].String(), "Name:BOOKEND_PARAM_DATABASE,Value:orders")
	s.VerifyReplay(web, 1)
}

// A watcher can stop between taking the Lease and storing the request, while an earlier arrival is still being stored.
func TestAnAttemptThatHasTheLeaseGoesFirstWhereverItIsInTheQueue(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "lock: db")
	named := func(name string) h.Workload { return h.Workload{Name: name, Annotations: h.Pre("migrate")} }
	s.Deploy(named("web"))
	first := s.Call("migrate")
	var last *v1alpha1.Release
	for _, name := range []string{"api", "worker"} {
		s.Deploy(named(name))
		last = s.AwaitState(named(name), 1, "Held", "lock db")
	}
	attempt, lease := sha256.Sum256([]byte(last.UID+"/pre/migrate/1")), sha256.Sum256([]byte(s.Name+"/db"))
	s.Kubectl("patch", fmt.Sprintf("lease/bookend-lock-%x", lease[:12]), "--namespace=bookend", "--type=merge",
		fmt.Sprintf(`-p={"spec":{"holderIdentity":"%s/Deployment/worker/worker-migrate-%x"}}`, s.Name, attempt[:6]))
	first.Exit(0)
	for _, name := range []string{"worker", "api"} {
		next := s.Call("migrate")
		h.Equal(t, "the next to run", next.Workload, name)
		next.Exit(0)
	}
}
