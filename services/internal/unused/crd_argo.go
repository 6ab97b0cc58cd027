package unused

import (
	"fmt"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/argo"
)

const (
	argoRollouts        = "Argo Rollouts"
	kindTemplate        = "AnalysisTemplate"
	kindClusterTemplate = "ClusterAnalysisTemplate"
	noAnalysis          = "no Rollout, Experiment or template refers to it, but for templates that it includes itself"
)

func init() {
	rules = append(rules,
		rule{kind: argo.KindRollout, aliases: []string{"ro"}, crds: argoRollouts, judge: idleRollouts},
		rule{kind: kindTemplate, aliases: []string{"at"}, crds: argoRollouts, judge: analysisTemplates},
		rule{kind: kindClusterTemplate, aliases: []string{"cat"}, crds: argoRollouts, judge: clusterAnalysisTemplates},
	)
	keepers = append(keepers, keeper{kinds: []string{workload.KindDeployment, kindReplicaSet}, keep: workloadRefs})
}

// workloadRefs keeps what Rollouts take their templates from, which is at zero by design.
func workloadRefs(s *snapshot, kept refs) {
	for _, r := range list[rollouts.Rollout](s, s.namespace) {
		if to := r.Spec.WorkloadRef; to != nil {
			kept[ref{to.Kind, r.Namespace, to.Name}] = true
		}
	}
}

func idleRollouts(s *snapshot) (verdicts []verdict) {
	kept, present := s.kept(argo.KindRollout), map[string]refs{}
	for _, r := range list[rollouts.Rollout](s, s.namespace) {
		v := judged(r, ptr.Deref(r.Spec.Replicas, 1) == 0, atZero, kept.has(argo.KindRollout, r))
		if to := r.Spec.WorkloadRef; to != nil {
			if present[to.Kind] == nil {
				present[to.Kind] = referents(s, to.Kind)
			}
			if !present[to.Kind][ref{to.Kind, r.Namespace, to.Name}] {
				v.reason = fmt.Sprintf("its workloadRef, %s %s, is gone", to.Kind, to.Name)
				if r.Status.Replicas > 0 {
					v.reason += fmt.Sprintf(", though it still has %d pods", r.Status.Replicas)
				}
				// An autoscaler explains zero replicas, and not this.
				v.kept = v.kept && r.Status.Replicas == 0 && ptr.Deref(r.Spec.Replicas, 1) == 0
			}
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func referents(s *snapshot, kind string) refs {
	switch kind {
	case workload.KindDeployment:
		return refsOf(kind, list[appsv1.Deployment](s, s.namespace))
	case kindReplicaSet:
		return refsOf(kind, list[appsv1.ReplicaSet](s, s.namespace))
	}
	return refsOf(kind, list[corev1.PodTemplate](s, s.namespace))
}

func analysisTemplates(s *snapshot) (verdicts []verdict) {
	used := usedTemplates(s, s.namespace)
	for _, t := range list[rollouts.AnalysisTemplate](s, s.namespace) {
		verdicts = append(verdicts, judged(t, !used.has(kindTemplate, t), noAnalysis, false))
	}
	return verdicts
}

func clusterAnalysisTemplates(s *snapshot) (verdicts []verdict) {
	used := usedTemplates(s, "")
	for _, t := range list[rollouts.ClusterAnalysisTemplate](s, "") {
		verdicts = append(verdicts, judged(t, !used.has(kindClusterTemplate, t), noAnalysis, false))
	}
	return verdicts
}

// usedTemplates returns the templates that something in this namespace, or in any, refers to.
// Templates that only refer to each other are not among them.
func usedTemplates(s *snapshot, namespace string) refs {
	includes := map[ref][]argo.TemplateRef{}
	used, seen, labelled := refs{}, refs{}, refs{}
	var use func(from string, templates []argo.TemplateRef)
	use = func(from string, templates []argo.TemplateRef) {
		for _, t := range templates {
			to := named(from, t)
			// What a cluster template includes is looked up in the namespace that uses it.
			if visit := (ref{to.kind, from, t.Name}); !seen[visit] {
				seen[visit], used[to] = true, true
				use(from, includes[to])
			}
		}
	}
	for _, t := range list[rollouts.ClusterAnalysisTemplate](s, "") {
		at := ref{kindClusterTemplate, "", t.Name}
		includes[at], labelled[at] = argo.Included(t.Spec), t.Labels[UsedLabel] == "true"
	}
	for _, t := range list[rollouts.AnalysisTemplate](s, namespace) {
		at := ref{kindTemplate, t.Namespace, t.Name}
		includes[at], labelled[at] = argo.Included(t.Spec), t.Labels[UsedLabel] == "true"
	}
	for _, r := range list[rollouts.Rollout](s, namespace) {
		use(r.Namespace, argo.Analyses(r))
	}
	for _, e := range list[rollouts.Experiment](s, namespace) {
		use(e.Namespace, argo.ExperimentAnalyses(e))
	}
	// What an unused template includes is kept until that one is gone. In a cycle there is no such first one.
	included := refs{}
	for from, templates := range includes {
		for _, t := range templates {
			included[named(from.namespace, t)] = true
		}
	}
	for first, templates := range includes {
		if !included[first] || labelled[first] {
			use(first.namespace, templates)
		}
	}
	return used
}

// named returns the template that a reference in this namespace means.
func named(namespace string, t argo.TemplateRef) ref {
	if t.ClusterScope {
		return ref{kindClusterTemplate, "", t.Name}
	}
	return ref{kindTemplate, namespace, t.Name}
}
