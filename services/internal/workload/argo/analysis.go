package argo

import rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"

// TemplateRef names an AnalysisTemplate or, with ClusterScope, a ClusterAnalysisTemplate.
type TemplateRef struct {
	Name         string
	ClusterScope bool
}

func templateRefs(listed []rollouts.AnalysisTemplateRef) []TemplateRef {
	var all []TemplateRef
	for _, t := range listed {
		all = append(all, TemplateRef{t.TemplateName, t.IsClusterScope()})
	}
	return all
}

// Included returns the templates that a template includes.
func Included(spec rollouts.AnalysisTemplateSpec) []TemplateRef { return templateRefs(spec.Templates) }

// Analyses returns the templates of a Rollout's background, step, experiment and promotion analyses.
func Analyses(r *rollouts.Rollout) []TemplateRef {
	var all []TemplateRef
	add := func(a *rollouts.RolloutAnalysis) {
		if a != nil {
			all = append(all, templateRefs(a.Templates)...)
		}
	}
	if b := r.Spec.Strategy.BlueGreen; b != nil {
		add(b.PrePromotionAnalysis)
		add(b.PostPromotionAnalysis)
	}
	c := r.Spec.Strategy.Canary
	if c == nil {
		return all
	}
	if c.Analysis != nil {
		add(&c.Analysis.RolloutAnalysis)
	}
	for _, step := range c.Steps {
		add(step.Analysis)
		if step.Experiment != nil {
			for _, a := range step.Experiment.Analyses {
				all = append(all, TemplateRef{a.TemplateName, a.IsClusterScope()})
			}
		}
	}
	return all
}

// ExperimentAnalyses returns the templates of an Experiment.
func ExperimentAnalyses(e *rollouts.Experiment) []TemplateRef {
	var all []TemplateRef
	for _, a := range e.Spec.Analyses {
		all = append(all, TemplateRef{a.TemplateName, a.IsClusterScope()})
	}
	return all
}
