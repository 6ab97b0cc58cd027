// Package unused tests `bookend unused`. Its first tests need a cluster without Argo's and Bookend's CRDs, and install
// them, so none is parallel.
package unused

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Sim, Setup: func(context.Context, *h.World) error { return nil }})
}

// flagged returns the findings in the namespace and in none, as sorted Kind/name.
func flagged(s *h.Space, args ...string) []string {
	s.T.Helper()
	var groups map[string][]struct{ Kind, Name, Reason string }
	h.Check(s.T, json.Unmarshal([]byte(s.Bookend(0, append([]string{"unused", "-o=json"}, args...)...)), &groups))
	var names []string
	for _, findings := range groups {
		for _, f := range findings {
			h.Equal(s.T, "it has a reason", f.Reason != "", true)
			names = append(names, f.Kind+"/"+f.Name)
		}
	}
	slices.Sort(names)
	return names
}

func awaitFlagged(s *h.Space, want string, args ...string) {
	s.T.Helper()
	s.Await("the findings", func() error { return h.Differ("findings", strings.Join(flagged(s, args...), " "), want) })
}

func zero(w h.Workload) string { return strings.Replace(w.YAML(), "replicas: 1", "replicas: 0", 1) }

func job(name, more string) string {
	return "{apiVersion: batch/v1, kind: Job, metadata: {name: " + name +
		"}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}], " + more + "}}}}"
}

var withArgo = sync.OnceValue(func() error { return world.InstallArgo(context.Background()) })

// withBookend leaves a watcher that scans each second, and a runner.
var withBookend = sync.OnceValue(func() (err error) {
	if world.Watcher, err = world.StartWatcher(context.Background(), "", "--unused-interval=1s"); err != nil {
		return err
	}
	world.Runner, err = world.StartRunner(context.Background(), world.Watcher.NATS)
	return errors.Join(err, world.Listen(world.Watcher.NATS))
})
