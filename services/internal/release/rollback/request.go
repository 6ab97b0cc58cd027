package rollback

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Request is a write to the object that has a workload's template.
type Request struct {
	Old, Next    workload.Workload
	FieldManager string
}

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
	was, now := statedTemplate(r.Old.Object(), r.FieldManager), statedTemplate(r.Next.Object(), r.FieldManager)
	return len(was) > 0 && bytes.Equal(was, now) && workload.Extends(r.Next.Template(), failed, r.Old.Template())
}

// statedTemplate returns what shows whether a manifest's template has changed: the fields that the tool applied
// server-side, or else the template that was last applied client-side. It is empty if the object has neither.
func statedTemplate(obj workload.Object, fieldManager string) []byte {
	manifest := []byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation])
	for _, entry := range obj.GetManagedFields() {
		if entry.Manager == fieldManager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.FieldsV1 != nil {
			manifest = bytes.ReplaceAll(entry.FieldsV1.GetRawBytes(), []byte(`"f:`), []byte(`"`))
		}
	}
	var stated struct {
		Spec struct{ Template json.RawMessage }
	}
	// What cannot be read states nothing.
	_ = json.Unmarshal(manifest, &stated)
	return stated.Spec.Template
}

// ComesFromDeployer reports whether the request is by the tool that deploys the template, and so says which one it
// wants. An autoscaler or `kubectl annotate` only leaves the template as it is.
func (r Request) ComesFromDeployer() bool {
	const lastApplied = corev1.LastAppliedConfigAnnotation
	applies := r.Old.Object().GetAnnotations()[lastApplied] != r.Next.Object().GetAnnotations()[lastApplied]
	return applies || slices.ContainsFunc(r.Old.Object().GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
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
