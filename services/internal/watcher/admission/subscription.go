package admission

import (
	"context"
	"errors"
	"fmt"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// subscriptions admits Subscriptions and ClusterSubscriptions.
type subscriptions struct{ Client client.Client }

// Each subscription has a consumer, and NATS allows a stream 1,000. These limits leave room for Bookend's own.
const (
	maxSubscriptionsInNamespace = 50
	maxSubscriptions            = 800
)

// subscription refuses what a schema cannot see, in a Subscription or a ClusterSubscription.
func (h subscriptions) subscription(ctx context.Context, req admission.Request) (admission.Response, error) {
	var s subscription.Object
	if err := tolerant.Unmarshal(req.Object.Raw, &s); err != nil {
		return unreadable(err), nil
	}
	s.Namespace = req.Namespace
	if _, err := subscription.Select(&s, ""); err != nil {
		return admission.Denied(err.Error()), nil
	}
	if req.Operation != admissionv1.Create {
		return admission.Allowed(""), nil
	}
	namespaced, namespacedErr := h.listNames(ctx, "SubscriptionList")
	clusterWide, err := h.listNames(ctx, "ClusterSubscriptionList")
	var beside int
	for i := range namespaced {
		if namespaced[i].Namespace == req.Namespace && namespaced[i].Name != s.Name {
			beside++
		}
	}
	switch {
	case beside >= maxSubscriptionsInNamespace:
		return admission.Denied(fmt.Sprintf("a namespace may have %d Subscriptions", maxSubscriptionsInNamespace)), nil
	case len(namespaced)+len(clusterWide) >= maxSubscriptions:
		return admission.Denied(fmt.Sprintf("a cluster may have %d subscriptions", maxSubscriptions)), nil
	}
	return admission.Allowed(""), errors.Join(namespacedErr, err)
}

func (h subscriptions) listNames(ctx context.Context, kind string) ([]metav1.PartialObjectMetadata, error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
	err := h.Client.List(ctx, &list)
	return list.Items, err
}
