package inventory

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// A slim revision keeps these in its annotations, in place of its template.
const (
	slimHash   = "hash"
	slimDigest = "digest"
	slimNumber = "number"
	slimImages = "images"
)

// slim drops what the watcher never reads, which is most of a cluster's bytes. A second call changes nothing.
func slim(obj any) (any, error) {
	switch o := obj.(type) {
	case *corev1.Pod:
		kept := corev1.Pod{ObjectMeta: slimMeta(o), Spec: corev1.PodSpec{SchedulingGates: o.Spec.SchedulingGates}}
		kept.Status.Phase = o.Status.Phase
		if hash, ok := o.Labels[appsv1.ControllerRevisionHashLabelKey]; ok {
			kept.Labels = map[string]string{appsv1.ControllerRevisionHashLabelKey: hash}
		}
		*o = kept
	case *appsv1.ReplicaSet:
		if len(o.Spec.Template.Spec.Containers) > 0 {
			*o = appsv1.ReplicaSet{ObjectMeta: revisionMeta(o, replicaSetHash(o), replicaSetNumber(o), ReplicaSetTemplate(o))}
		}
	case *appsv1.ControllerRevision:
		if len(o.Data.Raw) > 0 {
			// Other controllers keep other things in theirs. Those have no digest that matches a workload's.
			t, err := workload.ControllerRevisionTemplate(o)
			if err != nil {
				t = &corev1.PodTemplateSpec{}
			}
			*o = appsv1.ControllerRevision{ObjectMeta: revisionMeta(o, controllerRevisionHash(o), strconv.FormatInt(o.Revision, 10), t)}
		}
	case client.Object:
		o.SetManagedFields(nil)
		delete(o.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
	return obj, nil
}

func slimMeta(o client.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: o.GetNamespace(), Name: o.GetName(), UID: o.GetUID(), ResourceVersion: o.GetResourceVersion(),
		OwnerReferences: o.GetOwnerReferences(), DeletionTimestamp: o.GetDeletionTimestamp(),
	}
}

func revisionMeta(o client.Object, hash, number string, t *corev1.PodTemplateSpec) metav1.ObjectMeta {
	var images []string
	for _, c := range t.Spec.Containers {
		images = append(images, c.Image)
	}
	meta := slimMeta(o)
	meta.Annotations = map[string]string{
		slimHash: hash, slimDigest: workload.Digest(t), slimNumber: number, slimImages: strings.Join(images, "\n"),
	}
	return meta
}

func revisionOf(o client.Object) workload.Revision {
	a := o.GetAnnotations()
	// A ReplicaSet that has no number yet counts as the oldest.
	number, _ := strconv.ParseInt(a[slimNumber], 10, 64)
	return workload.Revision{
		Name: o.GetName(), UID: o.GetUID(), Hash: a[slimHash], Digest: a[slimDigest], Number: number,
		Images: strings.Split(a[slimImages], "\n"),
	}
}

func ofDeployment(rs *appsv1.ReplicaSet) bool {
	owner := metav1.GetControllerOfNoCopy(rs)
	return owner != nil && owner.Kind == workload.KindDeployment
}

// ReplicaSetTemplate returns a ReplicaSet's template as its workload had it.
func ReplicaSetTemplate(rs *appsv1.ReplicaSet) *corev1.PodTemplateSpec {
	if !ofDeployment(rs) {
		return argo.UserTemplate(rs)
	}
	t := rs.Spec.Template.DeepCopy()
	delete(t.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
	return t
}

func replicaSetHash(rs *appsv1.ReplicaSet) string {
	if ofDeployment(rs) {
		return rs.Labels[appsv1.DefaultDeploymentUniqueLabelKey]
	}
	return rs.Labels[argo.HashLabel]
}

func replicaSetNumber(rs *appsv1.ReplicaSet) string {
	if ofDeployment(rs) {
		return rs.Annotations["deployment.kubernetes.io/revision"]
	}
	return rs.Annotations[argo.RevisionAnnotation]
}

// A DaemonSet labels its pods with the revision's hash, and a StatefulSet with the revision's name.
func controllerRevisionHash(r *appsv1.ControllerRevision) string {
	if owner := metav1.GetControllerOfNoCopy(r); owner != nil && owner.Kind == workload.KindDaemonSet {
		return r.Labels[appsv1.ControllerRevisionHashLabelKey]
	}
	return r.Name
}
