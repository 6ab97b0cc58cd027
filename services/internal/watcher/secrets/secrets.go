// Package secrets fills in the Secrets of the bundled NATS. The chart leaves them empty where it cannot look up what
// they hold, because it would otherwise change them at each sync.
package secrets

import (
	"context"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const passwordKey = "password"

// FillPassword gives a Secret a random password, unless it has one.
func FillPassword(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return fill(ctx, c, key, passwordKey, func() (map[string][]byte, error) {
		// NATS would read one that starts with a digit as a number.
		return map[string][]byte{passwordKey: []byte("p" + rand.Text())}, nil
	})
}

// FillCertificate gives a Secret a certificate for the bundled NATS, with its key and its CA, unless it has one.
func FillCertificate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return fill(ctx, c, key, corev1.TLSCertKey, func() (map[string][]byte, error) { return issue(key.Namespace) })
}

func fill(
	ctx context.Context, c client.Client, key client.ObjectKey, wanted string, generate func() (map[string][]byte, error),
) error {
	secret := &corev1.Secret{}
	if err := c.Get(ctx, key, secret); err != nil {
		return fmt.Errorf("read Secret %s: %w", key, err)
	}
	if len(secret.Data[wanted]) > 0 {
		return nil
	}
	data, err := generate()
	if err != nil {
		return err
	}
	for name, value := range secret.Data {
		if data[name] == nil {
			data[name] = value
		}
	}
	secret.Data = data
	if err := c.Update(ctx, secret); err != nil {
		return fmt.Errorf("fill in Secret %s: %w", key, err)
	}
	return nil
}
