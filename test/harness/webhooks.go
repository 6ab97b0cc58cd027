package harness

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// A webhook's place is given by its name, because the API server calls them in that order.
const (
	BeforeBookend = "aaa"
	AfterBookend  = "zzz"
)

// Webhook has another tool's webhook see the creations and updates of a resource in the namespace, until the end of the
// test. change may edit the object. If it returns an error, the request is refused.
func Webhook[T any](s *Space, place, resource string, change func(*T) error) {
	s.T.Helper()
	var probed atomic.Bool
	handle := func(_ context.Context, req admission.Request) admission.Response {
		if path.Join(req.Resource.Resource, req.SubResource) != resource {
			probed.Store(true)
			return admission.Allowed("")
		}
		obj := new(T)
		decodeErr := json.Unmarshal(req.Object.Raw, obj)
		before, _ := json.Marshal(obj)
		if err := errors.Join(decodeErr, change(obj)); err != nil {
			return admission.Denied(err.Error())
		}
		after, _ := json.Marshal(obj)
		return admission.PatchResponseFromRaw(before, after)
	}
	server := httptest.NewTLSServer(&admission.Webhook{Handler: admission.HandlerFunc(handle)})
	s.T.Cleanup(server.Close)
	bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	name := strings.Join([]string{place, path.Base(resource), s.Name}, "-")
	_, err := s.TryKubectl(fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: %s}
webhooks:
- name: other.example.com
  sideEffects: None
  admissionReviewVersions: [v1]
  clientConfig: {url: %q, caBundle: %q}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}
  rules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE, UPDATE], resources: [configmaps, %s]}]`,
		name, server.URL, base64.StdEncoding.EncodeToString(bundle), s.Name, resource), "create", "-f", "-")
	Check(s.T, err)
	s.T.Cleanup(func() {
		config := &registrationv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: name}}
		Check(s.T, s.Client.Delete(context.WithoutCancel(s.T.Context()), config))
	})
	s.Await("the webhook", func() error {
		probe := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.Name, Name: "probe"}}
		return errors.Join(s.Client.Create(s.T.Context(), probe, client.DryRunAll), Differ("called", probed.Load(), true))
	})
}
