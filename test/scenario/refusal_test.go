package scenario

import (
	"fmt"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const noImageTwo = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: %[1]s}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments]}]
  validations: [{expression: "!object.spec.template.spec.containers[0].image.endsWith(':2')"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: %[1]s}
spec:
  policyName: %[1]s
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}}
`

func TestARequestThatAPolicyRefusesChangesNothing(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Kind: "Rollout"}
	referent := func(tag int) string {
		return strings.Replace(h.Workload{Tag: tag}.YAML(), "replicas: 1", "replicas: 0", 1)
	}
	s.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout,
  metadata: {name: web, annotations: {bookend.dev/pre: migrate}},
  spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}, strategy: {canary: {}}}}`, referent(1))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	_, err := s.TryKubectl(fmt.Sprintf(noImageTwo, s.Name), "apply", "-f", "-")
	h.Check(t, err)
	s.Await("the policy", func() error {
		_, err := s.TryKubectl("", "set", "image", "deployment/web", "app="+lab.Busybox(2), "--dry-run=server")
		return h.Lacks(fmt.Sprint(err), "ValidatingAdmissionPolicy")
	})

	generation := s.Field(web, ".metadata.generation")
	h.Contains(t, fmt.Sprint(s.TryApply(referent(2))), "ValidatingAdmissionPolicy")
	h.Equal(t, "the Rollout's generation", s.Field(web, ".metadata.generation"), generation)
	s.Apply(referent(3))
	h.Equal(t, "an accepted change pins it", s.Field(web, ".spec.revisionHistoryLimit"), "1000000000")
}
