package cache

import (
	"strconv"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release/diagnose"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// A slim revision keeps these in its annotations, in place of its template.
const (
	slimHash   = "hash"
	slimDigest = "digest"
	slimConfig = "config"
	slimNumber = "number"
)

// Slim drops what the watcher never reads, which is most of a cluster's bytes. A second call changes nothing.
func Slim(obj client.Object) {
	switch o := obj.(type) {
	case *corev1.Pod:
		kept := corev1.Pod{ObjectMeta: slimMeta(o), Spec: corev1.PodSpec{SchedulingGates: o.Spec.SchedulingGates}}
		kept.CreationTimestamp, kept.Status = o.CreationTimestamp, diagnose.PodSigns(&o.Status)
		// A slim pod has a node only if a DaemonSet made it for one.
		kept.Spec.NodeName = o.Spec.NodeName
		if len(o.Spec.Containers) > 0 {
			kept.Spec.NodeName = workload.NodeOf(o)
		}
		if hash, ok := o.Labels[appsv1.ControllerRevisionHashLabelKey]; ok {
			kept.Labels = map[string]string{appsv1.ControllerRevisionHashLabelKey: hash}
		}
		*o = kept
	case *corev1.Event:
		kept := corev1.Event{ObjectMeta: slimMeta(o), Message: diagnose.EventSign(o)}
		if kept.Message != "" {
			kept.InvolvedObject, kept.Reason, kept.LastTimestamp = o.InvolvedObject, o.Reason, o.LastTimestamp
		}
		*o = kept
	case *appsv1.ReplicaSet:
		if len(o.Spec.Template.Spec.Containers) > 0 {
			size := appsv1.ReplicaSetSpec{Replicas: o.Spec.Replicas}
			*o = appsv1.ReplicaSet{ObjectMeta: revisionMeta(o, workload.ReplicaSets), Spec: size}
		}
	case *appsv1.ControllerRevision:
		if len(o.Data.Raw) > 0 {
			*o = appsv1.ControllerRevision{ObjectMeta: revisionMeta(o, workload.ControllerRevisions)}
		}
	case *corev1.Namespace, *registrationv1.MutatingWebhookConfiguration:
		o.SetManagedFields(nil)
		delete(o.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	default:
		// Who has written an object says which apply it belongs to.
		var writers []metav1.ManagedFieldsEntry
		for _, entry := range o.GetManagedFields() {
			if entry.Subresource == "" && entry.Manager != workload.FieldManager {
				writers = append(writers, metav1.ManagedFieldsEntry{Manager: entry.Manager})
			}
		}
		o.SetManagedFields(writers)
		if !rollback.HasOldEdits(o) {
			delete(o.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
		}
	}
}

func slimMeta(o client.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: o.GetNamespace(), Name: o.GetName(), UID: o.GetUID(), ResourceVersion: o.GetResourceVersion(),
		OwnerReferences: o.GetOwnerReferences(), DeletionTimestamp: o.GetDeletionTimestamp(),
	}
}

// revisionMeta has no annotations for a revision that belongs to no workload.
func revisionMeta(o client.Object, of workload.RevisionKind) metav1.ObjectMeta {
	meta := slimMeta(o)
	kind, _ := kinds.OfOwner(metav1.GetControllerOfNoCopy(o))
	if kind == nil || kind.Revisions != of {
		return meta
	}
	meta.CreationTimestamp = o.GetCreationTimestamp()
	record := kind.ReadRevision(o)
	digests := workload.DigestsOf(record.Template)
	meta.Annotations = map[string]string{
		slimHash: record.Hash, slimDigest: digests.Whole, slimConfig: digests.Config,
		slimNumber: strconv.FormatInt(record.Number, 10),
	}
	return meta
}

func revisionOf(o client.Object) workload.Revision {
	a := o.GetAnnotations()
	revision := workload.Revision{
		Name: o.GetName(), UID: o.GetUID(), Hash: a[slimHash], Number: workload.RevisionNumber(o, slimNumber),
		Digests: workload.Digests{Whole: a[slimDigest], Config: a[slimConfig]}, ResourceVersion: o.GetResourceVersion(),
		Created: o.GetCreationTimestamp().Time,
	}
	if rs, isSet := o.(*appsv1.ReplicaSet); isSet {
		revision.Scalable, revision.Replicas = true, ptr.Deref(rs.Spec.Replicas, 1)
	}
	return revision
}
