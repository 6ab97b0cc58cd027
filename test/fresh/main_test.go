// Package fresh tests a cluster's first days with Bookend. Each test starts the services that it needs, and none is
// parallel.
package fresh

import (
	"context"
	"errors"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Sim, Setup: func(context.Context, *h.World) error { return nil }})
}

// start runs a watcher with NATS embedded, and a runner. The cluster is left with no webhooks.
func start(t *testing.T, watcherFlags ...string) {
	t.Helper()
	var err error
	world.Watcher, err = world.StartWatcher(t.Context(), "", watcherFlags...)
	h.Check(t, err)
	world.Runner, err = world.StartRunner(t.Context(), world.Watcher.NATS, world.RunnerFlags()...)
	h.Check(t, errors.Join(err, world.Listen(world.Watcher.NATS)))
	t.Cleanup(func() {
		world.Runner.Stop()
		world.Watcher.Stop()
		_, err := lab.Run(context.WithoutCancel(t.Context()), "", "kubectl", "delete",
			"mutatingwebhookconfiguration,validatingwebhookconfiguration", "bookend")
		h.Check(t, err)
	})
}
