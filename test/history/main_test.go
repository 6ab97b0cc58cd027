// Package history tests what is built on the events: subscribers, replay, traces, metrics and the page.
package history

import (
	"context"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var (
	world *h.World
	spans *collector
)

func TestMain(m *testing.M) {
	h.Main(m, &world,
		h.Suite{Node: lab.Sim, Programs: []string{"nats-server"}, Setup: func(ctx context.Context, w *h.World) (err error) {
			if spans, err = startCollector(ctx); err != nil {
				return err
			}
			// The endpoints of subscriptions listen on ports of their own.
			w.AllowedHosts = []string{"127.0.0.1"}
			return h.StartAll(ctx, w)
		}})
}

// bookend runs the CLI against the stream.
func bookend(s *h.Space, code int, args ...string) string {
	s.T.Helper()
	return s.Bookend(code, append(args, s.NATSFlags...)...)
}

// failedRelease gives the workload web one release that succeeds and one whose task prints this and fails.
func failedRelease(s *h.Space, output string) h.Workload {
	s.T.Helper()
	s.Task("migrate", "logTail: 5")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	s.AwaitState(web, 2, "Held", "waiting for pre task migrate")
	call.Exit(3, output)
	s.AwaitEvents(web, 2, subject.ReleaseFailed)
	return web
}
