// Package addons has a real Argo CD install the chart beside cert-manager, KEDA, the Prometheus operator and a network
// plugin that enforces policies. Those take long to build, so it runs in `make peers` and not in `make test`.
package addons

import (
	"context"
	"errors"
	"slices"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{
		Node: lab.Real, NeedsRoot: "real pods", Programs: slices.Concat(programs.ArgoCD, programs.AddOns),
		Setup: func(ctx context.Context, w *h.World) error {
			return errors.Join(w.StartAddOns(ctx), w.StartArgoCD(ctx), w.PrepareForChart(ctx))
		},
	})
}

func TestTheChart(t *testing.T) {
	if t.Run("Argo CD installs it, and syncs it with no change", installWithArgoCD) {
		t.Run("the policies keep others from NATS", policiesAreEnforced)
		t.Run("Prometheus scrapes both services", serviceMonitorScrapes)
		t.Run("KEDA scales the runners on the backlog", runnersScale)
		t.Run("a renewal by cert-manager refuses no request", renewalRefusesNothing)
	}
}
