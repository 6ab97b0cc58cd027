// Package hold has the rules of a hold, which keeps the pods of a new template from running while the old ones serve.
//
// A hold has three parts. The pin is an update strategy under which the controller removes no old pod. The held
// template's ReplicaSet is kept empty. And any pod of that template gets a scheduling gate.
package hold

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Annotations are those that Bookend writes on a workload. An empty field stands for an annotation that is absent.
type Annotations struct {
	// Status is the current release's state, and Hold the digest of the template that is held.
	Status, Hold string
	// Reason is the failure that deploy tools are shown: the release's while Status is Failed, and else RolledBack's.
	Reason string
	// RolledBack says which release was rolled back, until a new template or a dismissal ends that failure.
	RolledBack string
	// Strategy is the user's own while the pin replaces it, and Awaits is set while tools are to wait for tasks.
	Strategy, Awaits string
	// Deployers may not approve the release. Orphans are the hashes of running pods that a new workload might adopt.
	Deployers, Orphans string
	// Passed are the hashes of the pods that may run during the hold. See passedHashes.
	Passed string
}

// AnnotationsOf reads the workload's annotations.
func AnnotationsOf(obj workload.Object) Annotations {
	a := obj.GetAnnotations()
	return Annotations{
		Status: a[v1alpha1.StatusAnnotation], Reason: a[v1alpha1.ReasonAnnotation],
		Hold: a[v1alpha1.HoldAnnotation], Strategy: a[v1alpha1.StrategyAnnotation],
		Awaits: a[v1alpha1.AwaitsAnnotation], RolledBack: a[v1alpha1.RolledBackAnnotation],
		Deployers: a[v1alpha1.DeployersAnnotation], Orphans: a[v1alpha1.OrphansAnnotation],
		Passed: a[v1alpha1.PassedAnnotation],
	}
}

// Set writes the annotations to the object in memory.
func (m Annotations) Set(obj workload.Object) {
	all := map[string]string{}
	maps.Copy(all, obj.GetAnnotations())
	for key, value := range map[string]string{
		v1alpha1.StatusAnnotation: m.Status, v1alpha1.ReasonAnnotation: m.Reason,
		v1alpha1.HoldAnnotation: m.Hold, v1alpha1.StrategyAnnotation: m.Strategy,
		v1alpha1.AwaitsAnnotation: m.Awaits, v1alpha1.RolledBackAnnotation: m.RolledBack,
		v1alpha1.DeployersAnnotation: m.Deployers, v1alpha1.OrphansAnnotation: m.Orphans,
		v1alpha1.PassedAnnotation: m.Passed,
	} {
		all[key] = value
		if value == "" {
			delete(all, key)
		}
	}
	if m.Status == string(v1alpha1.StateFailed) || m.ShowRefusal() {
		// A controller copies annotations to its ReplicaSet, and never removes one. Only an empty value replaces the digest
		// of a hold that is over, with which that ReplicaSet would count as held again.
		all[v1alpha1.HoldAnnotation] = m.Hold
	}
	obj.SetAnnotations(all)
}

// Pinned reports whether the workload's strategy is Bookend's and not its user's.
func (m Annotations) Pinned() bool { return m.Strategy != "" }

// NewTemplate is a template that the watcher gives a workload, with the annotations that go with it.
type NewTemplate struct {
	*corev1.PodTemplateSpec
	RolledBack, Reason string
}

// RollbackTo returns what the watcher writes to roll the latest release back to the good template.
func RollbackTo(good *corev1.PodTemplateSpec, h release.History, p *plan.Plan) NewTemplate {
	t, failed := NewTemplate{PodTemplateSpec: good}, h.Head()
	if !slices.Contains(rollback.Barred(h), failed) {
		return t
	}
	t.RolledBack, t.Reason = decide.RolledBackOf(failed).GetMessage(), reasonAfterRollback(failed, p)
	return t
}

// reasonAfterRollback is empty unless a deploy tool may still be waiting for the release that was rolled back.
func reasonAfterRollback(failed *v1alpha1.Release, p *plan.Plan) string {
	if p != nil && p.Settings.DoneAfter != plan.DoneAfterPost && failed.Status.LiveAt != nil {
		return ""
	}
	return withLogsHint(decide.RolledBackOf(failed).GetMessage(), failed)
}

// Set writes all of it to the object that has the workload's template, in memory.
func (t NewTemplate) Set(w workload.Workload) {
	*w.Template() = *t.PodTemplateSpec
	// Admission does not see a template in any other kind of object, and so could never take the annotations off.
	if ref := workload.ReferenceOf(w); ref == nil || ref.Kind == workload.KindDeployment {
		holder := workload.TemplateHolder(w)
		annotations := AnnotationsOf(holder)
		annotations.RolledBack, annotations.Reason = t.RolledBack, t.Reason
		annotations.Set(holder)
	}
}

// WithRollbackOf returns the annotations with what the others say of a rollback.
func (m Annotations) WithRollbackOf(others Annotations) Annotations {
	m.RolledBack = others.RolledBack
	if m.RolledBack != "" {
		m.Reason = cmp.Or(m.Reason, others.Reason)
	}
	return m
}

// WithoutRollback returns the annotations of a workload that no longer shows the failure of a rollback.
func (m Annotations) WithoutRollback() Annotations {
	m.RolledBack = ""
	if m.Status != string(v1alpha1.StateFailed) && !m.ShowRefusal() {
		m.Reason = ""
	}
	return m
}
