package watcher

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
)

func (w *watcher) addTelemetry(ctx context.Context, conn *bus.Conn) error {
	telemetry.Flag("bookend_nats_connected", "1 while the connection to NATS is up.", conn.NATS.IsConnected)
	telemetry.Flag("bookend_nats_failing", "1 while NATS does not store the leader's events.",
		func() bool { return w.jetStream.Trouble() != "" })
	telemetry.Flag("bookend_leader", "1 on the watcher that decides.",
		func() bool { return pause.Closed(w.manager.Elected()) })
	prometheus.MustRegister(telemetry.Unreadable(w.mirror.Objects))
	prometheus.MustRegister(telemetry.Gauges(func() ([]v1alpha1.Release, error) {
		return w.inventory.Releases.Active(ctx, "")
	}))
	tracer := telemetry.NewTracer(ctx, name, command.Version())
	if tracer == nil {
		return nil
	}
	return w.manager.Add(manager.RunnableFunc(func(ctx context.Context) error {
		return tracer.Follow(ctx, conn, w.cluster)
	}))
}
