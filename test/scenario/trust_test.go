package scenario

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// tenant may write everything in the namespace, as its owner often may.
func tenant(s *h.Space) string {
	s.T.Helper()
	return s.User("tenant",
		"{apiGroups: ['*'], resources: ['*'], verbs: [get, list, watch, create, update, patch, delete]}")
}

func TestNothingThatATenantWritesGetsPastAnEnforcedTask(t *testing.T) {
	s := parallel(t)
	web := h.Workload{}
	s.Install(web)
	clusterTask(s, "review-"+s.Name, "approval: {}", "enforced: true", attach(s, ""))
	s.Deploy(web.WithTag(2))
	rel := s.AwaitState(web, 2, "Held", "approval")
	s.Bookend(0, "reject", web.Target())
	s.AwaitField(web, h.StatusPath, "Failed")
	as := tenant(s)
	try := func(stdin string, args ...string) string {
		out, err := s.TryKubectl(stdin, append([]string{as, "--field-manager=bookend"}, args...)...)
		return fmt.Sprint(out, err)
	}

	onNode := h.Workload{Name: "other", Pod: "nodeName: lab"}
	h.Contains(t, try(onNode.YAML(), "create", "-f", "-"), "cannot gate a pod that sets nodeName")
	const onlyTheWatcher = "only Bookend's watcher creates a Release or writes its status"
	h.Contains(t, try(fmt.Sprintf(`apiVersion: bookend.dev/v1alpha1
kind: Release
metadata: {name: forged}
spec: {adopted: true, number: 3, workload: {kind: Deployment, name: web, uid: %s}, template: {canonical: %q}}`,
		rel.Spec.Workload.UID, rel.Spec.Template.Digest), "create", "-f", "-"), onlyTheWatcher)
	h.Contains(t, try("", "patch", "releases.bookend.dev", rel.Name, "--subresource=status", "--type=merge",
		"-p", `{"status":{"admitted":true}}`), onlyTheWatcher)
	try("", "annotate", "--overwrite", web.Target(), "bookend.dev/hold-", "bookend.dev/status=Succeeded")
	h.Equal(t, "status", s.Field(web, h.StatusPath), "Failed")

	h.Contains(t, try(`apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: decoy}
spec: {replicas: 0, strategy: {canary: {}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}`,
		"create", "-f", "-"), "created")
	s.AwaitState(h.Workload{Kind: "Rollout", Name: "decoy"}, 1, "Failed")
	s.Deploy(web.WithTag(3))
	s.AwaitState(web, 3, "Held", "approval")
	s.AwaitHeld(web, 3)
	s.AwaitReady(web, 1, 1)
}

func TestPeopleWhoApproveAtOnceAllGetThrough(t *testing.T) {
	s := parallel(t)
	names := []string{"a", "b", "c", "d", "e", "f"}
	for _, name := range names {
		s.Apply(h.TaskManifest(name, "approval: {}"))
	}
	web := h.Workload{Annotations: h.Pre(strings.Join(names, ","))}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "approval")
	var people sync.WaitGroup
	for _, name := range names {
		people.Go(func() {
			out, err := lab.Run(t.Context(), "", "bookend", "approve", web.Target(), "-n", s.Name, "--task", name)
			if err != nil || !strings.Contains(out, "approve by admin") {
				t.Errorf("approving %s: %v\n%s", name, err, out)
			}
		})
	}
	people.Wait()
	s.AwaitState(web, 1, "Succeeded")
}

func TestARefusedActionSaysWhyAndIsNotStored(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Annotations: h.Pre("absent")}
	s.Deploy(web)
	rel := s.AwaitState(web, 1, "Held", "absent")
	refusal, _ := s.TryKubectl("", "patch", "bkrel", rel.Name, "--type=merge", "-p",
		`{"spec":{"actions":[{"type":"retry"}]}}`)
	h.Contains(t, refusal, "the release is Held, not Failed")
	h.Contains(t, s.Bookend(1, "retry", web.Target()), "the release is Held, not Failed")
	s.Bookend(0, "skip", web.Target())
	h.Equal(t, "actions", len(s.AwaitState(web, 1, "Succeeded").Spec.Actions), 1)
}
