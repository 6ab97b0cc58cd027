package secrets

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// issue returns a certificate that lasts as long as its CA, which is ten years. The CA's key is thrown away.
func issue(namespace string) (map[string][]byte, error) {
	caKey, caErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err = errors.Join(caErr, err); err != nil {
		return nil, err
	}
	// An hour back allows for clocks that differ.
	ca, err := certutil.NewSelfSignedCACert(
		certutil.Config{CommonName: "bookend-nats-ca", NotBefore: time.Now().Add(-time.Hour)}, caKey)
	if err != nil {
		return nil, err
	}
	const service = "bookend-nats"
	local := service + "." + namespace
	signed, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject: pkix.Name{CommonName: service}, NotBefore: ca.NotBefore, NotAfter: ca.NotAfter,
		DNSNames: []string{
			service, local, local + ".svc", local + ".svc.cluster.local", "*." + service + "-routes", "localhost",
		},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		KeyUsage:    x509.KeyUsageDigitalSignature,
		// On a route, each server is the other's client too.
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}, ca, key.Public(), caKey)
	if err != nil {
		return nil, err
	}
	caPEM, caErr := certutil.EncodeCertificates(ca)
	certPEM, certErr := certutil.EncodeCertificates(&x509.Certificate{Raw: signed})
	keyPEM, err := keyutil.MarshalPrivateKeyToPEM(key)
	return map[string][]byte{
		corev1.ServiceAccountRootCAKey: caPEM, corev1.TLSCertKey: certPEM, corev1.TLSPrivateKeyKey: keyPEM,
	}, errors.Join(caErr, certErr, err)
}
