package rollback

import (
	"bytes"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Request is a write to the object that has a workload's template.
type Request struct {
	Old, Next    workload.Workload
	FieldManager string
	// Atomic has the fields of Next's template that a server-side apply replaces whole.
	// Repeats and StillAsksFor need it if the request is ServerSide.
	Atomic *fieldpath.Set
}

// ServerSide reports whether the request's tool has a server-side apply on record.
func (r Request) ServerSide() bool { return workload.AppliedBy(r.Next.Object(), r.FieldManager) != nil }

// AsksFor returns the barred release whose template the request brings, or nil.
func (r Request) AsksFor(barred release.History) *v1alpha1.Release {
	asked := workload.Describe(r.Next.Template())
	for _, rel := range barred {
		if decide.SameButRestart(rel.Spec.Template, asked) {
			return rel
		}
	}
	return nil
}

// Repeats reports whether the request applies the failed template's manifest again, over the good template.
// That does not give the failed template itself: a field that only the good one has belongs to no manifest, and stays.
func (r Request) Repeats(failed *corev1.PodTemplateSpec) bool {
	return r.recordFits(failed) && workload.Extends(r.Next.Template(), failed, r.Old.Template())
}

// StillAsksFor reports whether a request that leaves the good template as it is comes from the failed one's manifest.
// That manifest may only have removed a field. Or the tool made its patch just before the rollback.
func (r Request) StillAsksFor(failed *corev1.PodTemplateSpec) bool {
	if r.ServerSide() {
		return r.Repeats(failed)
	}
	applied := r.reappliedTemplate()
	return applied != nil &&
		(workload.Digest(applied) == workload.Digest(failed) || workload.Extends(failed, applied, r.Old.Template()))
}

// ComesFromDeployer reports whether the request is by the tool that deploys the template, and so says which one it
// wants. An autoscaler or `kubectl annotate` only leaves the template as it is.
func (r Request) ComesFromDeployer() bool {
	const lastApplied = corev1.LastAppliedConfigAnnotation
	applies := r.Old.Object().GetAnnotations()[lastApplied] != r.Next.Object().GetAnnotations()[lastApplied]
	// After `kubectl set image`, the tool manages the image again only with this request.
	managers := slices.Concat(r.Old.Object().GetManagedFields(), r.Next.Object().GetManagedFields())
	return applies || slices.ContainsFunc(managers, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == r.FieldManager && entry.FieldsV1 != nil &&
			bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:image"`))
	})
}

// Prompt makes a rolled-back workload differ from every manifest, or with rolledBack false undoes that.
// If Git or Helm returns to the good template, its tool would otherwise see nothing to write, and Bookend would go on
// showing a failure that is over.
func Prompt(obj workload.Object, rolledBack bool) {
	annotations := obj.GetAnnotations()
	// Helm 3 compares only what its manifest states. Bookend reads its own settings without the spaces around them.
	for _, key := range []string{v1alpha1.RollbackAnnotation, v1alpha1.Prefix + string(v1alpha1.PhasePost)} {
		if value, set := annotations[key]; set {
			if annotations[key] = strings.TrimSuffix(value, promptSpace); rolledBack {
				annotations[key] += promptSpace
			}
		}
	}
	// kubectl and Argo CD remove what was applied last time, and is not in the manifest.
	const before, marker = `"metadata":{"annotations":{`, `"` + v1alpha1.RolledBackAnnotation + `":""`
	head, tail, found := strings.Cut(annotations[corev1.LastAppliedConfigAnnotation], before)
	if !found {
		return
	}
	switch tail = strings.TrimPrefix(strings.TrimPrefix(tail, marker), ","); {
	case !rolledBack:
	case strings.HasPrefix(tail, "}"):
		tail = marker + tail
	default:
		tail = marker + "," + tail
	}
	annotations[corev1.LastAppliedConfigAnnotation] = head + before + tail
}

// promptSpace is a tab, because no manifest ends a value with one.
const promptSpace = "\t"
