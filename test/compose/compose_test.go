package compose

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// up does as docs/install.md says, in a copy of the folder, and returns the variables in .env.
func up(t *testing.T, webhooks string) map[string]string {
	t.Helper()
	dir := t.TempDir()
	h.Check(t, os.CopyFS(dir, os.DirFS(lab.Repo("deploy", "compose"))))
	t.Chdir(dir)
	t.Setenv("NATS_IMAGE", lab.NATSImage)
	t.Setenv("TASKS_FOLDER", lab.Bin("lab"))
	t.Setenv("BOOKEND_EXEC_DIR", "/tasks")
	run := func(args ...string) string {
		out, err := lab.Run(context.WithoutCancel(t.Context()), "", args...)
		h.Check(t, err)
		return out
	}
	run("./configure", lab.BookendImage, webhooks)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(run("docker-compose", "logs", "--tail=20"))
		}
		run("docker-compose", "down", "--volumes", "--timeout=5")
	})
	run("docker-compose", "up", "-d", "--scale", "runner=3")

	env := map[string]string{}
	for line := range strings.Lines(run("cat", ".env")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		env[name] = value
	}
	world.NATSFlags = []string{
		"--nats-url=nats://127.0.0.1:4222", "--nats-user=subscriber", "--nats-password=" + env["PASSWORD_SUBSCRIBER"],
	}
	h.Await(t, "the watcher and three runners", func() error {
		logs := run("docker-compose", "logs")
		return errors.Join(h.Lacks(logs, `"deciding"`), h.Differ("runners", strings.Count(logs, `"taking requests"`), 3))
	})
	return env
}

func events(s *h.Space) string { return s.Bookend(0, append([]string{"events"}, s.NATSFlags...)...) }

func TestObserveOnlyRunsTasksHoldsNothingAndSaysSo(t *testing.T) {
	up(t, "observe-only")
	s := world.Space(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	s.AwaitReady(web, 1, 1)
	s.AwaitState(web, 1, "Preparing", "observe-only: tasks run but no pod is held")
	call.Exit(0)
	s.AwaitState(web, 1, "Succeeded", "observe-only")
	h.Contains(t, events(s), "install: lab.local/busybox:1: observe-only")
}

func TestAReleaseThroughThreeRunners(t *testing.T) {
	env := up(t, "https://"+lab.NodeIP+":9443")
	s := world.Space(t)
	s.AwaitAdmission()
	s.Task("migrate")
	s.JobTask("backup")
	checks := []string{"a", "b", "c", "d", "e", "f"}
	for _, name := range checks {
		s.Task(name)
		s.Always(name, 0)
	}
	web := h.Workload{Annotations: map[string]string{"pre": "backup, migrate", "post": strings.Join(checks, ",")}}
	s.Release(web, 1)
	s.Release(web.WithTag(2), 2)

	runners := regexp.MustCompile(`on runner \S+`).FindAllString(events(s), -1)
	h.Equal(t, "claims and runners", []int{
		len(runners), len(slices.Compact(slices.Sorted(slices.Values(runners)))),
	}, []int{16, 3})
	h.CheckNATSUsers(t, "nats://127.0.0.1:4222", env["PASSWORD_SUBSCRIBER"], env["PASSWORD_RUNNER_DEFAULT"])

	out, err := lab.Run(t.Context(), "", "docker", "inspect", "--format={{.Config.User}}", lab.BookendImage)
	h.Check(t, err)
	h.Equal(t, "the image's user", out, "65532:65532\n")
}
