package story

import (
	"reflect"
	"slices"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Fields point into a workload's object, whatever its kind. One that the kind lacks is nil.
type Fields struct {
	Kind     string
	Template *corev1.PodTemplateSpec
	Replicas *int32
	Paused   *bool
}

// FieldsOf reports false for an object that is no workload.
func FieldsOf(obj client.Object) (Fields, bool) {
	switch w := obj.(type) {
	case *appsv1.Deployment:
		return Fields{Deployment, &w.Spec.Template, w.Spec.Replicas, &w.Spec.Paused}, true
	case *appsv1.StatefulSet:
		return Fields{StatefulSet, &w.Spec.Template, w.Spec.Replicas, nil}, true
	case *appsv1.DaemonSet:
		return Fields{DaemonSet, &w.Spec.Template, nil, nil}, true
	case *rollouts.Rollout:
		return Fields{Rollout, &w.Spec.Template, w.Spec.Replicas, &w.Spec.Paused}, true
	}
	return Fields{}, false
}

// CopyStrategy sets one workload's strategy to that of another of its kind, and reports whether that changed it.
func CopyStrategy(to, from client.Object) bool {
	switch w := from.(type) {
	case *appsv1.Deployment:
		return set(&to.(*appsv1.Deployment).Spec.Strategy, w.Spec.Strategy)
	case *appsv1.StatefulSet:
		return set(&to.(*appsv1.StatefulSet).Spec.UpdateStrategy, w.Spec.UpdateStrategy)
	case *appsv1.DaemonSet:
		return set(&to.(*appsv1.DaemonSet).Spec.UpdateStrategy, w.Spec.UpdateStrategy)
	case *rollouts.Rollout:
		return set(&to.(*rollouts.Rollout).Spec.Strategy, w.Spec.Strategy)
	}
	return false
}

func set[T any](field *T, value T) (changed bool) {
	changed, *field = !reflect.DeepEqual(*field, value), value
	return changed
}

// Version is what tells a story's templates apart.
type Version struct{ Image, Restart string }

// VersionOf returns that of a pod or a template.
func VersionOf(meta metav1.ObjectMeta, spec *corev1.PodSpec) Version {
	return Version{Image: spec.Containers[0].Image, Restart: meta.Annotations[RestartedAt]}
}

func (v Version) String() string {
	if v.Restart == "" {
		return v.Image
	}
	return v.Image + " as restarted at " + v.Restart
}

// Ready reports whether the pod serves.
func Ready(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// Gated reports whether the pod has a scheduling gate.
func Gated(pod *corev1.Pod) bool { return len(pod.Spec.SchedulingGates) > 0 }
