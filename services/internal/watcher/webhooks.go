package watcher

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/discovery"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
	"github.com/bookend-dev/bookend/services/internal/watcher/admission"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/certs"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

const certSecret = "bookend-webhook-tls" //nolint:gosec // It is a name.

// addWebhooks has every replica serve admission, and the elected one register it.
func (w *watcher) addWebhooks(ctx context.Context) error {
	source, err := w.certificate(ctx)
	if err != nil {
		return err
	}
	host, typedPort, err := net.SplitHostPort(w.webhookListen)
	port, portErr := strconv.Atoi(typedPort)
	if err != nil || portErr != nil {
		return fmt.Errorf("--webhook-listen: %q is not an address like :9443", w.webhookListen)
	}
	server := webhook.NewServer(webhook.Options{Host: host, Port: port, TLSOpts: []func(*tls.Config){
		func(c *tls.Config) { c.GetCertificate = source.GetCertificate },
	}})
	w.serving = server.StartedChecker()
	if w.hooks.User, err = lookup.User(ctx, w.client); err != nil {
		return err
	}
	if w.registerWebhooks {
		if err := w.hooks.ApplyPolicies(ctx, w.client); err != nil {
			return err
		}
	}
	fixedHistory, err := w.fixesStatefulSetHistory()
	if err != nil {
		return fmt.Errorf("ask the API server for its version: %w", err)
	}
	(&admission.Server{
		Workloads: admission.Workloads{
			Inventory: w.inventory, Clock: clock.RealClock{}, User: w.hooks.User, FixedStatefulSetHistory: fixedHistory,
		},
		Preparer: admission.Preparer{Inventory: w.inventory, Cluster: store.APIServer(w.client), Clock: clock.RealClock{}},
		Client:   w.client, Relabel: keptn.Relabel, Guard: telemetry.Guard,
	}).Register(server)
	return errors.Join(w.manager.Add(server), w.manager.Add(everyReplica(source.Start)), w.addRegistrar(source))
}

// addRegistrar has the elected watcher keep the configurations. Any watcher fills in those that cannot be called yet,
// because in an upgrade the earlier watcher leads until a new one is ready.
func (w *watcher) addRegistrar(source certs.Source) (err error) {
	w.registrar = &webhooks.Registrar{
		Client: w.client, Changed: make(chan struct{}, 1), Recheck: certs.Recheck(w.certLifetime),
		WasSuspended: func() bool { return w.inventory.Webhooks.Suspension() != "" },
		Certificate: func() ([]byte, *x509.Certificate, error) {
			served, err := source.GetCertificate(nil)
			if err != nil {
				return nil, nil, err
			}
			bundle, err := source.Bundle()
			return bundle, served.Leaf, err
		},
	}
	if w.registerWebhooks {
		if w.registrar.Rendered, err = w.hooks.Render(); err != nil {
			return err
		}
	}
	untilReady := func(ctx context.Context) error {
		for w.ready(ctx) != nil && pause.For(ctx, time.Second) {
			// The elected watcher logs what goes wrong.
			_ = w.registrar.Sync(ctx)
		}
		return nil
	}
	return errors.Join(w.manager.Add(w.registrar), w.manager.Add(everyReplica(untilReady)))
}

// notifyRegistrar takes a change in the cluster.
func (w *watcher) notifyRegistrar(c cache.Change) {
	switch cmp.Or(c.Old, c.New).(type) {
	case *registrationv1.MutatingWebhookConfiguration, *registrationv1.ValidatingWebhookConfiguration:
		pause.Wake(w.registrar.Changed)
	}
}

// fixesStatefulSetHistory is true before 1.34, which is the first version seen to let revisionHistoryLimit change.
func (w *watcher) fixesStatefulSetHistory() (bool, error) {
	server, err := discovery.NewDiscoveryClientForConfig(w.manager.GetConfig())
	if err != nil {
		return false, err
	}
	info, err := server.ServerVersion()
	if err != nil {
		return false, err
	}
	running, err := version.ParseGeneric(info.GitVersion)
	return err == nil && running.LessThan(version.MajorMinor(1, 34)), err
}

func (w *watcher) certificate(ctx context.Context) (certs.Source, error) {
	if w.tlsDir != "" {
		return certs.FromFiles(w.tlsDir)
	}
	host, err := w.webhookHost()
	if err != nil {
		return nil, err
	}
	key := client.ObjectKey{Namespace: w.hooks.Namespace, Name: certSecret}
	if w.hasLeader(ctx) {
		certs.AwaitRefill(ctx, w.client, key, w.certLifetime)
	}
	return certs.FromSecret(ctx, w.client, key, host, w.certLifetime)
}

// hasLeader reports whether the Lease names a watcher. One that crashed stays named until another takes over.
func (w *watcher) hasLeader(ctx context.Context) bool {
	var lease coordinationv1.Lease
	err := w.client.Get(ctx, client.ObjectKey{Namespace: w.hooks.Namespace, Name: name}, &lease)
	return err == nil && ptr.Deref(lease.Spec.HolderIdentity, "") != ""
}
