package upgrade

import (
	"path/filepath"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// testTheReleasedUnholdAll needs today's services. The released command leaves the parts of a pin that it does not
// know, so each of today's programs has to finish its work.
func testTheReleasedUnholdAll(t *testing.T) {
	for name, finish := range map[string]func(*testing.T){
		"the command": func(t *testing.T) { h.CLI(t, 0, "unhold", "--all") },
		"the watcher": func(t *testing.T) { h.Up(t, world.Watcher) },
		"the watcher after resume": func(t *testing.T) {
			h.CLI(t, 0, "resume")
			h.Up(t, world.Watcher)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := world.Space(t)
			s.AwaitAdmission()
			strategies := holdEachKind(s)
			h.Kill(t, world.Watcher)
			_, err := lab.Run(t.Context(), "", filepath.Join(releasedBin, "bookend"), "unhold", "--all")
			h.Check(t, err)

			finish(t)
			for w, strategy := range strategies {
				s.AwaitReady(*w, 2, 1)
				s.Await("the strategy of "+w.Target(), func() error { return h.Differ("strategy", strategyOf(s, *w), strategy) })
			}
			h.CLI(t, 0, "resume")
		})
	}
}

// holdEachKind returns the strategies that the workloads had before their hold.
func holdEachKind(s *h.Space) map[*h.Workload]string {
	s.T.Helper()
	s.Task("migrate")
	strategies := map[*h.Workload]string{}
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		w := h.Workload{Kind: kind, Name: strings.ToLower(kind), Annotations: h.Pre("migrate")}
		s.Install(w, "migrate")
		strategies[&w] = strategyOf(s, w)
		s.Deploy(w.WithTag(2))
		s.Call("migrate").Exit(1)
		s.AwaitState(w, 2, "Failed")
	}
	return strategies
}

func strategyOf(s *h.Space, w h.Workload) string {
	s.T.Helper()
	return s.Strategy(w) + s.Field(w, ".spec.revisionHistoryLimit")
}
