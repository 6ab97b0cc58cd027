package scenario

import (
	"errors"
	"fmt"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

const noTTL = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: %[1]s}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
    resourceRules: [{apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE, UPDATE]}]
  validations: [{expression: '!has(object.spec.ttlSecondsAfterFinished)'}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: %[1]s}
spec: {policyName: %[1]s, validationActions: [Deny]}
`

const jobWithTTL = `apiVersion: batch/v1
kind: Job
metadata: {name: probe}
spec: {ttlSecondsAfterFinished: 1, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
`

func TestAPolicyThatRefusesAJobsTTLStopsNothing(t *testing.T) {
	s := parallel(t)
	_, err := s.TryKubectl(fmt.Sprintf(noTTL, s.Name), "apply", "-f", "-")
	h.Check(t, err)
	s.Apply(h.TaskManifest("migrate", "job: {fromWorkload: {}, command: [migrate]}"))
	s.Await("the policy to apply", func() error {
		if _, err := s.TryKubectl(jobWithTTL, "create", "--dry-run=server", "-f", "-"); err == nil {
			return errors.New("a Job with a TTL is accepted")
		}
		return nil
	})
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitRelease(web, 1, func(status *v1alpha1.ReleaseStatus) error {
		return errors.Join(h.Differ("state", status.State, v1alpha1.StateSucceeded),
			h.Differ("outbox entries", len(status.Outbox), 0))
	})
	var jobs batchv1.JobList
	s.List(&jobs)
	h.Equal(t, "the Job has a TTL", jobs.Items[0].Spec.TTLSecondsAfterFinished != nil, false)
}
