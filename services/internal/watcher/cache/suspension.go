package cache

import (
	"context"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
)

// WebhookConfig returns Bookend's webhook configuration, or nil if there is none.
//
// A configuration that was deleted while Bookend was suspended is still returned. An uninstall deletes it before the
// watcher has stopped, and the watcher must not take that for a reason to adopt every workload again.
func (i *Inventory) WebhookConfig(ctx context.Context) (*registrationv1.MutatingWebhookConfiguration, error) {
	if i.ObserveOnly {
		return nil, nil
	}
	config := &registrationv1.MutatingWebhookConfiguration{}
	switch err := i.Source.Get(ctx, client.ObjectKey{Name: hold.ConfigName}, config); {
	case apierrors.IsNotFound(err):
		return i.suspended.Load(), nil
	case err != nil:
		return nil, err
	}
	return config, nil
}

// Suspension returns the annotation that says who suspended Bookend. It is empty if nobody has.
func (i *Inventory) Suspension() string {
	if config := i.suspended.Load(); config != nil {
		return config.Annotations[v1alpha1.SuspendedAnnotation]
	}
	return ""
}

func (i *Inventory) noteSuspension(c Change) {
	config, exists := c.New.(*registrationv1.MutatingWebhookConfiguration)
	switch {
	case !exists:
	case metav1.HasAnnotation(config.ObjectMeta, v1alpha1.SuspendedAnnotation):
		i.suspended.Store(config)
	default:
		i.suspended.Store(nil)
	}
}
