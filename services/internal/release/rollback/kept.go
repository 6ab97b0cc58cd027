package rollback

import (
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// A controller's revisions are not enough to roll back from: it prunes them, and it and other webhooks change them.
// So Bookend keeps its own copy of each template that a rollback, or its undoing, may need.

// ToKeep returns the releases whose templates have to be kept now: the latest, and the one that it would return to.
func ToKeep(h release.History) release.History {
	s := &h.Head().Status
	if !s.Rollback || s.State == v1alpha1.StateSucceeded {
		return nil
	}
	if good := Good(h); good != nil {
		return release.History{h.Head(), good}
	}
	return release.History{h.Head()}
}

// NeedsCopy reports whether the template to roll back to was released before anything asked for rollback.
// Bookend has no copy of it then, and its revision has to stay until the watcher has made one.
func NeedsCopy(h release.History) bool {
	good := Good(h)
	return good != nil && !good.Status.Rollback
}

// Copy returns the object in which a release's template is kept. It is deleted with the Release, whose name it has.
// It is no PodTemplate, because the API server refuses a StatefulSet's template as one.
func Copy(rel *v1alpha1.Release, t *corev1.PodTemplateSpec) *appsv1.ControllerRevision {
	// API types always encode.
	data, _ := json.Marshal(t)
	owner := release.OwnedBy(rel)
	return &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{Namespace: rel.Namespace, Name: rel.Name, OwnerReferences: owner},
		Data:       runtime.RawExtension{Raw: data}, Revision: int64(rel.Spec.Number),
	}
}

// ReadCopy returns nil unless the object has the release's own template. Others may write such objects too.
func ReadCopy(rel *v1alpha1.Release, kept *appsv1.ControllerRevision) *corev1.PodTemplateSpec {
	t := &corev1.PodTemplateSpec{}
	if json.Unmarshal(kept.Data.Raw, t) != nil || !IsTemplateOf(rel, t) {
		return nil
	}
	return t
}

// IsTemplateOf reports whether the template is the very one that was released.
func IsTemplateOf(rel *v1alpha1.Release, t *corev1.PodTemplateSpec) bool {
	released := rel.Spec.Template
	return t != nil && (released.Digest == workload.Digest(t) || released.JSONDigest == workload.JSONDigest(t))
}

// Recover returns a release's template from its revision's, which may have other images and lack labels or annotations.
// It tries those of the workload's current template. If nothing gives the released template, the revision's has to do.
func Recover(rel *v1alpha1.Release, revision, current *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	ownImages := workload.WithImages(revision, rel.Spec.Template.Images)
	moreLabels := ownImages.DeepCopy()
	moreLabels.Labels = labels.Merge(current.Labels, revision.Labels)
	moreOfBoth := moreLabels.DeepCopy()
	moreOfBoth.Annotations = labels.Merge(current.Annotations, revision.Annotations)
	candidates := []*corev1.PodTemplateSpec{ownImages, moreLabels, moreOfBoth}
	if at := slices.IndexFunc(candidates, func(t *corev1.PodTemplateSpec) bool { return IsTemplateOf(rel, t) }); at >= 0 {
		return candidates[at]
	}
	return revision
}
