package story

import (
	"maps"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Create returns the object that an Apply makes of a workload that does not exist.
func (w Workload) Create(namespace string, op Op) client.Object {
	obj := w.Manifest(namespace, op.N)
	annotate(obj, "version", op.Text)
	w.mark(obj, op.N)
	return obj
}

// Edit makes an operation's change to the workload's object.
// previous gives the template that an Undo returns to, or nil.
func (w Workload) Edit(obj client.Object, op Op, now time.Time, previous func() *corev1.PodTemplateSpec) {
	fields, _ := FieldsOf(obj)
	switch op.Verb {
	case Apply:
		// Applying a manifest states its strategy again, and leaves the restart time alone.
		CopyStrategy(obj, w.Manifest(obj.GetNamespace(), op.N))
		fields.Template.Spec.Containers[0].Image = Image(op.N)
		annotate(obj, "version", op.Text)
		w.mark(obj, op.N)
	case Respell:
		Respelt(fields.Template)
	case Restart:
		fields.Template.Annotations = map[string]string{RestartedAt: now.Format(time.RFC3339Nano)}
	case Undo:
		if template := previous(); template != nil {
			*fields.Template = *template
		}
	case Scale:
		if fields.Replicas != nil {
			*fields.Replicas = int32(op.N) //nolint:gosec // It is small.
		}
	case Pause:
		if fields.Paused != nil {
			*fields.Paused = !*fields.Paused
		}
	default:
		annotate(obj, op.Key, op.Text)
	}
}

func annotate(obj metav1.Object, key, value string) {
	if key == "app" {
		own := labels.Merge(obj.GetLabels(), nil)
		if delete(own, partOf); value == Selected {
			own[partOf], value = AppName, ""
		}
		obj.SetLabels(own)
	}
	annotations := map[string]string{}
	maps.Copy(annotations, obj.GetAnnotations())
	annotations[v1alpha1.Prefix+key] = value
	if value == "" {
		delete(annotations, v1alpha1.Prefix+key)
	}
	obj.SetAnnotations(annotations)
}

// SteerRollout writes one of Argo's own commands into the status. It reports false for a workload that is no Rollout.
func SteerRollout(obj client.Object, command string) bool {
	r, isRollout := obj.(*rollouts.Rollout)
	switch {
	case !isRollout:
	case command == "promote":
		r.Status.PauseConditions = nil
	case command == "promote-full":
		r.Status.PromoteFull = true
	default:
		r.Status.Abort = command == "abort"
	}
	return isRollout
}
