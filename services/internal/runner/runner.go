// Package runner is bookend-runner: it claims requests, has an executor run them, and publishes the results.
// It also delivers subscriptions.
package runner

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/deliver"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
)

// Command returns bookend-runner.
func Command() *cobra.Command {
	r := &runner{}
	cmd := &cobra.Command{
		Use:   "bookend-runner",
		Short: "Run the tasks that the watcher requests, and publish their results",
		Example: `  # Run Jobs in the cluster of the current kubeconfig:
  bookend-runner --nats-url nats://127.0.0.1:4222

  # Run programs from a folder for the pool "db", with no access to a cluster:
  bookend-runner --pools db --jobs=false --exec-dir /opt/bookend/tasks`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return r.run(cmd.Context()) },
	}
	r.addFlags(cmd.Flags())
	return cmd
}

type runner struct {
	options
	// id is unique to the process, so that a restarted runner does not take an old claim for its own.
	id        string
	bus       *bus.Conn
	executors map[v1alpha1.Executor]attempt.Executor
	active    *registry
	pools     []*pool
	tracer    *telemetry.Tracer
	// draining ends when the runner takes no more requests.
	draining context.Context //nolint:containedctx // Attempts outlive it, so it cannot be their parent.
}

func (r *runner) run(ctx context.Context) (err error) {
	if err := r.complete(); err != nil {
		return err
	}
	r.logging.Start()
	command.KeepHeapSmall()
	host, _ := os.Hostname()
	r.id = host + "-" + rand.Text()[:8]
	slog.Info("starting", "version", command.Version(), "runner", r.id, "pools", r.poolNames)
	if r.bus, err = bus.Connect(r.nats, "bookend-runner"); err != nil {
		return err
	}
	defer r.bus.Close()
	r.bus.Version = command.Version()
	r.active = &registry{conn: r.bus.NATS, attempts: map[string]*active{}}
	r.tracer = telemetry.NewTracer(ctx, "bookend-runner", command.Version())
	defer r.tracer.Close(ctx)
	telemetry.Flag("bookend_nats_connected", "1 while the connection to NATS is up.", r.bus.NATS.IsConnected)
	telemetry.Gauge("bookend_runner_attempts", "Attempts that this runner has in hand.", func() float64 {
		return float64(r.active.count())
	})
	for _, name := range r.poolNames {
		r.pools = append(r.pools, &pool{runner: r, name: name, slots: make(chan struct{}, r.concurrency)})
		cancellations := subject.PoolFilter(r.cluster, name, subject.TaskCancelled)
		if _, err := r.bus.NATS.Subscribe(cancellations, r.active.onCancelled); err != nil {
			return fmt.Errorf("subscribe to cancellations: %w", err)
		}
	}

	// The probes are answered through the drain.
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.status.Serve(serving, r.ready) })
	group.Go(func() error {
		defer stopServing()
		return r.work(ctx)
	})
	return group.Wait()
}

func (r *runner) work(ctx context.Context) (err error) {
	r.draining = ctx
	s, err := r.supplies()
	if err != nil {
		return err
	}
	if r.executors, err = startExecutors(ctx, s); err != nil {
		return err
	}
	work, abandon := context.WithCancelCause(context.WithoutCancel(ctx))
	defer abandon(nil)
	var fetchers, attempts sync.WaitGroup
	for _, p := range r.pools {
		fetchers.Go(func() { p.serve(ctx, work, &attempts) })
	}
	if allowsAHost(s) {
		subscriptions := &deliver.Service{
			Bus: r.bus, Kube: s.client, Allow: s.allow, Cluster: r.cluster, Pools: r.poolNames, Namespaces: r.namespaces,
			Guard: telemetry.Guard,
		}
		prometheus.MustRegister(telemetry.Unreadable(subscriptions.All))
		fetchers.Go(func() { subscriptions.Run(ctx) })
	}
	fetchers.Wait()

	slog.Info("draining", "attempts", r.active.count())
	defer time.AfterFunc(r.drain, func() { abandon(attempt.ErrShutdown) }).Stop()
	attempts.Wait()
	// Acknowledgements that do not get out are made up for by a redelivery.
	_ = r.bus.NATS.FlushTimeout(time.Second)
	return nil
}

func (r *runner) ready(context.Context) error {
	for _, p := range r.pools {
		if !p.consuming.Load() {
			return fmt.Errorf("pool %s has not reached its consumer yet", p.name)
		}
	}
	return r.bus.Up()
}
