// Package watcher puts bookend-watcher together from its flags.
package watcher

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/bus/embedded"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/engine"
	"github.com/bookend-dev/bookend/services/internal/watcher/mirror"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

const name = "bookend-watcher"

// Command returns bookend-watcher.
func Command() *cobra.Command {
	w := &watcher{synced: make(chan struct{})}
	cmd := &cobra.Command{
		Use:   name,
		Short: "Publish the lifecycle of workloads, and hold new pods back until their tasks have passed",
		Example: `  # Beside a cluster whose API server can reach this machine, with NATS embedded:
  bookend-watcher --webhook-url https://192.0.2.10:9443

  # Where it cannot: events and tasks, but no holds.
  bookend-watcher --observe-only --nats-url nats://127.0.0.1:4222`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return w.run(cmd.Context()) },
	}
	w.addFlags(cmd.Flags())
	cmd.AddCommand(fillSecretsCommand())
	cmd.CompletionOptions.DisableDefaultCmd = true
	return cmd
}

type watcher struct {
	options
	client    client.WithWatch
	manager   manager.Manager
	mirror    *mirror.Mirror
	jetStream *engine.JetStream
	inventory *cache.Inventory
	// registrar and serving are nil in observe-only mode.
	registrar *webhooks.Registrar
	serving   healthz.Checker
	synced    chan struct{}
}

func (w *watcher) run(ctx context.Context) error {
	if err := w.complete(); err != nil {
		return err
	}
	w.logging.Start()
	command.KeepHeapSmall()
	slog.Info("starting", "version", command.Version(), "observeOnly", w.observeOnly)
	config, err := w.kube.REST()
	if err != nil {
		return err
	}
	config.Wrap(telemetry.CountRequests())
	conn, disconnect, err := w.connectNATS()
	if err != nil {
		return err
	}
	defer disconnect()
	if err := w.connectCluster(ctx, config); err != nil {
		return err
	}
	if !w.observeOnly {
		if err := w.addWebhooks(ctx); err != nil {
			return err
		}
	}
	if err := errors.Join(w.addEngine(ctx, config, conn), w.addTelemetry(ctx, conn)); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return w.status.Serve(ctx, w.ready) })
	group.Go(func() error { return w.work(ctx) })
	return group.Wait()
}

// work reads the cluster before it answers a webhook or asks for the lease. Until then, every pod would look like one
// of an unknown template.
func (w *watcher) work(ctx context.Context) error {
	var alsoWatched []client.Object
	if !w.observeOnly {
		alsoWatched = append(alsoWatched, &registrationv1.MutatingWebhookConfiguration{},
			&registrationv1.ValidatingWebhookConfiguration{})
	}
	if w.readKeptn {
		alsoWatched = append(alsoWatched, keptn.Objects()...)
	}
	if err := w.mirror.Start(ctx, alsoWatched...); err != nil {
		slog.Info("stopped before it had read the cluster", "error", err)
		return nil
	}
	close(w.synced)
	return w.manager.Start(ctx)
}

func (w *watcher) connectNATS() (*bus.Conn, func(), error) {
	var extra []nats.Option
	stop := func() {}
	if w.nats.URL == "" {
		server, err := embedded.Start(embedded.Options{
			Address: w.natsListen, Dir: w.dataDir, User: w.nats.User, Password: w.nats.Password,
		})
		if err != nil {
			return nil, nil, err
		}
		slog.Info("running NATS", "url", server.ClientURL(), "dir", w.dataDir)
		extra, stop = append(extra, nats.InProcessServer(server)), server.Stop
	}
	conn, err := bus.Connect(w.nats, name, extra...)
	if err != nil {
		stop()
		return nil, nil, err
	}
	conn.Version = command.Version()
	return conn, func() { conn.Close(); stop() }, nil
}

func (w *watcher) connectCluster(ctx context.Context, config *rest.Config) (err error) {
	scheme := lookup.Scheme(keptn.AddToScheme)
	if w.client, err = lookup.Connect(config, scheme); err != nil {
		return fmt.Errorf("reach the cluster: %w", err)
	}
	if w.install {
		if err := install(ctx, w.client, w.hooks.Namespace, w.readKeptn); err != nil {
			return err
		}
	}
	if err := awaitCRDs(ctx, w.client, w.readKeptn); err != nil {
		return err
	}
	w.manager, err = manager.New(config, manager.Options{
		Scheme: scheme, Metrics: metricsserver.Options{BindAddress: "0"},
		LeaderElection: w.leaderElect, LeaderElectionID: name, LeaderElectionNamespace: w.hooks.Namespace,
		LeaderElectionReleaseOnCancel: true,
		LeaseDuration:                 &w.lease, RenewDeadline: new(w.lease * 2 / 3), RetryPeriod: new(w.lease / 8),
	})
	if err != nil {
		return fmt.Errorf("reach the cluster: %w", err)
	}
	w.mirror = &mirror.Mirror{Client: w.client}
	w.inventory = cache.NewInventory(cache.Readers{Source: w.mirror, Live: w.client, Mapper: w.client.RESTMapper()},
		cache.PlanSettings{Dialect: w.adapter(), DefaultMode: v1alpha1.Mode(w.mode), Defaults: w.defaults})
	w.inventory.Webhooks.ObserveOnly = w.observeOnly
	return nil
}

// ready does not depend on NATS, because admission does not.
func (w *watcher) ready(ctx context.Context) error {
	if err := w.mirror.Stale(); err != nil {
		return err
	}
	if !pause.Closed(w.synced) {
		return errors.New("still reading the cluster")
	}
	if w.registrar == nil {
		return nil
	}
	if err := w.serving(nil); err != nil {
		return err
	}
	// An install that has ended must let nothing past.
	if config, err := w.inventory.Webhooks.Config(ctx); !webhooks.Ready(config) {
		return errors.Join(errors.New("the webhooks are not registered yet"), err)
	}
	return nil
}

// everyReplica is work that does not wait for the lease.
type everyReplica func(context.Context) error

func (f everyReplica) Start(ctx context.Context) error { return f(ctx) }
func (everyReplica) NeedLeaderElection() bool          { return false }
