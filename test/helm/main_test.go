// Package helm tests the chart on a real node, under its own service accounts.
package helm

import (
	"context"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Real, NeedsRoot: "real pods", Setup: func(ctx context.Context, w *h.World) error {
		return w.InstallArgo(ctx)
	}})
}

func run(t *testing.T, args ...string) string {
	t.Helper()
	out, err := lab.Run(context.WithoutCancel(t.Context()), "", args...)
	h.Check(t, err)
	return out
}
