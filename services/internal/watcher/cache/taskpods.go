package cache

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// TaskPods reads what a task's pod has to get along with in its namespace.
type TaskPods struct{ *Objects }

// InheritedLabels returns those of its workload's labels that a task's pod can have in the namespace.
func (i *TaskPods) InheritedLabels(ctx context.Context, namespace string, pod *taskpod.Pod) (labels.Set, error) {
	if len(pod.Inheritable) == 0 {
		return nil, nil
	}
	var n taskpod.Neighbours
	workloads, err := i.Workloads(ctx, namespace)
	for _, w := range workloads {
		if selector := w.Selector(); selector != nil && mayMatch(selector.MatchLabels, pod) {
			n.Claims = append(n.Claims, selector)
		}
	}
	if err != nil || len(pod.Inheritance(n)) == 0 {
		return nil, err
	}
	// These kinds are not cached: only the request of a task reads them.
	var services corev1.ServiceList
	var budgets policyv1.PodDisruptionBudgetList
	var policies networkingv1.NetworkPolicyList
	for _, list := range []client.ObjectList{&services, &budgets, &policies} {
		if err := i.Live.List(ctx, list, client.InNamespace(namespace)); err != nil {
			return nil, fmt.Errorf("find the labels for the task's pod: %w", err)
		}
	}
	for _, service := range services.Items {
		n.Claims = append(n.Claims, &metav1.LabelSelector{MatchLabels: service.Spec.Selector})
	}
	for _, budget := range budgets.Items {
		n.Claims = append(n.Claims, budget.Spec.Selector)
	}
	for _, policy := range policies.Items {
		n.Policies = append(n.Policies, &policy.Spec.PodSelector)
		for _, rule := range policy.Spec.Ingress {
			for _, peer := range rule.From {
				n.Policies = append(n.Policies, peer.PodSelector)
			}
		}
	}
	return pod.Inheritance(n), nil
}

// mayMatch is a quick test that spares most of a large namespace's selectors from being compiled.
func mayMatch(required map[string]string, pod *taskpod.Pod) bool {
	for key, value := range required {
		if pod.Inheritable[key] != value && pod.Labels[key] != value {
			return false
		}
	}
	return true
}

// Warnings says what may keep the pods of the workload's fromWorkload tasks from running.
func (i *TaskPods) Warnings(ctx context.Context, w workload.Workload, p *plan.Plan) (warnings []string) {
	for _, t := range p.Tasks {
		def, found := p.Definition(v1alpha1.Phase(t.GetPhase()), t.GetName())
		// One with a condition may never run for this workload, and a mid task has the volumes to itself.
		isMid := t.GetPhase() == string(v1alpha1.PhaseMid)
		if !found || def.FromWorkload() == nil || def.When != "" || w.Template() == nil || isMid {
			continue
		}
		for _, warning := range i.WarningsFor(ctx, w, def.Job) {
			warnings = append(warnings, text.Line(fmt.Sprintf("%s task %s %s", t.GetPhase(), t.GetName(), warning)))
		}
	}
	return warnings
}

// WarningsFor does the same for one task. Each warning is a sentence without its subject.
func (i *TaskPods) WarningsFor(ctx context.Context, w workload.Workload, job *v1alpha1.JobTask) (warnings []string) {
	pod, err := taskpod.Make(job, w.Template(), "")
	if err != nil {
		return []string{"would fail: " + err.Error()}
	}
	for _, volume := range pod.Claims() {
		claim := &corev1.PersistentVolumeClaim{}
		key := client.ObjectKey{Namespace: w.Object().GetNamespace(), Name: volume.PersistentVolumeClaim.ClaimName}
		// A claim that cannot be read yet is no cause for a warning.
		if i.Live.Get(ctx, key, claim) == nil && taskpod.Exclusive(claim) {
			warnings = append(warnings, fmt.Sprintf("may never start: the running pods hold volume %s, whose claim %s is %s; "+
				"drop it with job.patch, or make it a mid task", volume.Name, claim.Name, claim.Spec.AccessModes[0]))
		}
	}
	return warnings
}
