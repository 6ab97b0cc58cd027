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

func kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, append([]string{"kubectl", "-n", "bookend"}, args...)...)
}

// showLogs prints what the chart's pods say if the test fails.
func showLogs(t *testing.T) {
	t.Helper()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(kubectl(t, "get", "pods,events"))
			t.Log(kubectl(t, "logs", "-l", "app.kubernetes.io/name=bookend", "--prefix", "--tail=15", "--ignore-errors",
				"--max-log-requests=20"))
		}
	})
}
