package fresh

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	h "github.com/bookend-dev/bookend/test/harness"
)

// With this lifetime the watcher looks at its Secret every three seconds. The tests backdate the certificate, so they
// need not wait for it to age.
const (
	lifetime     = 2 * time.Minute
	lifetimeFlag = "--cert-lifetime=2m"
)

func TestTheCertificateIsRenewedWithNoRefusal(t *testing.T) {
	withOwnCertificate(t)
	start(t, lifetimeFlag)
	s := world.Space(t)
	s.AwaitAdmission()
	for renewal := range 2 {
		old, deployed := stored(t), h.Workload{Tag: renewal + 1}
		backdate(t, lifetime/2)
		s.Await("a new certificate to be trusted", func() error {
			served(t)
			s.Deploy(deployed)
			renewed := stored(t)
			_, err := renewed.Verify(x509.VerifyOptions{Roots: trusted(t)})
			return errors.Join(err, h.Differ("it is the old one", renewed.Equal(old), false))
		})
		backdate(t, lifetime/4)
		s.Await("it to be served", func() error {
			s.Deploy(deployed)
			return h.Differ("the old one is served", served(t).Equal(old), false)
		})
	}
	s.Deploy(h.Workload{Tag: 3})
}

func TestALongerLifetimeDoesNotLetTheStoredCertificateExpire(t *testing.T) {
	withOwnCertificate(t)
	t.Run("short", func(t *testing.T) {
		start(t, "--cert-lifetime=1h")
		world.Space(t).AwaitAdmission()
	})
	old := stored(t)
	backdate(t, 2*time.Hour)
	start(t)
	world.Space(t).AwaitAdmission()
	h.Equal(t, "the stored one is renewed", stored(t).NotAfter.After(old.NotAfter), true)
	h.Equal(t, "the old one is still served", served(t).Equal(old), true)
}

// `helm upgrade --force` and Argo CD's Replace=true put back the chart's empty Secret.
func TestAnEmptiedSecretGetsItsCertificateBack(t *testing.T) {
	withOwnCertificate(t)
	start(t, lifetimeFlag)
	s := world.Space(t)
	s.AwaitAdmission()
	before, secret := stored(t), certificateSecret()
	h.Check(t, s.Client.Update(t.Context(), secret))
	s.Await("the Secret to be filled", func() error {
		err := s.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret)
		return errors.Join(err, h.Differ("it is empty", len(secret.Data) == 0, false))
	})
	h.Equal(t, "it has the same certificate", stored(t).Equal(before), true)
	h.Equal(t, "that one is served", served(t).Equal(before), true)
}

func certificateSecret() *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "bookend", Name: "bookend-webhook-tls"}}
}

// withOwnCertificate keeps the test from sharing a certificate with those before and after it.
func withOwnCertificate(t *testing.T) {
	t.Helper()
	remove := func() {
		h.Check(t, client.IgnoreNotFound(world.Client.Delete(context.WithoutCancel(t.Context()), certificateSecret())))
	}
	remove()
	t.Cleanup(remove)
}

func backdate(t *testing.T, age time.Duration) {
	t.Helper()
	patch := fmt.Appendf(nil, `{"stringData": {"issued": %q}}`, time.Now().Add(-age).Format(time.RFC3339))
	h.Check(t, world.Client.Patch(t.Context(), certificateSecret(), client.RawPatch(types.MergePatchType, patch)))
}

// stored returns the Secret's newest certificate.
func stored(t *testing.T) *x509.Certificate {
	t.Helper()
	secret := certificateSecret()
	h.Check(t, world.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
	pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	h.Check(t, err)
	return pair.Leaf
}

// trusted returns what the API server checks the watcher's certificate against.
func trusted(t *testing.T) *x509.CertPool {
	t.Helper()
	var config registrationv1.MutatingWebhookConfiguration
	h.Check(t, world.Client.Get(t.Context(), client.ObjectKey{Name: "bookend"}, &config))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(config.Webhooks[0].ClientConfig.CABundle)
	return roots
}

// served returns the watcher's certificate, and ends the test if the API server would not accept it.
func served(t *testing.T) *x509.Certificate {
	t.Helper()
	const flag = "--webhook-listen="
	args := world.Watcher.Args
	listen := args[slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, flag) })]
	dialer := &tls.Dialer{Config: &tls.Config{RootCAs: trusted(t)}}
	conn, err := dialer.DialContext(t.Context(), "tcp", strings.TrimPrefix(listen, flag))
	h.Check(t, err)
	defer conn.Close()
	secure, _ := conn.(*tls.Conn)
	return secure.ConnectionState().PeerCertificates[0]
}
