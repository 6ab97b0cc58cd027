package scenario

import (
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestPlanSaysWhatManifestsWouldRunAndChangesNothing(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "causes: [install, image]", "lock: db")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Kubectl("rollout", "restart", web.Target())
	s.AwaitState(web, 2, "Succeeded")
	reader := s.User("reader", "{apiGroups: ['', apps, argoproj.io, bookend.dev], resources: ['*'], verbs: [get, list]}")
	s.Kubectl("create", "clusterrole", s.Name, "--verb=get,list", "--resource=clustertasks,keptnconfigs")
	s.Kubectl("create", "clusterrolebinding", s.Name, "--clusterrole="+s.Name, "--user=reader")
	plan := func(code int, manifests ...string) string {
		t.Helper()
		// This is how Helm separates them, and a Windows editor ends their lines.
		input := "---\r\n# Source: empty.yaml\r\n---\r\n# Source: a.yaml\r\n" + strings.Join(manifests, "\r\n---\r\n")
		out, err := lab.Run(t.Context(), input, "bookend", "plan", "-n", s.Name, "-f", "-", reader)
		h.Equal(t, "the exit code of "+out, h.ExitCode(err), code)
		return strings.Join(strings.Fields(out), " ")
	}
	h.Contains(t, plan(0, web.YAML()), "no release, because its template is unchanged")

	next := h.Workload{Tag: 2, Annotations: map[string]string{"pre": "migrate, backup", "post": "smoke"}}
	backup := h.TaskManifest("backup", s.Exec(), "after: [migrate]")
	smoke := h.TaskManifest("smoke", s.Exec(), "params: [{name: url}]")
	h.Contains(t, plan(2, next.YAML(), smoke, "{apiVersion: other.io/v1, kind: Thing, metadata: {name: a}}"),
		"Problem: pre task backup: there is no Task", "Problem: post task smoke: parameter url is missing")
	next.Annotations["param.url"] = "/healthz"
	h.Contains(t, plan(0, next.YAML(), backup, smoke), "deployment/web in "+s.Name+": a release for image",
		"Changed: spec.containers[app].image PHASE", "pre 1 migrate blocking exec Task, listed lock db",
		"pre 2 backup blocking exec Task, listed", "post 1 smoke blocking exec Task, listed url=/healthz")
	web.Container = "env: [{name: A, value: b}]"
	h.Contains(t, plan(0, web.YAML()), "pre - migrate", "would not run: it runs only for install, image")
	h.Contains(t, plan(2, h.TaskManifest("bad", s.Exec(), "when: '1'")), "task bad would be refused: spec.when")
	h.Contains(t, plan(1, h.TaskManifest("bad", s.Exec(), "wen: 'true'")), `Task bad`, `unknown field "spec.wen"`)
	h.Contains(t, plan(1, "not: [yaml"), "document 2")
	h.Contains(t, plan(1), "the manifests have no workload")

	h.Contains(t, s.Bookend(0, "plan", web.Target(), "-o", "json"), `"name": "migrate"`, `"runs": true`)
	h.Contains(t, s.Bookend(1, "plan", "deploy/absent"), "there is no deployment/absent")
	h.Equal(t, "releases and runs afterwards", []int{len(s.Releases(web)), s.Runs("migrate")}, []int{2, 1})
}
