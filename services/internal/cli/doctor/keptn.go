package doctor

import (
	"context"
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// KeptnAdapter is nil unless the webhooks show that the watcher reads Keptn's formats.
func KeptnAdapter(config *registrationv1.MutatingWebhookConfiguration, namespace string) *keptn.Adapter {
	if !webhooks.Has(config, "namespaces") {
		return nil
	}
	return &keptn.Adapter{Namespace: namespace}
}

func (e *Exam) checkKeptnNamespace(ctx context.Context, catalog plan.Catalog) {
	ns := catalog.Namespace
	if !keptn.Enabled(ns) {
		return
	}
	if e.keptn == nil {
		e.found("namespace/"+ns.Name,
			"it is enabled for Keptn, but the watcher runs without --keptn, so no check of Keptn's runs")
		return
	}
	var contexts keptn.AppContextList
	var providers keptn.MetricsProviderList
	var pods corev1.PodList
	e.list(ctx, ns.Name, &contexts)
	e.list(ctx, ns.Name, &providers)
	e.list(ctx, ns.Name, &pods, client.MatchingFields{"status.phase": string(corev1.PodPending)})
	for _, c := range contexts.Items {
		switch a, err := e.keptn.App(ctx, e.Client, ns, c.Name, nil); {
		case err != nil:
			e.unchecked(ns.Name+"/app/"+c.Name, err)
		case a != nil:
			e.checkPlan(ns.Name+"/app/"+c.Name, plan.ForApp(a.Settings, catalog, defaultMode))
		}
	}
	for _, p := range providers.Items {
		if err := p.Check(); err != nil {
			e.found(ns.Name+"/keptnmetricsprovider/"+p.Name, "%v", err)
		}
	}
	for _, pod := range pods.Items {
		if slices.Contains(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: keptn.Gate}) {
			e.found(ns.Name+"/pod/"+pod.Name, "Keptn left it gated. To let its template run: kubectl delete pod -n %s %s",
				ns.Name, pod.Name)
		}
	}
	e.checkAnalyses(ctx, ns.Name)
}

func (e *Exam) checkAnalyses(ctx context.Context, namespace string) {
	var definitions metav1.PartialObjectMetadataList
	definitions.SetGroupVersionKind(schema.GroupVersionKind{
		Group: "metrics.keptn.sh", Version: "v1", Kind: "AnalysisDefinitionList",
	})
	e.list(ctx, namespace, &definitions)
	for _, d := range definitions.Items {
		e.found(namespace+"/analysisdefinition/"+d.Name,
			"Keptn's analyses are not supported: write metric tasks for its objectives")
	}
}

// list leaves the list empty if its kind is not there or cannot be read.
func (e *Exam) list(ctx context.Context, namespace string, into client.ObjectList, opts ...client.ListOption) {
	if err := e.Client.List(ctx, into, append(opts, client.InNamespace(namespace))...); err != nil && !lookup.Absent(err) {
		e.unchecked("namespace/"+namespace, err)
	}
}
