// Package scenario tests Bookend on a real control plane whose node is simulated. Tests that stop or reconfigure a
// service are not parallel, so they run before all that are.
package scenario

import (
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Sim, Programs: []string{"nats-server"}, Setup: h.StartAll})
}

func parallel(t *testing.T) *h.Space {
	t.Helper()
	t.Parallel()
	return world.Space(t)
}
