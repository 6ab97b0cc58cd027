package admission

import (
	"strings"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// failOpenSeconds is the timeout of a webhook that fails open. A watcher that hangs delays healing only so long.
const failOpenSeconds = 3

// Settings say where the webhooks are, and what happens while they are not.
type Settings struct {
	// URL is the base URL, for a watcher outside the cluster. Otherwise Service names a Service in Namespace.
	URL, Service string
	// Namespace is the watcher's own, which is never held.
	Namespace                  string
	WorkloadPolicy, PodsPolicy registrationv1.FailurePolicyType
	// User is the name by which the API server knows the watcher.
	User string
	// NamespaceAnnotation, if set, is another tool's annotation that enables a namespace.
	NamespaceAnnotation string
	// FixedStatefulSetHistory is as in Hooks.
	FixedStatefulSetHistory bool
}

// webhooks spells out every default, so that the stored configuration compares equal.
func (s Settings) webhooks(bundle []byte) []registrationv1.MutatingWebhook {
	write := []registrationv1.OperationType{registrationv1.Create, registrationv1.Update}
	create, update := write[:1], write[1:]
	remove := []registrationv1.OperationType{registrationv1.Delete}
	workloads := func(operations []registrationv1.OperationType) (rules []registrationv1.RuleWithOperations) {
		for _, kind := range kinds.All {
			rules = append(rules, rule(operations, kind.Group, kind.Version, kind.Resource))
		}
		return rules
	}
	statuses := workloads(update)
	for i := range statuses {
		statuses[i].Resources[0] += "/status"
	}
	group, version := v1alpha1.GroupVersion.Group, v1alpha1.GroupVersion.Version
	enabled, disabled := s.namespaces(metav1.LabelSelectorOpIn), s.namespaces(metav1.LabelSelectorOpNotIn)
	everywhere := &metav1.LabelSelector{}

	hook := func(name, path string, policy registrationv1.FailurePolicyType, in *metav1.LabelSelector, when string,
		rules ...registrationv1.RuleWithOperations,
	) registrationv1.MutatingWebhook {
		timeout := int32(10)
		if policy == registrationv1.Ignore {
			timeout = failOpenSeconds
		}
		again := registrationv1.NeverReinvocationPolicy
		if path == hookWorkloads {
			// A later webhook may change the template.
			again = registrationv1.IfNeededReinvocationPolicy
		}
		return registrationv1.MutatingWebhook{
			Name: name + ".bookend.dev", ClientConfig: s.clientConfig(path, bundle), Rules: rules, FailurePolicy: &policy,
			NamespaceSelector: in, ObjectSelector: everywhere,
			MatchConditions: []registrationv1.MatchCondition{{Name: name, Expression: when}},
			MatchPolicy:     new(registrationv1.Equivalent), SideEffects: new(registrationv1.SideEffectClassNoneOnDryRun),
			TimeoutSeconds: &timeout, AdmissionReviewVersions: []string{"v1"},
			ReinvocationPolicy: &again,
		}
	}
	const fail, ignore = registrationv1.Fail, registrationv1.Ignore
	own := ownWrite(s.User)
	hooks := []registrationv1.MutatingWebhook{
		hook(hookReleases, hookReleases, fail, everywhere, releaseEdit, rule(update, group, version, "releases")),
		hook(hookRecords, hookRecords, fail, everywhere, "!"+own,
			rule(create, group, version, "releases"), rule(update, group, version, "releases/status")),
		hook(hookTasks, hookTasks, ignore, everywhere, "true", rule(write, group, version, "tasks", "clustertasks")),
		hook(hookSubscriptions, hookSubscriptions, ignore, everywhere, newSpec,
			rule(write, group, version, "subscriptions", "clustersubscriptions")),
		hook(hookWorkloads, hookWorkloads, s.WorkloadPolicy, enabled, mustSee, workloads(write)...),
		// The watcher's own annotations need admission only to pin.
		hook("edits", hookWorkloads, ignore, enabled, otherEdit+" && (!"+own+" || "+isPinned+")", workloads(update)...),
		hook("unpin", hookWorkloads, ignore, disabled, wasPinned+" && !"+changes, workloads(update)...),
		hook(hookCopies, hookCopies, ignore, disabled, bringsAPin, workloads(create)...),
		hook(hookStatus, hookStatus, ignore, enabled, "("+needsNotice+" || "+hasNotice+") && !"+own, statuses...),
		// If it failed open, a restart of the watcher would roll a failed template out.
		hook(hookReplicaSets, hookReplicaSets, fail, enabled, heldSetGrows, rule(write, "apps", "v1", "replicasets")),
		hook(hookScaleDowns, hookScaleDowns, ignore, enabled, oldSetExpires, rule(update, "apps", "v1", "replicasets")),
		hook(hookPods, hookPods, s.PodsPolicy, enabled, workloadPod, rule(create, "", "v1", "pods")),
		hook(hookDaemons, hookDaemons, ignore, enabled, daemonSetRemovesPod, rule(remove, "", "v1", "pods")),
	}
	if s.FixedStatefulSetHistory {
		pruning := rule(remove, "apps", "v1", "controllerrevisions")
		hooks = append(hooks, hook(hookRevisions, hookRevisions, ignore, enabled, statefulSetPrunes, pruning))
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
