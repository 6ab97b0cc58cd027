// Package lockdown upgrades the released chart on a real node, and then locks it down.
package lockdown

import (
	"context"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// released is the commit of the last release, and record is its folder in testdata.
const released, record = "a4a51d6", "5ce4555"

var (
	world *h.World
	// releasedBin is the folder of the released programs.
	releasedBin string
)

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{
		Node: lab.Real, NeedsRoot: "real pods",
		Prepare: func(ctx context.Context) (err error) {
			releasedBin, err = lab.BuildReleased(ctx, released)
			return err
		},
		Setup: func(ctx context.Context, w *h.World) error { return w.PrepareForChart(ctx) },
	})
}

// Each step starts from what the one before it left.
func TestTheChart(t *testing.T) {
	_ = t.Run("upgrades from the release", upgradeFromTheRelease) && t.Run("locks down", lockDown)
}
