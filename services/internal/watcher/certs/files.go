package certs

import (
	"fmt"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
)

// Files is a certificate that something else, such as cert-manager, keeps in a folder.
type Files struct {
	*certwatcher.CertWatcher
	dir string
}

// FromFiles loads tls.crt, tls.key and ca.crt.
func FromFiles(dir string) (Files, error) {
	watcher, err := certwatcher.New(filepath.Join(dir, corev1.TLSCertKey), filepath.Join(dir, corev1.TLSPrivateKeyKey))
	if err != nil {
		return Files{}, fmt.Errorf("--tls-dir: %w", err)
	}
	f := Files{CertWatcher: watcher, dir: dir}
	_, err = f.Bundle()
	return f, err
}

// Bundle implements Source.
func (f Files) Bundle() ([]byte, error) {
	bundle, err := os.ReadFile(filepath.Join(f.dir, corev1.ServiceAccountRootCAKey))
	if err != nil {
		return nil, fmt.Errorf("--tls-dir: %w", err)
	}
	return bundle, nil
}
