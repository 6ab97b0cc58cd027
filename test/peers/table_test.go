package peers

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var kinds = []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"}

// documented returns what docs/deploy-tools.md says of a tool and a kind: held, pre task failed, and post task failed.
func documented(t *testing.T, tool, kind string) []verdict {
	t.Helper()
	page, err := os.ReadFile(lab.Repo("docs", "deploy-tools.md"))
	h.Check(t, err)
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		if len(cells) == 5 && cells[0] == tool && cells[1] == kind {
			return []verdict{verdict(cells[2]), verdict(cells[3]), verdict(cells[4])}
		}
	}
	t.Fatalf("the table has no row for %s and a %s", tool, kind)
	return nil
}

func timeoutFor(expected verdict) time.Duration {
	if expected == waits {
		return brief
	}
	return lab.Patience
}

func TestNoToolCallsAHeldOrFailedReleaseDone(t *testing.T) {
	for name, tool := range tools {
		for _, kind := range kinds {
			t.Run(name+"/"+kind, func(t *testing.T) {
				tool.needs(t)
				want := documented(t, tool.row, kind)
				got := []verdict{cannotRead, cannotRead, cannotRead}
				if want[0] == cannotRead {
					expectItCannotRead(t, tool, kind)
				} else {
					got = throughEachState(parallel(t), tool, kind, want)
				}
				t.Logf("| %s | %s | %s | %s | %s |", tool.row, kind, got[0], got[1], got[2])
				h.Equal(t, "the row of the table", got, want)
				h.Equal(t, "a cell says done", slices.Contains(got, done), false)
			})
		}
	}
}

// throughEachState has the tool wait while each task runs, so that it would see any moment that looks done.
func throughEachState(s *h.Space, tool tool, kind string, want []verdict) []verdict {
	s.T.Helper()
	deploy, w := tool.setUp(s), web(kind, "done-after", "post")
	h.Equal(s.T, "the first release", deploy(w, lab.Patience), done)

	s.Manual("migrate")
	held := deploy(w.WithTag(2), brief)
	migration := s.Call("migrate")
	preFailed := inBackground(deploy, w.WithTag(2), timeoutFor(want[1]))
	migration.Exit(1)
	got := []verdict{held, preFailed()}

	s.Always("migrate", 0)
	s.Manual("smoke")
	postFailed := inBackground(deploy, w.WithTag(3), timeoutFor(want[2]))
	smoke := s.Call("smoke")
	smoke.Exit(1)
	got = append(got, postFailed())
	s.AwaitState(w, 3, "Failed")
	h.Equal(s.T, "the same, for a tool that comes later", deploy(w.WithTag(3), timeoutFor(want[2])), got[2])

	s.Always("smoke", 0)
	h.Equal(s.T, "the fix", deploy(w.WithTag(4), lab.Patience), done)
	s.AwaitState(w, 4, "Succeeded")
	return got
}

// expectItCannotRead has the tool say the same of pods that run and of pods that never will, with no Bookend.
func expectItCannotRead(t *testing.T, tool tool, kind string) {
	t.Helper()
	t.Parallel()
	s := world.SpaceWith(t, nil)
	deploy, w := tool.setUp(s), h.Workload{Kind: kind}
	deploy(w, brief)
	s.AwaitField(w, ".status.phase", "Healthy")
	healthy := deploy(w, brief)
	w.Pod = "nodeSelector: {no: where}"
	h.Equal(t, "its verdict on pods that never run", deploy(w, brief), healthy)
}

func TestAnApprovalThatTakesThreeProgressDeadlinesFailsNoTool(t *testing.T) {
	const deadline = 6 * time.Second
	for name, tool := range tools {
		t.Run(name, func(t *testing.T) {
			tool.needs(t)
			s := parallel(t)
			s.Apply(h.TaskManifest("ask", "approval: {}"))
			deploy, w := tool.setUp(s), h.Workload{Replicas: 2}
			h.Equal(t, "the first release", deploy(w, lab.Patience), done)

			w.Tag, w.Annotations, w.Spec = 2, h.Pre("ask"), fmt.Sprint("progressDeadlineSeconds: ", deadline.Seconds())
			h.Equal(t, "during the approval", deploy(w, 3*deadline), waits)
			afterwards := inBackground(deploy, w, lab.Patience)
			s.Bookend(0, "approve", w.Target())
			h.Equal(t, "after it", afterwards(), done)
			h.Equal(t, "retries", s.AwaitState(w, 2, "Succeeded").Status.Retries, 0)
		})
	}
}

func TestAHoldIsNoDrift(t *testing.T) {
	for kind, strategy := range map[string]string{
		"Deployment":  "strategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 1}}",
		"StatefulSet": "updateStrategy: {rollingUpdate: {partition: 0}}",
		"DaemonSet":   "updateStrategy: {rollingUpdate: {maxUnavailable: 2}}",
		"Rollout":     "strategy: {canary: {maxSurge: 2, steps: [{setWeight: 50}]}}",
	} {
		w := web(kind)
		w.Spec = "revisionHistoryLimit: 3, " + strategy
		// Argo Rollouts would add the first and remove empty annotations, which is drift with no Bookend too.
		w.Container, w.PodAnnotations = "resources: {}", "team: shop"
		t.Run("Flux/"+kind, func(t *testing.T) {
			s := parallel(t)
			s.Manual("migrate")
			for _, want := range []string{"created", "unchanged"} {
				changes, err := newFluxLibrary(s).apply(w)
				h.Check(t, err)
				h.Equal(t, "what Flux did", changes.Entries[0].Action.String(), want)
				s.AwaitState(w, 1, "Held", "pre task migrate")
			}
		})
		t.Run("ArgoCD/"+kind, func(t *testing.T) {
			needGitOps(t)
			s := parallel(t)
			argo := newArgoCD(s, seesWebhooks)
			h.Equal(t, "the first release", argo.deploy(w, lab.Patience), done)
			s.Manual("migrate")
			h.Check(t, argo.sync(w.WithTag(2)))
			s.Call("migrate")
			h.Check(t, argo.sync(w.WithTag(2)))
			s.AwaitField(w, h.StatusPath, "Held")
		})
	}
}
