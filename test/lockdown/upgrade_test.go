package lockdown

import (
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
	values := "--values=" + lab.Repo("testdata", released, "values.yaml")
	_, err := lab.Run(t.Context(), "", slices.Concat(
		[]string{"helm", "install", "bookend", releasedBin + "/../deploy/helm/bookend", "--wait", values},
		lab.ChartFlags, []string{"--set-string=image.tag=released"})...)
	h.Check(t, err)

	s := world.Space(t)
	s.AwaitAdmission()
	s.JobTask("migrate")
	s.Apply(h.TaskManifest("review", "approval: {}"))
	running, awaiting := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{Name: "api", Annotations: h.Pre("review")}
	s.Release(running, 1)
	s.Deploy(running.WithTag(2))
	call := s.Call("migrate")
	s.Deploy(awaiting)
	s.AwaitPrinted("task.awaiting")
	before, password := s.Bookend(0, "events", "-o", "json"), chart.SecretValue("bookend-subscriber", "password")

	// This is the changelog's step.
	edited := t.TempDir() + "/values.yaml"
	h.Check(t, os.WriteFile(edited, []byte(strings.Replace(h.Read(t, lab.Repo("testdata", released, "values.yaml")),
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
	h.Equal(t, "password", chart.SecretValue("bookend-subscriber", "password"), password)
	h.Equal(t, "the stream starts as it did", strings.HasPrefix(s.Bookend(0, "events", "-o", "json"), before), true)
	s.Bookend(0, "replay", "--verify")
}
