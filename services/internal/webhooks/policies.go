package webhooks

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// PolicyKinds is for the template. It has the kinds of workload whose controllers create pods themselves.
func (Settings) PolicyKinds() []*workload.Kind {
	return slices.DeleteFunc(slices.Clone(kinds.All),
		func(k *workload.Kind) bool { return k.Revisions != workload.ControllerRevisions })
}

// Policies returns the manifests of the admission policies and their bindings, as the chart renders them.
func (s Settings) Policies() []string { return s.manifests("bookend.policies") }

// ApplyPolicies stores them, for a watcher that has no chart. That writes nothing if they are there.
func (s Settings) ApplyPolicies(ctx context.Context, c client.Client) error {
	for _, manifest := range s.Policies() {
		policy := &unstructured.Unstructured{}
		err := yaml.Unmarshal([]byte(manifest), policy)
		if err == nil {
			err = c.Apply(ctx, client.ApplyConfigurationFromUnstructured(policy),
				client.FieldOwner(workload.FieldManager), client.ForceOwnership)
		}
		if err != nil {
			return fmt.Errorf("apply %s %s: %w", policy.GetKind(), policy.GetName(), err)
		}
	}
	return nil
}
