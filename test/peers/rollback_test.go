package peers

import (
	"fmt"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const imagePath = ".spec.template.spec.containers[0].image"

// failSmoke has the smoke test fail for one image alone.
func failSmoke(s *h.Space, tag int) {
	s.Puppets.On(s.Name, "smoke", func(c *h.Call) {
		if c.Image == lab.Busybox(tag) {
			c.Exit(1)
		} else {
			c.Exit(0)
		}
	})
}

func TestARollbackShowsUntilTheToolAsksForTheGoodVersionAgain(t *testing.T) {
	for name, tool := range tools {
		t.Run(name, func(t *testing.T) {
			tool.needs(t)
			s := parallel(t)
			failSmoke(s, 2)
			deploy, w := tool.setUp(s), web("Deployment", "rollback", "true", "done-after", "post")
			failed := documented(t, tool.row, "Deployment")[2]
			// The failed version lacks this, so applying that one over the good one leaves it in place.
			w.Container = "env: [{name: OLD, value: x}]"
			h.Equal(t, "the first release", deploy(w, lab.Patience), done)

			bad := w.WithTag(2)
			if name != "HelmThree" {
				bad.Container = ""
			}
			h.Equal(t, "the bad version", deploy(bad, timeoutFor(failed)), failed)
			s.AwaitState(w, 3, "Succeeded")
			h.Equal(t, "the bad version again", deploy(bad, timeoutFor(failed)), failed)
			h.Equal(t, "the image", s.Field(w, imagePath), lab.Busybox(1))

			h.Equal(t, "the good version", deploy(w, lab.Patience), done)
			h.Equal(t, "releases", len(s.Releases(w)), 3)
			h.Equal(t, "the user's annotation", s.Field(w, `.metadata.annotations.bookend\.dev/post`), "smoke")
		})
	}
}

func TestHelmRollsBackOnAFailedSmokeTest(t *testing.T) {
	needHelm(t)
	s := parallel(t)
	failSmoke(s, 2)
	release, w := newHelm(s, "helm"), web("StatefulSet", "done-after", "post")
	h.Equal(t, "the first release", release.deploy(w, lab.Patience), done)

	err := release.upgrade(w.WithTag(2).YAML(), "--rollback-on-failure")
	h.Contains(t, fmt.Sprint(err), "has been rolled back", "post task smoke failed")
	s.AwaitReady(w, 1, 1)
}

func TestHelmsRollbackDoesNotBringBackAVersionThatBookendRolledBack(t *testing.T) {
	for _, program := range []string{"helm", "helm3"} {
		t.Run(program, func(t *testing.T) {
			needHelm(t)
			s := parallel(t)
			release, w := newHelm(s, program), web("Deployment", "rollback", "true")
			h.Equal(t, "the first release", release.deploy(w, lab.Patience), done)
			s.AwaitState(w, 1, "Succeeded")
			s.Manual("smoke")
			h.Equal(t, "the bad version, before its smoke test", release.deploy(w.WithTag(2), lab.Patience), done)
			s.Call("smoke").Exit(1)
			s.AwaitState(w, 3, "Succeeded")

			s.Always("migrate", 1)
			h.Check(t, release.upgrade(w.WithTag(3).YAML()))
			s.AwaitState(w, 4, "Failed")
			h.Check(t, release.run("rollback", "web", "2"))
			h.Equal(t, "the image", s.Field(w, imagePath), lab.Busybox(1))
			s.AwaitState(w, 5, "Succeeded")
			h.Contains(t, s.Bookend(2, "wait", w.Target()), "post task smoke failed")
		})
	}
}

func TestARollbackStaysBesideSelfHealing(t *testing.T) {
	for name, c := range map[string]struct {
		compareOptions string
		fix            int
	}{
		"DefaultsAndAFix": {"", 3}, "DefaultsAndARevert": {"", 1}, "ServerSideDiffAndAFix": {seesWebhooks, 3},
	} {
		t.Run(name, func(t *testing.T) {
			needGitOps(t)
			s := parallel(t)
			// The manifest has none of Bookend's annotations that a rollback could alter.
			s.Kubectl("annotate", "namespace", s.Name, "bookend.dev/rollback=true")
			s.Apply(fmt.Sprintf(`{apiVersion: bookend.dev/v1alpha1, kind: ClusterTask, metadata: {name: %s}, spec: {%s,
  attach: {phase: post, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}}}}`, s.Name, s.Exec()))
			s.Always(s.Name, 0)
			argo, w := newArgoCD(s, c.compareOptions), h.Workload{Replicas: 2}
			h.Equal(t, "the first release", argo.deploy(w, lab.Patience), done)
			s.AwaitState(w, 1, "Succeeded")

			s.Manual(s.Name)
			h.Check(t, argo.sync(w.WithTag(2)))
			s.Call(s.Name).Exit(1)
			s.Always(s.Name, 0)
			s.AwaitState(w, 3, "Succeeded")
			pods := s.AwaitReady(w, 1, 2)
			isDegraded := func(app *application) bool { return app.Status.Health.Status == "Degraded" }
			_, err := argo.await(lab.Patience, isDegraded)
			h.Check(t, err)
			generation := s.Field(w, ".metadata.generation")
			// Argo CD may be behind, and so still pass through Progressing for the rollback itself.
			_, err = argo.await(5*time.Minute, func(app *application) bool { return app.Status.Health.Status == "Healthy" })
			h.Equal(t, "it is not Healthy for five minutes", err != nil, true)
			_, err = argo.await(lab.Patience, isDegraded)
			h.Check(t, err)
			h.Equal(t, "the pods", s.Pods(w, 1).UIDs(), pods.UIDs())
			h.Equal(t, "the generation", s.Field(w, ".metadata.generation"), generation)
			h.Equal(t, "releases", len(s.Releases(w)), 3)

			h.Check(t, argo.sync(w.WithTag(c.fix)))
			_, err = argo.await(lab.Patience, func(app *application) bool { return app.Status.Health.Status == "Healthy" })
			h.Check(t, err)
			s.AwaitReady(w, c.fix, 2)
		})
	}
}
