package admission

import (
	"strings"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Settings say where the webhooks are, and what happens while they are not.
type Settings struct {
	// URL is the base URL, for a watcher outside the cluster. Otherwise Service names a Service in Namespace.
	URL, Service string
	// Namespace is the watcher's own, which is never held.
	Namespace                  string
	WorkloadPolicy, PodsPolicy registrationv1.FailurePolicyType
	// NamespaceAnnotation, if set, is another tool's annotation that enables a namespace.
	NamespaceAnnotation string
}

// The API server evaluates these, so that only the requests that matter depend on the watcher being up.
const (
	wasPinned = `(oldObject != null && has(oldObject.metadata.annotations) && '` + v1alpha1.HoldAnnotation +
		`' in oldObject.metadata.annotations)`
	changes = `(oldObject == null || object.spec.?template != oldObject.spec.?template || ` +
		`object.spec.?workloadRef != oldObject.spec.?workloadRef)`
	// The three conditions on workloads exclude each other and read nothing that a webhook changes: a second call
	// would take the first one's pin for the user's wish.
	mustSee        = `(!has(object.metadata.deletionTimestamp) && (` + changes + ` || ` + wasPinned + `))`
	annotationEdit = `!` + ownMark + ` && !` + mustSee +
		` && oldObject != null && object.metadata.?annotations != oldObject.metadata.?annotations`
	// The watcher's own annotations need admission only to pin.
	ownMark = `(has(request.options.fieldManager) && request.options.fieldManager == '` + hold.FieldManager + `' && ` +
		`!(has(object.metadata.annotations) && '` + v1alpha1.HoldAnnotation + `' in object.metadata.annotations))`

	workloadPod = `!has(object.spec.nodeName) && has(object.metadata.ownerReferences) && ` +
		`object.metadata.ownerReferences.exists(o, o.kind in ['ReplicaSet', 'StatefulSet', 'DaemonSet'])`
	releaseEdit = `oldObject == null ? has(object.spec.actions) : ` +
		`object.spec != oldObject.spec || object.metadata.?ownerReferences != oldObject.metadata.?ownerReferences`
)

// webhooks spells out every default, so that the stored configuration compares equal.
func (s Settings) webhooks(bundle []byte) []registrationv1.MutatingWebhook {
	write := []registrationv1.OperationType{registrationv1.Create, registrationv1.Update}
	var workloads []registrationv1.RuleWithOperations
	for _, kind := range kinds.All {
		workloads = append(workloads, rule(write, kind.Group, kind.Version, kind.Resource))
	}
	group, version := v1alpha1.GroupVersion.Group, v1alpha1.GroupVersion.Version
	enabled, disabled := s.namespaces(metav1.LabelSelectorOpIn), s.namespaces(metav1.LabelSelectorOpNotIn)
	everywhere := &metav1.LabelSelector{}

	hook := func(name, path string, policy registrationv1.FailurePolicyType, in *metav1.LabelSelector, when string,
		rules ...registrationv1.RuleWithOperations,
	) registrationv1.MutatingWebhook {
		timeout := int32(10)
		if policy == registrationv1.Ignore {
			// A watcher that hangs then delays healing only briefly.
			timeout = 3
		}
		return registrationv1.MutatingWebhook{
			Name: name + ".bookend.dev", ClientConfig: s.clientConfig(path, bundle), Rules: rules, FailurePolicy: &policy,
			NamespaceSelector: in, ObjectSelector: everywhere,
			MatchConditions: []registrationv1.MatchCondition{{Name: name, Expression: when}},
			MatchPolicy:     new(registrationv1.Equivalent), SideEffects: new(registrationv1.SideEffectClassNoneOnDryRun),
			TimeoutSeconds: &timeout, AdmissionReviewVersions: []string{"v1"},
			ReinvocationPolicy: new(registrationv1.NeverReinvocationPolicy),
		}
	}
	hooks := []registrationv1.MutatingWebhook{
		hook(hookReleases, hookReleases, registrationv1.Fail, everywhere, releaseEdit,
			rule(write, group, version, "releases")),
		hook(hookTasks, hookTasks, registrationv1.Ignore, everywhere, "true",
			rule(write, group, version, "tasks", "clustertasks")),
		hook(hookWorkloads, hookWorkloads, s.WorkloadPolicy, enabled, mustSee, workloads...),
		hook("annotations", hookWorkloads, registrationv1.Ignore, enabled, annotationEdit, workloads...),
		hook("unpin", hookWorkloads, registrationv1.Ignore, disabled, wasPinned+" && !"+changes, workloads...),
		hook(hookPods, hookPods, s.PodsPolicy, enabled, workloadPod, rule(write[:1], "", "v1", "pods")),
	}
	if s.NamespaceAnnotation != "" {
		when := annotatedButUnlabelled(s.NamespaceAnnotation)
		hooks = append(hooks,
			hook(hookNamespaces, hookNamespaces, s.WorkloadPolicy, everywhere, when, rule(write, "", "v1", "namespaces")))
	}
	return hooks
}

func rule(
	operations []registrationv1.OperationType, group, version string, resources ...string,
) registrationv1.RuleWithOperations {
	return registrationv1.RuleWithOperations{Operations: operations, Rule: registrationv1.Rule{
		APIGroups: []string{group}, APIVersions: []string{version}, Resources: resources,
		Scope: new(registrationv1.AllScopes),
	}}
}

func (s Settings) namespaces(enabled metav1.LabelSelectorOperator) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: v1alpha1.EnabledLabel, Operator: enabled, Values: []string{"true"}},
		{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: []string{s.Namespace}},
	}}
}

func (s Settings) clientConfig(path string, bundle []byte) registrationv1.WebhookClientConfig {
	if s.URL != "" {
		return registrationv1.WebhookClientConfig{CABundle: bundle, URL: new(strings.TrimRight(s.URL, "/") + "/" + path)}
	}
	return registrationv1.WebhookClientConfig{CABundle: bundle, Service: &registrationv1.ServiceReference{
		Namespace: s.Namespace, Name: s.Service, Path: new("/" + path), Port: new(int32(443)),
	}}
}

// annotatedButUnlabelled keeps the watcher out of the path of every namespace but one that has yet to get its label.
func annotatedButUnlabelled(annotation string) string {
	return `has(object.metadata.annotations) && '` + annotation + `' in object.metadata.annotations && ` +
		`!(has(object.metadata.labels) && '` + v1alpha1.EnabledLabel + `' in object.metadata.labels)`
}
