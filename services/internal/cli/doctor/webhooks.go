package doctor

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func (e *Exam) checkWebhooks(ctx context.Context) {
	const object = "webhooks"
	var config registrationv1.MutatingWebhookConfiguration
	switch err := e.Client.Get(ctx, client.ObjectKey{Name: webhooks.ConfigName}, &config); {
	case apierrors.IsNotFound(err) || err == nil && len(config.Webhooks) == 0:
		e.found(object,
			"none is registered, so nothing is held: run `helm upgrade`, or start a watcher without --observe-only")
		return
	case err != nil:
		e.unchecked(object, err)
		return
	case metav1.HasAnnotation(config.ObjectMeta, v1alpha1.SuspendedAnnotation):
		e.found(object, "Bookend is suspended: `bookend resume` turns it on again")
		return
	}
	e.checkCertificate(object, config.Annotations[v1alpha1.CertificateAnnotation])
	e.keptn = KeptnAdapter(&config, e.KeptnNamespace)
	// Only the API server can tell whether it reaches the watcher. The webhook always refuses this, and it is a dry run.
	probe := &v1alpha1.Release{
		ObjectMeta: metav1.ObjectMeta{Namespace: cmp.Or(e.Namespace, metav1.NamespaceDefault), Name: "doctor"},
		Spec:       v1alpha1.ReleaseSpec{Number: 1, Workload: v1alpha1.WorkloadRef{Kind: workload.KindDeployment}},
	}
	switch err := e.Client.Create(ctx, probe, client.DryRunAll); {
	case err == nil:
	case strings.Contains(err.Error(), "failed calling webhook"):
		e.found(object, "the API server cannot reach the watcher: %v", err)
	case !strings.Contains(err.Error(), "denied the request"):
		e.unchecked(object, err)
	}
}

func (e *Exam) checkCertificate(object, validity string) {
	from, until, _ := strings.Cut(validity, "/")
	start, startErr := time.Parse(time.RFC3339, from)
	end, err := time.Parse(time.RFC3339, until)
	// The annotation is absent until a watcher has run.
	if errors.Join(startErr, err) == nil {
		e.warn(object, nearItsEnd(start, end, time.Now()))
	}
}
