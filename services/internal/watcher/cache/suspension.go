package cache

import (
	"context"
	"sync/atomic"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
)

// Webhooks reads the webhook configuration, which also says whether Bookend is suspended.
type Webhooks struct {
	Readers
	// ObserveOnly is set if there is no configuration to read.
	ObserveOnly bool
	// suspended is the configuration as it was last seen, if Bookend was suspended then.
	suspended atomic.Pointer[registrationv1.MutatingWebhookConfiguration]
}

// Config returns Bookend's webhook configuration, or nil if there is none.
//
// A configuration that was deleted while Bookend was suspended is still returned. An uninstall deletes it before the
// watcher has stopped, and the watcher must not take that for a reason to adopt every workload again.
func (i *Webhooks) Config(ctx context.Context) (*registrationv1.MutatingWebhookConfiguration, error) {
	if i.ObserveOnly {
		return nil, nil
	}
	config := &registrationv1.MutatingWebhookConfiguration{}
	switch err := i.Source.Get(ctx, client.ObjectKey{Name: webhooks.ConfigName}, config); {
	case apierrors.IsNotFound(err):
		return i.suspended.Load(), nil
	case err != nil:
		return nil, err
	}
	return config, nil
}

// Suspension returns the annotation that says who suspended Bookend. It is empty if nobody has.
func (i *Webhooks) Suspension() string {
	if config := i.suspended.Load(); config != nil {
		return config.Annotations[v1alpha1.SuspendedAnnotation]
	}
	return ""
}

func (i *Webhooks) noteSuspension(c Change) {
	config, exists := c.New.(*registrationv1.MutatingWebhookConfiguration)
	switch {
	case !exists:
	case metav1.HasAnnotation(config.ObjectMeta, v1alpha1.SuspendedAnnotation):
		i.suspended.Store(config)
	default:
		i.suspended.Store(nil)
	}
}
