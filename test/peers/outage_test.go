package peers

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// stranded is one workload that a tool has deployed, and that is held or has failed when the watcher stops.
type stranded struct {
	*h.Space
	name   string
	w      h.Workload
	deploy deployer
	// look returns a verdict without writing the workload, which would be refused.
	look func() verdict
	free func() []string
}

var states = []string{"first install", "held", "failed"}

func strand(s *h.Space, toolName, kind, state string) *stranded {
	x := &stranded{Space: s, name: toolName + ", " + kind + ", " + state, deploy: tools[toolName].setUp(s)}
	x.w = h.Workload{Kind: kind, Annotations: h.Pre("migrate")}
	x.look = func() verdict { return x.deploy(x.w, brief) }
	switch toolName {
	case "kubectl":
		x.look = func() verdict {
			_, err := s.TryKubectl("", "rollout", "status", x.w.Target(), fmt.Sprint("--timeout=", brief))
			return judge(err)
		}
	case "FluxLibrary":
		x.look = func() verdict { return newFluxLibrary(s).wait(x.w, brief) }
	case "ArgoCD":
		x.look = func() verdict { return argoCD{Space: s}.health(brief) }
	}
	// The rows are set up a few at a time, and the first must still be held when the last is.
	s.Task("migrate", "timeout: 1h")
	if state != "first install" {
		s.Always("migrate", 0)
		h.Equal(s.T, x.name+": the first release", x.deploy(x.w, lab.Patience), done)
		s.Manual("migrate")
	}
	x.w, x.free = x.w.WithTag(2), s.WatchFreePods(2)
	h.Equal(s.T, x.name+": with a watcher", x.deploy(x.w, brief), waits)
	if call := s.Call("migrate"); state == "failed" {
		call.Exit(1)
		s.AwaitField(x.w, h.StatusPath, "Failed")
	}
	return x
}

// disturb has the controller write a status and ask for pods.
func (x *stranded) disturb() {
	x.DeletePods(slices.Concat(x.Pods(x.w, 1), x.Pods(x.w, 2))...)
	if x.w.Kind != "DaemonSet" {
		x.Kubectl("scale", x.w.Target(), "--replicas=2")
	}
}

// keepLooking returns each verdict of the tool until then.
func (x *stranded) keepLooking(until time.Time) (verdicts []verdict) {
	for tick := time.Tick(2 * brief); len(verdicts) < 2 || time.Now().Before(until); <-tick {
		verdicts = append(verdicts, x.look())
	}
	return verdicts
}

// side runs a few parts of one test at a time. They are no subtests, because their namespaces have to outlast them.
func side[T any](t *testing.T, limit int, parts []T, run func(T)) {
	t.Helper()
	var group errgroup.Group
	group.SetLimit(limit)
	for _, part := range parts {
		group.Go(func() error { run(part); return nil })
	}
	if h.Check(t, group.Wait()); t.Failed() {
		t.FailNow()
	}
}

func TestWithNoWatcherNoHeldPodRunsAndNoToolSaysDone(t *testing.T) {
	needHelm(t)
	type row struct{ tool, kind, state string }
	var rows []row
	for name, tool := range tools {
		for _, kind := range kinds {
			if needsGitOps := name == "Flux" || name == "ArgoCD"; needsGitOps && !*gitOps ||
				documented(t, tool.row, kind)[0] == cannotRead {
				continue
			}
			for _, state := range states {
				rows = append(rows, row{name, kind, state})
			}
		}
	}
	var mu sync.Mutex
	var all []*stranded
	side(t, 6, rows, func(r row) {
		x := strand(world.Space(t), r.tool, r.kind, r.state)
		mu.Lock()
		defer mu.Unlock()
		all = append(all, x)
	})
	plain := world.Space(t)
	plain.Task("migrate")
	var unheld []h.Workload
	for _, kind := range kinds {
		w := h.Workload{Kind: kind, Name: strings.ToLower(kind), Annotations: h.Pre("migrate")}
		plain.Install(w, "migrate")
		unheld = append(unheld, w)
		if kind != "DaemonSet" {
			plain.Scale(w, 1, 0)
		}
	}

	h.Kill(t, world.Watcher)
	start := time.Now()
	for _, w := range unheld {
		if w.Kind != "DaemonSet" {
			plain.Scale(w, 1, 1)
		}
		plain.DeletePods(plain.Pods(w, 1)...)
		plain.AwaitReady(w, 1, 1)
	}
	// This comes first, because the tools leave a real kubelet too little of the processor to end pods.
	side(t, len(all), all, (*stranded).disturb)
	var looks atomic.Int64
	side(t, len(all), all, func(x *stranded) {
		verdicts := x.keepLooking(start.Add(*outage))
		looks.Add(int64(len(verdicts)))
		h.Equal(t, x.name+": it says done", slices.Contains(verdicts, done), false)
	})
	t.Logf("no watcher for %s: %d workloads, %d verdicts", time.Since(start).Round(time.Second), len(all), looks.Load())

	h.Up(t, world.Watcher)
	side(t, 6, all, func(x *stranded) {
		if !strings.HasSuffix(x.name, states[0]) {
			x.Await(x.name+" to heal", func() error { return h.Differ("it serves", len(x.Pods(x.w, 1).Ready()) > 0, true) })
		}
		h.Equal(t, x.name+": pods of the held template", x.free(), nil)
		x.Kubectl("delete", "namespace", x.Name, "--wait=false")
	})
}
