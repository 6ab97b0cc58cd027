package webhooks

import (
	"context"
	"crypto/x509"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// renderedAnnotation has a digest of the webhooks that a watcher has registered itself.
const renderedAnnotation = v1alpha1.Prefix + "rendered"

// Registrar keeps the CA bundle in the configurations, and has them follow a suspension.
type Registrar struct {
	Client client.Client
	// Rendered are the configurations to register. It is nil if the chart has done that.
	Rendered map[string]*Config
	// Certificate returns the CA bundle, and the certificate that the watcher serves.
	Certificate func() (bundle []byte, served *x509.Certificate, err error)
	// WasSuspended reports whether Bookend was suspended when the mutating configuration was last seen.
	WasSuspended func() bool
	// Changed hears of each change of a configuration, and Recheck is how often a new certificate is looked for.
	Changed chan struct{}
	Recheck time.Duration
}

// Start keeps the configurations up to date until ctx ends.
func (r *Registrar) Start(ctx context.Context) error {
	for {
		wait := r.Recheck
		if err := r.Sync(ctx); err != nil && ctx.Err() == nil {
			slog.Error("cannot register the webhooks", "error", err)
			wait = time.Second
		}
		select {
		case <-ctx.Done():
			return nil
		case <-r.Changed:
		case <-time.After(wait):
		}
	}
}

// Sync brings both configurations up to date once.
func (r *Registrar) Sync(ctx context.Context) error {
	bundle, served, err := r.Certificate()
	if err != nil {
		return err
	}
	var suspended bool
	// The mutating one comes first, because it says whether Bookend is suspended.
	for _, kind := range []string{Mutating, Validating} {
		fillIn := func(config *Config) {
			if kind == Mutating {
				suspended = metav1.HasAnnotation(config.ObjectMeta, v1alpha1.SuspendedAnnotation)
				// `bookend doctor` reads this.
				metav1.SetMetaDataAnnotation(&config.ObjectMeta, v1alpha1.CertificateAnnotation,
					served.NotBefore.UTC().Format(time.RFC3339)+"/"+served.NotAfter.UTC().Format(time.RFC3339))
			}
			r.setWebhooks(config)
			SetSuspended(config, suspended)
			for i := range config.Webhooks {
				config.Webhooks[i].ClientConfig.CABundle = bundle
			}
		}
		err := Edit(ctx, r.Client, kind, fillIn)
		// One that is deleted during a suspension is being uninstalled.
		if apierrors.IsNotFound(err) && r.Rendered != nil && !r.WasSuspended() {
			config := r.Rendered[kind].DeepCopy()
			fillIn(config)
			err = client.IgnoreAlreadyExists(write(ctx, r.Client, config))
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", kind, ConfigName, err)
		}
	}
	return nil
}

// setWebhooks leaves others' edits alone, for as long as the watcher's settings stay the same.
func (r *Registrar) setWebhooks(config *Config) {
	want := r.Rendered[config.Kind]
	if want == nil {
		if Has(config, "workloads") {
			// An earlier watcher registered its webhooks itself, under other names, and an upgrade of the chart leaves those.
			config.Webhooks = slices.DeleteFunc(config.Webhooks, func(w registrationv1.MutatingWebhook) bool {
				return !strings.HasSuffix(w.Name, Suffix)
			})
		}
		return
	}
	digest := workload.DigestOfValues(want)
	if config.Annotations[renderedAnnotation] != digest || len(config.Webhooks) != len(want.Webhooks) {
		config.Webhooks = want.DeepCopy().Webhooks
		config.Annotations = labels.Merge(config.Annotations, want.Annotations)
		config.Annotations[renderedAnnotation] = digest
	}
}

// Ready reports whether the API server can call the webhooks of this configuration, which may be nil.
func Ready(config *Config) bool {
	return config != nil && Has(config, "workloads") &&
		!slices.ContainsFunc(config.Webhooks, func(w registrationv1.MutatingWebhook) bool {
			return len(w.ClientConfig.CABundle) == 0
		})
}
