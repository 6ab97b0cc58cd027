package peers

import (
	"fmt"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const imagePath = ".spec.template.spec.containers[0].image"

// failSmoke has the smoke test fail for image 2 alone.
func failSmoke(s *h.Space) {
	s.Puppets.On(s.Name, "smoke", func(c *h.Call) {
		if c.Image == lab.Busybox(2) {
			c.Exit(1)
		} else {
			c.Exit(0)
		}
	})
}

func TestAVersionThatWasRolledBackIsRefusedAndARevertOrAFixGoesThrough(t *testing.T) {
	for name, tool := range tools {
		for _, doneAfter := range []string{"pods", "post"} {
			t.Run(name+" "+doneAfter, func(t *testing.T) {
				tool.needs(t)
				s := parallel(t)
				deploy, w := tool.setUp(s), web("Deployment", "rollback", "true", "done-after", doneAfter)
				// The failed version lacks this, so applying that one over the good one leaves it in place.
				w.Container = "env: [{name: OLD, value: x}]"
				bad := w.WithTag(2)
				bad.Container = ""
				h.Equal(t, "the first release", deploy(w, lab.Patience), done)
				s.AwaitState(w, 1, "Succeeded")

				if doneAfter == "pods" {
					s.Manual("smoke")
					h.Equal(t, "the bad version, before its smoke test", deploy(bad, lab.Patience), done)
					s.Call("smoke").Exit(1)
					failSmoke(s)
				} else {
					failSmoke(s)
					failed := documented(t, tool.row, "Deployment")[2]
					// A tool that heals may have met the refusal by the time that the test looks.
					if got := deploy(bad, timeoutFor(failed)); got != refused || name != "ArgoCD" {
						h.Equal(t, "the bad version", got, failed)
					}
				}
				s.AwaitState(w, 3, "Succeeded")
				h.Equal(t, "the bad version again", deploy(bad, lab.Patience), refused)
				h.Equal(t, "the image", s.Field(w, imagePath), lab.Busybox(1))

				if name == "HelmThree" && doneAfter == "post" {
					// The workload is as the chart has it, so Helm 3 sends no request that could end the failure.
					s.Bookend(0, "dismiss", w.Target())
				}
				h.Equal(t, "the revert", deploy(w, lab.Patience), done)
				h.Equal(t, "releases", len(s.Releases(w)), 3)
				h.Equal(t, "the user's annotation", s.Field(w, `.metadata.annotations.bookend\.dev/post`), "smoke")
				h.Equal(t, "the fix", deploy(w.WithTag(3), lab.Patience), done)
				s.AwaitReady(w, 3, 1)
			})
		}
	}
}

func TestHelmThreeRollsBackAfterBookendIfTheWorkloadHasTheChartsVersion(t *testing.T) {
	needHelm(t)
	s := parallel(t)
	failSmoke(s)
	release := newHelm(s, "helm3")
	version := func(tag int) h.Workload {
		return web("Deployment", "rollback", "true", "done-after", "post", "version", fmt.Sprint(tag)).WithTag(tag)
	}
	h.Equal(t, "the first release", release.deploy(version(1), lab.Patience), done)
	h.Equal(t, "the bad version", release.deploy(version(2), brief), waits)
	s.AwaitState(version(1), 3, "Succeeded")
	h.Check(t, release.run("rollback", "web", "1", "--wait"))
	s.Bookend(0, "wait", "deployment/web")
}

func TestHelmRollsBackOnAFailedSmokeTest(t *testing.T) {
	needHelm(t)
	s := parallel(t)
	failSmoke(s)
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
			h.Equal(t, "back to the bad version", judge(release.run("rollback", "web", "2")), refused)
			h.Check(t, release.run("rollback", "web", "1"))
			s.AwaitState(w, 5, "Succeeded")
			s.AwaitReady(w, 1, 1)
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
			_, err := argo.await(lab.Patience, func(app *application) bool {
				return app.refusal(2) != nil && app.Status.Sync.Status == "OutOfSync"
			})
			h.Check(t, err)
			generation := s.Field(w, ".metadata.generation")
			// Unknown would not do: Argo CD caches a diff that failed, and calls it Synced at its next refresh.
			app, _ := argo.await(time.Minute, func(app *application) bool { return app.Status.Sync.Status != "OutOfSync" })
			h.Equal(t, "the sync status for a minute", app.Status.Sync.Status, "OutOfSync")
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
