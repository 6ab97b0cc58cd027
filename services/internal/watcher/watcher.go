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
	corev1 "k8s.io/api/core/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/admission"
	"github.com/bookend-dev/bookend/services/internal/bus"
	"github.com/bookend-dev/bookend/services/internal/bus/embedded"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/counts"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/reconcile"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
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
	return cmd
}

type watcher struct {
	options
	client    client.Client
	manager   manager.Manager
	inventory *inventory.Inventory
	// registrar is nil in observe-only mode.
	registrar *admission.Registrar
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
	group.Go(func() error { return w.manager.Start(ctx) })
	return group.Wait()
}

func (w *watcher) connectNATS() (*bus.Conn, func(), error) {
	var extra []nats.Option
	stop := func() {}
	if w.nats.URL == "" {
		server, err := embedded.Start(embedded.Options{Address: w.natsListen, Dir: w.dataDir, User: w.nats.User, Password: w.nats.Password})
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
	return conn, func() { conn.Close(); stop() }, nil
}

func (w *watcher) connectCluster(ctx context.Context, config *rest.Config) (err error) {
	scheme := kinds.Scheme()
	if w.client, err = client.New(config, client.Options{Scheme: scheme}); err != nil {
		return fmt.Errorf("reach the cluster: %w", err)
	}
	if w.install {
		if err := install(ctx, w.client, w.hooks.Namespace, w.hooks.Keptn); err != nil {
			return err
		}
	}
	if err := awaitCRDs(ctx, w.client, w.hooks.Keptn); err != nil {
		return err
	}
	configName := admission.ConfigName
	if w.observeOnly {
		configName = ""
	}
	w.manager, err = manager.New(config, manager.Options{
		Scheme: scheme, Cache: inventory.CacheOptions(configName), Metrics: metricsserver.Options{BindAddress: "0"},
		LeaderElection: w.leaderElect, LeaderElectionID: name, LeaderElectionNamespace: w.hooks.Namespace, LeaderElectionReleaseOnCancel: true,
		LeaseDuration: &w.lease, RenewDeadline: new(w.lease * 2 / 3), RetryPeriod: new(w.lease / 8),
	})
	if err != nil {
		return fmt.Errorf("reach the cluster: %w", err)
	}
	w.inventory = inventory.New(w.manager.GetCache(), w.client, configName, w.adapter())
	return nil
}

func (w *watcher) addEngine(ctx context.Context, config *rest.Config, conn *bus.Conn) error {
	core, err := typedcorev1.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("reach the cluster: %w", err)
	}
	// The default allows a workload one Event in five minutes once 25 are spent, which would hide the reason for a hold.
	broadcaster := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(record.CorrelatorOptions{QPS: 0.5}))
	broadcaster.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: core.Events("")})

	engine := reconcile.New(reconcile.Config{
		Cluster: w.cluster, Namespace: w.hooks.Namespace, DefaultMode: v1alpha1.Mode(w.mode), ObserveOnly: w.observeOnly,
		Limits: w.limits, Stream: w.stream, Inventory: w.inventory, Client: w.client, Bus: conn,
		Recorder: broadcaster.NewRecorder(w.client.Scheme(), corev1.EventSource{Component: "bookend"}),
		Decided:  counts.New().Add,
	})
	if w.unusedInterval > 0 {
		if err := w.manager.Add(manager.RunnableFunc(func(ctx context.Context) error { return w.scanUnused(ctx, engine) })); err != nil {
			return err
		}
	}
	labeller := &labeller{client: w.client, inventory: w.inventory, changed: make(chan struct{}, 1)}
	if w.hooks.Keptn {
		if err := w.manager.Add(labeller); err != nil {
			return err
		}
	}
	err = w.inventory.Watch(ctx, func(c inventory.Change) {
		engine.Notify(ctx, c)
		labeller.notify(c)
		if w.registrar != nil {
			w.registrar.Notify(c)
		}
	})
	return errors.Join(err, w.manager.Add(manager.RunnableFunc(engine.Start)), w.manager.Add(everyReplica(func(ctx context.Context) error {
		// The manager starts this once the cache is filled.
		close(w.synced)
		return w.inventory.AwaitRollouts(ctx)
	})))
}

// ready does not depend on NATS, because admission does not.
func (w *watcher) ready(ctx context.Context) error {
	if !closed(w.synced) {
		return errors.New("still reading the cluster")
	}
	if w.registrar == nil {
		return nil
	}
	return w.registrar.Registered(ctx)
}

// everyReplica is work that does not wait for the lease.
type everyReplica func(context.Context) error

func (f everyReplica) Start(ctx context.Context) error { return f(ctx) }
func (everyReplica) NeedLeaderElection() bool          { return false }
