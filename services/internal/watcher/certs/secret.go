// Package certs supplies the webhooks' serving certificate, and the bundle that the API server checks it against.
package certs

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// Source is a certificate that may change while the watcher runs.
type Source interface {
	GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error)
	// Bundle returns the PEM certificates to trust.
	Bundle() ([]byte, error)
	// Start keeps the certificate current until ctx ends.
	Start(ctx context.Context) error
}

// The Secret's keys, beside tls.crt and tls.key for the newest certificate.
const (
	previousCert = "previous.crt"
	previousKey  = "previous.key"
	issuedAt     = "issued"
)

// Secret is a self-signed certificate that the watchers share through a Secret, and renew at half its life.
// The one before it is trusted too, and is served until the API server has had time to learn of the new one.
type Secret struct {
	client   client.Client
	key      client.ObjectKey
	host     string
	lifetime time.Duration
	current  atomic.Pointer[loaded]
}

// loaded is the Secret as it was last read.
type loaded struct {
	data             map[string][]byte
	newest, previous *tls.Certificate
	// serveAt is when the newest takes over. It is zero if there is no previous one.
	serveAt time.Time
}

// FromSecret loads the certificate for this host, or makes it.
func FromSecret(
	ctx context.Context, c client.Client, key client.ObjectKey, host string, lifetime time.Duration,
) (*Secret, error) {
	s := &Secret{client: c, key: key, host: host, lifetime: lifetime}
	return s, s.refresh(ctx)
}

// AwaitRefill gives a running watcher time to put its certificate back in a Secret that was emptied.
// If none does, FromSecret makes a new one.
func AwaitRefill(ctx context.Context, c client.Client, key client.ObjectKey, lifetime time.Duration) {
	_ = wait.PollUntilContextTimeout(ctx, time.Second, 3*Recheck(lifetime), true, func(ctx context.Context) (bool, error) {
		secret := &corev1.Secret{}
		err := c.Get(ctx, key, secret)
		return len(secret.Data) > 0, err
	})
}

// GetCertificate implements Source.
func (s *Secret) GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	current := s.current.Load()
	if time.Now().Before(current.serveAt) {
		return current.previous, nil
	}
	return current.newest, nil
}

// Bundle implements Source.
func (s *Secret) Bundle() ([]byte, error) {
	data := s.current.Load().data
	return slices.Concat(data[corev1.TLSCertKey], data[previousCert]), nil
}

// Start implements Source.
func (s *Secret) Start(ctx context.Context) error {
	for pause.For(ctx, Recheck(s.lifetime)) {
		if err := s.refresh(ctx); err != nil && ctx.Err() == nil {
			slog.Error("cannot renew the webhook certificate", "error", err)
		}
	}
	return nil
}

func (s *Secret) refresh(ctx context.Context) error {
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err := retry.OnError(retry.DefaultRetry, lostRace, func() error {
		secret := &corev1.Secret{}
		if err := s.client.Get(ctx, s.key, secret); client.IgnoreNotFound(err) != nil {
			return err
		}
		// A forced upgrade puts back the chart's empty Secret. The API server would not yet trust a new certificate.
		if current := s.current.Load(); current != nil && len(secret.Data) == 0 {
			if err := s.store(ctx, secret, maps.Clone(current.data)); err != nil {
				return err
			}
		}
		cert, err := s.usable(secret, corev1.TLSCertKey, corev1.TLSPrivateKeyKey)
		if err != nil || time.Now().After(s.scheduleOf(secret).renewAt(cert.Leaf.NotAfter)) {
			if cert, err = s.renew(ctx, secret); err != nil {
				return err
			}
		}
		s.load(secret, cert)
		return nil
	})
	if err != nil {
		return fmt.Errorf("webhook certificate in Secret %s: %w", s.key, err)
	}
	return nil
}

func (s *Secret) scheduleOf(secret *corev1.Secret) schedule {
	// With no time on record the certificate counts as old.
	issued, _ := time.Parse(time.RFC3339, string(secret.Data[issuedAt]))
	return schedule{issued: issued, lifetime: s.lifetime}
}

func (s *Secret) usable(secret *corev1.Secret, certKey, keyKey string) (*tls.Certificate, error) {
	cert, err := tls.X509KeyPair(secret.Data[certKey], secret.Data[keyKey])
	if err != nil {
		return nil, err
	}
	if time.Now().After(cert.Leaf.NotAfter) {
		return nil, errors.New("the certificate has expired")
	}
	return &cert, cert.Leaf.VerifyHostname(s.host)
}

func (s *Secret) renew(ctx context.Context, secret *corev1.Secret) (*tls.Certificate, error) {
	// The library dates a certificate an hour back, for clocks that differ.
	cert, key, err := certutil.GenerateSelfSignedCertKeyWithOptions(certutil.SelfSignedCertKeyOptions{Host: s.host,
		MaxAge: s.lifetime + time.Hour})
	if err != nil {
		return nil, err
	}
	err = s.store(ctx, secret, map[string][]byte{
		previousCert: secret.Data[corev1.TLSCertKey], previousKey: secret.Data[corev1.TLSPrivateKeyKey],
		corev1.TLSCertKey: cert, corev1.TLSPrivateKeyKey: key, issuedAt: []byte(time.Now().UTC().Format(time.RFC3339)),
	})
	if err != nil {
		return nil, err
	}
	return s.usable(secret, corev1.TLSCertKey, corev1.TLSPrivateKeyKey)
}

func (s *Secret) store(ctx context.Context, secret *corev1.Secret, data map[string][]byte) error {
	secret.Data = data
	if secret.Name != "" {
		return s.client.Update(ctx, secret)
	}
	secret.Namespace, secret.Name = s.key.Namespace, s.key.Name
	err := s.client.Create(ctx, secret)
	if apierrors.IsForbidden(err) {
		return fmt.Errorf("the Secret is missing; create it empty, or run `helm upgrade`: %w", err)
	}
	return err
}

func (s *Secret) load(secret *corev1.Secret, newest *tls.Certificate) {
	next := &loaded{data: secret.Data, newest: newest}
	if previous, err := s.usable(secret, previousCert, previousKey); err == nil {
		next.previous, next.serveAt = previous, s.scheduleOf(secret).serveAt(previous.Leaf.NotAfter)
	}
	s.current.Store(next)
}
