package scenario

import (
	"regexp"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// guide runs the commands of docs/stuck.md in a test's namespace.
type guide struct{ *h.Space }

// block returns the first block or cell of the page that has these words.
func (g guide) block(words string) string {
	g.T.Helper()
	page := lab.Repo("docs", "stuck.md")
	for _, block := range h.Blocks(g.T, page) {
		if strings.Contains(block.Text, words) {
			return block.Text
		}
	}
	cell := regexp.MustCompile(`(?m)^\| ` + words + ".*`(act .*)`").FindStringSubmatch(h.Read(g.T, page))
	if cell == nil {
		g.T.Fatalf("the guide has no command for %q", words)
	}
	return cell[1] + "\n"
}

// try has the page's task freeze stand for the namespace's own.
func (g guide) try(blocks ...string) (string, error) {
	var script string
	for _, words := range blocks {
		script += g.block(words)
	}
	here := strings.NewReplacer(" shop", " "+g.Name, "pre/freeze", "pre/"+g.Name)
	return lab.Run(g.T.Context(), "", "sh", "-ec", here.Replace(script))
}

func (g guide) run(blocks ...string) string {
	g.T.Helper()
	out, err := g.try(blocks...)
	h.Check(g.T, err)
	return out
}

func TestTheGuideMovesAReleaseWithKubectlAlone(t *testing.T) {
	s := parallel(t)
	g := guide{s}
	act := func(what string) string { return g.run("release=$(", "act()", what) }
	s.Task("backup")
	s.Task("migrate", "after: [sign-off]")
	s.Apply(h.TaskManifest("sign-off", "approval: {}", "after: [backup]"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")

	s.Deploy(web.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitState(web, 2, "Failed")
	h.Contains(t, act("Retry"), "TaskFailed", `["pre/migrate"]`)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 2, "Succeeded")

	freeze(s)
	web.Tag, web.Annotations = 3, h.Pre("backup, sign-off, migrate")
	s.Deploy(web)
	s.AwaitState(web, 3, "Held", "frozen")
	act("Pass a freeze")
	s.Call("backup").Exit(1)
	s.AwaitState(web, 3, "Failed")
	act("Go on without")
	s.AwaitState(web, 3, "Held", "approval")
	// A colleague who still sees the failed backup does not skip the approval.
	refusal, err := g.try("release=$(", "act()", "Go on without")
	h.Equal(t, "the exit code", h.ExitCode(err), 1)
	h.Contains(t, refusal, "the release is not at pre/backup", "waiting for approval")
	// The release has gone on after a failure, which gives its steps new names.
	out, err := lab.Run(t.Context(), "", "sh", "-ec", strings.NewReplacer(" shop", " "+s.Name, "sign-off", "sign-off@2").
		Replace(g.block("release=$(")+g.block("act()")+g.block("Approve")))
	h.Check(t, err)
	h.Contains(t, out, `["pre/sign-off@2"]`)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 3, "Succeeded")
	h.Contains(t, g.run("release=$(", ".status.tasks"), "pre/migrate: Succeeded", "pre/backup: Skipped")
	act("Run a task")
	s.Call("backup").Exit(0)
	s.AwaitRelease(web, 3, func(r *v1alpha1.ReleaseStatus) error { return h.Differ("warnings", len(r.Warnings), 1) })
}

func TestTheGuideDeploysWithNoWatcher(t *testing.T) {
	s := world.Space(t)
	g := guide{s}
	s.Task("migrate")
	workloads := []h.Workload{{}, {Kind: "StatefulSet", Name: "db"}}
	for _, w := range workloads {
		w.Annotations = h.Pre("migrate")
		s.Install(w, "migrate")
		s.Deploy(w.WithTag(2))
		s.Call("migrate").Exit(1)
		s.AwaitField(w, h.StatusPath, "Failed")
	}
	h.Kill(t, world.Watcher)
	g.run("enabled-")
	s.Await("the patches to pass", func() error {
		_, err := g.try("patch deployment/web", "patch statefulset/db")
		return err
	})
	for _, w := range workloads {
		s.AwaitReady(w, 2, 1)
		w.Tag, w.Annotations = 3, h.Pre("migrate")
		s.Deploy(w)
		s.AwaitReady(w, 3, 1)
	}
	h.Up(t, world.Watcher)
	g.run("enabled=true")
	for _, w := range workloads {
		s.Await("its adoption", func() error {
			return h.Lacks(s.Bookend(0, "status", w.Target()), "Succeeded",
				lab.Busybox(3))
		})
	}
	h.Equal(t, "runs", s.Runs("migrate"), 4)
}
