package history

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// awaitStory waits until the commit's statuses have these lines in order, and end with the last.
func awaitStory(s *h.Space, f *forge, commit string, lines ...string) {
	s.T.Helper()
	pattern := regexp.MustCompile(`(?s)bookend/default/` + s.Name + `/deployment/web ` +
		strings.Join(lines, ".*") + `[^\n]*$`)
	s.Await("the statuses", func() error {
		story := strings.Join(f.story(commit), "\n")
		return h.Differ(story+"\nmatches "+pattern.String(), pattern.MatchString(story), true)
	})
}

func TestTheRecipePutsEachResultOnItsCommit(t *testing.T) {
	s := world.Space(t)
	first, second, third := strings.Repeat("4f1c2d3a", 5), strings.Repeat("b7", 20), strings.Repeat("c8", 20)
	gitHub, gitLab := newGitHub(t, first, second, third), newGitLab(t, first, second, third)
	setToken := func(token string) {
		s.Apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: github}, stringData: {token: %q}}", token))
	}
	setToken("expired")
	recipe := h.Read(t, lab.Repo("deploy", "examples", "commit-status.yaml"))
	const example = "https://api.github.com/repos/acme/shop"
	s.Apply(strings.Replace(recipe, example, gitHub.URL, 1),
		strings.NewReplacer(example, gitLab.URL, "format: github", "format: gitlab", "commits}", "lab}").Replace(recipe))
	s.Task("migrate", "after: [review]")
	s.Apply(h.TaskManifest("review", "approval: {}"))
	s.Install(h.Workload{Name: "no-commit"})
	s.Install(h.Workload{Name: "unknown", Annotations: map[string]string{"commit": "abcdef0"}})

	web := h.Workload{Annotations: h.Pre("review, migrate")}
	s.Apply(strings.Replace(web.YAML(), lab.Busybox(1), "lab.local/busybox:sha-"+first[:7], 1))
	awaitRow(s, "commits", "False DeliveryFailed", "401", "check the token")
	setToken("t0ken\n")
	both := func(commit string, onGitHub, onGitLab []string) {
		awaitStory(s, gitHub, commit, onGitHub...)
		awaitStory(s, gitLab, commit, onGitLab...)
	}
	held := []string{"pending: release #1 has started", "pending: waiting for approval of pre task review"}
	both(first, held, []string{".*waiting for .*pre task review"})
	for _, name := range []string{"commits", "lab"} {
		s.Await("the counts", func() error {
			return h.Lacks(s.Kubectl("get", "subscription", name, "-o=yaml"), "withoutCommit: 1", "has no commit abcdef0")
		})
	}
	s.Bookend(0, "approve", web.Target())
	gitHub.limit()
	gitLab.limit()
	s.Call("migrate").Exit(3)
	failed := slices.Concat(held,
		[]string{"pending: waiting for pre task migrate", "failure: pre task migrate failed: exit code 3"})
	both(first, failed, []string{"pending", "failed: pre task migrate failed: exit code 3"})
	h.Kill(t, world.Runner)
	s.Bookend(0, "retry", web.Target())
	h.Up(t, world.Runner)
	s.Call("migrate").Exit(0)
	both(first, append(failed, "pending", "success"), []string{"pending", "failed", "pending", "success"})
	h.Contains(t, bookend(s, 0, "history", web.Target()), first[:7])

	web.Tag, web.Annotations["commit"] = 2, " "+strings.ToUpper(second)
	s.Deploy(web)
	s.AwaitState(web, 2, "Held", "approval")
	web.Tag, web.Annotations["commit"] = 3, third
	s.Deploy(web)
	s.AwaitState(web, 3, "Held", "approval")
	s.Bookend(0, "reject", web.Target(), "--reason="+strings.Repeat("🙂 no ", 100))
	both(second, []string{"pending", "error: it did not finish"}, []string{"pending", "canceled: it did not finish"})
	both(third, []string{"pending", "failure: pre task review failed"}, []string{"pending", "failed: pre task review"})
}
