// Package compose tests deploy/compose on a Docker engine, beside a real control plane.
package compose

import (
	"context"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Sim, NeedsRoot: "Docker", Programs: programs.Engine,
		Setup: func(ctx context.Context, w *h.World) error {
			return w.StartEngine(ctx)
		}})
}
