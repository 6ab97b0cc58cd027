package admission

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/certs"
)

// Registrar keeps the webhook configuration as the elected watcher wants it.
type Registrar struct {
	settings  Settings
	inventory *cache.Inventory
	client    client.Client
	certs     certs.Source
	recheck   time.Duration
	changed   chan struct{}
}

// NewRegistrar returns a Registrar that looks for a new certificate every recheck.
func NewRegistrar(
	s Settings, inv *cache.Inventory, c client.Client, source certs.Source, recheck time.Duration,
) *Registrar {
	return &Registrar{
		settings: s, inventory: inv, client: c, certs: source, recheck: recheck, changed: make(chan struct{}, 1),
	}
}

// Notify hears of a change in the cluster.
func (r *Registrar) Notify(c cache.Change) {
	_, was := c.Old.(*registrationv1.MutatingWebhookConfiguration)
	if was {
		select {
		case r.changed <- struct{}{}:
		default:
		}
	}
}

// Start registers the webhooks, and again whenever they or the certificate change.
func (r *Registrar) Start(ctx context.Context) error {
	for {
		wait := r.recheck
		if err := r.register(ctx); err != nil && ctx.Err() == nil {
			if !apierrors.IsConflict(err) {
				slog.Error("cannot register the webhooks", "error", err)
			}
			wait = time.Second
		}
		select {
		case <-ctx.Done():
			return nil
		case <-r.changed:
		case <-time.After(wait):
		}
	}
}

func (r *Registrar) register(ctx context.Context) error {
	bundle, err := r.certs.Bundle()
	if err != nil {
		return err
	}
	config, err := r.inventory.WebhookConfig(ctx)
	if err != nil {
		return err
	}
	served, err := r.certs.GetCertificate(nil)
	if err != nil {
		return err
	}
	// `bookend doctor` reads this.
	validity := served.Leaf.NotBefore.UTC().Format(time.RFC3339) + "/" + served.Leaf.NotAfter.UTC().Format(time.RFC3339)
	want := r.settings.webhooks(bundle)
	if config == nil {
		return r.client.Create(ctx, &registrationv1.MutatingWebhookConfiguration{
			ObjectMeta: metav1.ObjectMeta{
				Name: hold.ConfigName, Annotations: map[string]string{v1alpha1.CertificateAnnotation: validity},
			},
			Webhooks: want,
		})
	}
	if _, suspended := config.Annotations[v1alpha1.SuspendedAnnotation]; suspended {
		want = want[:1]
	}
	keepForeignTerms(want, config.Webhooks)
	next := config.DeepCopy()
	next.Webhooks = want
	metav1.SetMetaDataAnnotation(&next.ObjectMeta, v1alpha1.CertificateAnnotation, validity)
	if equality.Semantic.DeepEqual(config, next) {
		return nil
	}
	return r.client.Patch(ctx, next, client.MergeFromWithOptions(config, client.MergeFromWithOptimisticLock{}))
}

// Registered returns nil once the API server has webhooks to call, so that an install that has ended lets nothing past.
func (r *Registrar) Registered(ctx context.Context) error {
	config, err := r.inventory.WebhookConfig(ctx)
	if err != nil {
		return fmt.Errorf("read the webhook configuration: %w", err)
	}
	if config == nil || len(config.Webhooks) == 0 {
		return errors.New("the webhooks are not registered yet")
	}
	return nil
}
