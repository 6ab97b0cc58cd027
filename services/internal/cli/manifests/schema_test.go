package manifests

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAManifestIsCheckedAgainstItsCRD(t *testing.T) {
	for _, c := range []struct{ kind, spec, want string }{
		{"Task", "job: {fromWorkload: {}, command: [a], patch: {spec: {volumes: [{name: a, $patch: delete}]}}}", ""},
		{"Task", "mode: nonblocking, approval: {}", `spec.mode: Unsupported value: "nonblocking"`},
		{"Task", "approval: {count: 11}", "spec.approval.count"},
		{"Task", "approval: {}, exec: {command: [a]}", "set exactly one of"},
		{"Task", "approval: {}, timeout: 5", "spec.timeout"},
		{"ClusterTask", "approval: {}, enforced: true", "an enforced task needs attach"},
		{"App", "pre: [a, a]", "Duplicate value"},
		{"Subscription", "format: fax, url: 'http://a'", "spec.format"},
		{"ClusterSubscription", "url: 'http://a'", ""},
	} {
		s, err := loadSchema(c.kind)
		if err != nil {
			t.Fatal(err)
		}
		manifest := rt.YAML[unstructured.Unstructured](
			fmt.Sprintf("{apiVersion: bookend.dev/v1alpha1, kind: %s, metadata: {name: a}, spec: {%s}}", c.kind, c.spec))
		if s.namespaced {
			manifest.SetNamespace("shop")
		}
		rt.Contains(t, c.spec, rt.Message(s.check(t.Context(), manifest)), c.want)
	}
}
