package fresh

import (
	"fmt"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestInstallingOverRunningWorkloadsAndRestartingStartsNothing(t *testing.T) {
	const count = 200
	s := world.Space(t)
	numbered := func(i int) h.Workload { return h.Workload{Name: fmt.Sprint("web-", i), Annotations: h.Pre("migrate")} }
	for i := range count {
		s.Deploy(numbered(i))
	}
	s.AwaitReady(numbered(count-1), 1, 1)
	start(t)
	s.Apply(h.TaskManifest("migrate", "job: {fromWorkload: {}, command: [migrate]}"))
	settled := func(releases int) map[string]string {
		versions := map[string]string{}
		s.Await("all to settle", func() error {
			var list v1alpha1.ReleaseList
			var jobs batchv1.JobList
			s.List(&list)
			s.List(&jobs)
			clear(versions)
			for _, rel := range list.Items {
				if rel.Status.State == v1alpha1.StateSucceeded && len(rel.Status.Outbox) == 0 {
					versions[rel.Name] = rel.ResourceVersion
				}
			}
			return h.Differ("Releases, settled ones, Jobs", []int{len(list.Items), len(versions), len(jobs.Items)},
				[]int{releases, releases, min(1, releases-count)})
		})
		return versions
	}
	settled(count)
	tally := func() []int {
		events := s.Events()
		return []int{
			len(events.Typed(subject.WorkloadAdopted)), len(events.Typed(subject.ReleaseStarted)),
			len(events.Typed(subject.TaskRequested)),
		}
	}
	h.Equal(t, "adopted, started, requested", tally(), []int{count, 0, 0})

	s.Deploy(numbered(0).WithTag(2))
	before := settled(count + 1)
	for _, service := range []*lab.Service{world.Runner, world.Watcher} {
		service.Stop()
	}
	h.Up(t, world.Watcher)
	h.Up(t, world.Runner)
	// This release comes after the restarted watcher has looked at every workload.
	s.AwaitAdmission()
	s.Deploy(h.Workload{Name: "last"})
	after := settled(count + 2)
	delete(after, s.Releases(h.Workload{Name: "last"})[0].Name)
	h.Equal(t, "the Releases' resourceVersions", after, before)
	h.Equal(t, "adopted, started, requested", tally(), []int{count, 2, 1})
}

func TestTheWatcherMendsItsCABundleAndKeepsWhatOthersAdd(t *testing.T) {
	start(t)
	s := world.Space(t)
	s.AwaitAdmission()
	for _, config := range []string{"mutatingwebhookconfiguration/bookend", "validatingwebhookconfiguration/bookend"} {
		s.Kubectl("patch", config, "--type=json", "-p", `[
			{"op": "add", "path": "/webhooks/0/namespaceSelector/matchExpressions/-",
				"value": {"key": "kubernetes.azure.com/managedby", "operator": "NotIn", "values": ["aks"]}},
			{"op": "remove", "path": "/webhooks/0/clientConfig/caBundle"}]`)
		first := func(field string) string { return s.Kubectl("get", config, "-o", "jsonpath={.webhooks[0]."+field+"}") }
		s.Await("the bundle", func() error { return h.Differ("it is missing", first("clientConfig.caBundle") == "", false) })
		h.Equal(t, "the added terms", strings.Count(first("namespaceSelector"), "kubernetes.azure.com/managedby"), 1)
	}
}
