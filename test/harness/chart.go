package harness

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/test/lab"
)

// ChartSpace returns the chart's namespace. If the test fails, it shows what the pods there say.
func (w *World) ChartSpace(t *testing.T) *Space {
	t.Helper()
	s := &Space{World: w, T: t, Name: "bookend"}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(s.TryKubectl("", "get", "pods,events"))
			t.Log(s.TryKubectl("", "logs", "-l", "app.kubernetes.io/name=bookend", "--prefix", "--tail=15", "--ignore-errors",
				"--max-log-requests=20"))
		}
	})
	return s
}

// SecretValue returns what a Secret has under a key.
func (s *Space) SecretValue(name, key string) string {
	s.T.Helper()
	var secret corev1.Secret
	Check(s.T, s.Get(name, &secret))
	return string(secret.Data[key])
}

// BundledNATS returns the URL of the chart's NATS. Its name resolves only in pods.
func (s *Space) BundledNATS() string {
	s.T.Helper()
	return "nats://" + s.Kubectl("get", "service", "bookend-nats", "-o", "jsonpath={.spec.clusterIP}")
}

// AwaitPrinted returns once `bookend events` prints each part. With no NATSFlags, it finds NATS through the kubeconfig.
func (s *Space) AwaitPrinted(parts ...string) {
	s.T.Helper()
	s.Await("the events", func() error {
		out, err := lab.Run(context.WithoutCancel(s.T.Context()), "",
			append([]string{"bookend", "events", "-n", s.Name}, s.NATSFlags...)...)
		return errors.Join(err, Lacks(out, parts...))
	})
}
