package keptn

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

const (
	// NamespaceAnnotation puts a namespace under Keptn if it is "enabled".
	NamespaceAnnotation = prefix + "lifecycle-toolkit"
	// EnabledByAnnotation marks a label that Bookend set, and so may take off again.
	EnabledByAnnotation = v1alpha1.Prefix + "enabled-by"
	// Gate is on the pods that Keptn holds.
	Gate = "keptn-prechecks-gate"
)

// Enabled reports whether the namespace has Keptn's annotation.
func Enabled(ns *corev1.Namespace) bool { return ns.Annotations[NamespaceAnnotation] == "enabled" }

// Relabel has Bookend's label follow Keptn's annotation, because a webhook can select namespaces only by label.
// A label that a person set stays as it is. It reports whether it changed the namespace.
func Relabel(ns *corev1.Namespace) bool {
	value, labelled := ns.Labels[v1alpha1.EnabledLabel]
	switch ours := metav1.HasAnnotation(ns.ObjectMeta, EnabledByAnnotation); {
	case Enabled(ns) && !labelled:
		metav1.SetMetaDataLabel(&ns.ObjectMeta, v1alpha1.EnabledLabel, "true")
		metav1.SetMetaDataAnnotation(&ns.ObjectMeta, EnabledByAnnotation, "keptn")
	case ours && value != "true":
		delete(ns.Annotations, EnabledByAnnotation)
	case ours && !Enabled(ns):
		delete(ns.Labels, v1alpha1.EnabledLabel)
		delete(ns.Annotations, EnabledByAnnotation)
	default:
		return false
	}
	return true
}
