package lockdown

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func upgradeFromTheRelease(t *testing.T) {
	chart, image := world.ChartSpace(t), lab.Image{Tags: []string{"lab.local/bookend:released"}}
	for _, program := range []string{"bookend", "bookend-watcher", "bookend-runner"} {
		image.Programs = append(image.Programs, filepath.Join(releasedBin, program))
	}
	h.Check(t, world.LoadImages(t.Context(), image))
	values := "--values=" + lab.Repo("testdata", record, "values.yaml")
	_, err := lab.Run(t.Context(), "", slices.Concat(
		[]string{"helm", "install", "bookend", releasedBin + "/../deploy/helm/bookend", "--wait", values},
		lab.ChartFlags, []string{"--set-string=image.tag=released"})...)
	h.Check(t, err)

	s := world.Space(t)
	s.AwaitAdmission()
	for _, task := range []string{"migrate", "broken", "smoke", "app-migrate"} {
		s.JobTask(task)
	}
	failed, reverted := leaveFailures(s)
	members, appCall := leaveAnAppInFlight(s)
	s.Apply(h.TaskManifest("review", "approval: {}"))
	running, awaiting := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{Name: "ui", Annotations: h.Pre("review")}
	s.Release(running, 1)
	s.Deploy(running.WithTag(2))
	call := s.Call("migrate")
	s.Deploy(awaiting)
	s.AwaitPrinted("task.awaiting")
	before, password := s.Bookend(0, "events", "-o", "json"), chart.SecretValue("bookend-subscriber", "password")

	// This is the changelog's step.
	edited := t.TempDir() + "/values.yaml"
	h.Check(t, os.WriteFile(edited, []byte(strings.Replace(h.Read(t, lab.Repo("testdata", record, "values.yaml")),
		"strictPods: false", "", 1)), 0o600))
	h.Check(t, world.Helm(t.Context(), "upgrade", "--values="+edited))
	s.Await("the released programs to end", func() error {
		images := chart.Kubectl("get", "pods", "-o", "jsonpath={..image}")
		return h.Differ("one is left", strings.Contains(images, "released"), false)
	})
	h.Equal(t, "the released watcher's own webhooks are left", strings.Contains(
		chart.Kubectl("get", "mutatingwebhookconfiguration/bookend", "-o", "jsonpath={.webhooks[*].name}"),
		"pods.bookend.dev",
	), false)
	s.AwaitHeld(running, 2)
	s.AwaitHeld(awaiting, 1)
	call.Exit(0)
	s.Bookend(0, "approve", awaiting.Target())
	s.AwaitState(running, 2, "Succeeded")
	s.AwaitState(awaiting, 1, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 2)
	for _, member := range members {
		s.AwaitHeld(member, 1)
	}
	appCall.Exit(0)
	s.AwaitState(h.Shop, 1, "Succeeded")
	h.Equal(t, "runs for the app", s.Runs("app-migrate"), 1)
	s.AwaitHeld(failed, 2)
	s.AwaitReady(failed, 1, 1)
	s.Bookend(0, "retry", failed.Target())
	s.Call("broken").Exit(0)
	s.AwaitState(failed, 2, "Succeeded")
	_, err = s.TryKubectl(reverted.WithTag(2).YAML(), "apply", "--server-side", "--force-conflicts", "-f", "-")
	h.Contains(t, fmt.Sprint(err), "was rolled back")
	s.AwaitReady(reverted, 1, 1)
	h.Equal(t, "password", chart.SecretValue("bookend-subscriber", "password"), password)
	h.Equal(t, "the stream starts as it did", strings.HasPrefix(s.Bookend(0, "events", "-o", "json"), before), true)
	s.Bookend(0, "replay", "--verify")
}

// leaveFailures leaves one workload held by a failed migration, and one rolled back after a failed smoke test.
func leaveFailures(s *h.Space) (failed, reverted h.Workload) {
	s.T.Helper()
	failed = h.Workload{Name: "failed", Annotations: h.Pre("broken")}
	reverted = h.Workload{Name: "reverted", Annotations: map[string]string{"post": "smoke", "rollback": "true"}}
	for task, w := range map[string]h.Workload{"broken": failed, "smoke": reverted} {
		s.Install(w, task)
		s.Deploy(w.WithTag(2))
		s.Call(task).Exit(1)
		s.AwaitState(w, 2, "Failed")
	}
	s.AwaitState(reverted, 3, "Succeeded")
	return failed, reverted
}

// leaveAnAppInFlight returns the members, and the call of the migration that holds them.
func leaveAnAppInFlight(s *h.Space) ([]h.Workload, *h.Call) {
	s.T.Helper()
	s.App("pre: [app-migrate]")
	members := h.Members(1)[:2]
	s.DeployAll(members)
	for _, member := range members {
		s.AwaitState(member, 1, "Held", "pre task app-migrate")
	}
	return members, s.Call("app-migrate")
}
