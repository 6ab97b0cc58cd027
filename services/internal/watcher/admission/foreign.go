package admission

import (
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// keepForeignTerms gives the wanted webhooks the namespace terms that someone else has added to the stored ones.
// AKS adds some to keep webhooks out of its own namespaces, and adds them again whenever they are removed.
func keepForeignTerms(want, stored []registrationv1.MutatingWebhook) {
	for i := range want {
		at := slices.IndexFunc(stored, func(w registrationv1.MutatingWebhook) bool { return w.Name == want[i].Name })
		if at < 0 || stored[at].NamespaceSelector == nil {
			continue
		}
		// Webhooks share their selectors.
		selector := want[i].NamespaceSelector.DeepCopy()
		for _, term := range stored[at].NamespaceSelector.MatchExpressions {
			if term.Key != v1alpha1.EnabledLabel && term.Key != corev1.LabelMetadataName {
				selector.MatchExpressions = append(selector.MatchExpressions, term)
			}
		}
		want[i].NamespaceSelector = selector
	}
}
