package simulator

import (
	"context"
	"errors"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/admission"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

var errNoWatcher = errors.New("failed calling webhook: no watcher answers")

// webhooksOn is false while Bookend is suspended.
func (a *apiServer) webhooksOn() bool {
	config := a.find("MutatingWebhookConfiguration", hold.ConfigName)
	return config.GetAnnotations()[v1alpha1.SuspendedAnnotation] == ""
}

// writeWorkload passes a write through admission, under the webhooks' match conditions. old is nil for a creation.
func (a *apiServer) writeWorkload(ctx context.Context, old, next client.Object, fieldManager string) error {
	mustSee, annotated := matchWebhooks(old, next, fieldManager)
	switch {
	case !a.webhooksOn() || !mustSee && !annotated:
	case !a.watcher.up() && mustSee:
		return errNoWatcher
	case a.watcher.up():
		change := admission.Change{Next: kinds.Wrap(next), FieldManager: fieldManager}
		if old != nil {
			change.Old = kinds.Wrap(old)
		}
		verdict, err := a.watcher.hooks.AdmitWorkload(ctx, change)
		if verdict.Refusal != "" {
			err = errors.New(verdict.Refusal)
		}
		if err != nil {
			return err
		}
	}
	a.storeWorkload(old, next)
	return nil
}

// matchWebhooks reports whether the write matches the webhook that fails closed, or the one for other annotations.
func matchWebhooks(old, next client.Object, fieldManager string) (mustSee, annotated bool) {
	if old == nil {
		return true, false
	}
	was, _ := story.FieldsOf(old)
	now, _ := story.FieldsOf(next)
	pinned := func(obj client.Object) bool { return obj.GetAnnotations()[v1alpha1.HoldAnnotation] != "" }
	mustSee = spelling(was.Template) != spelling(now.Template) || pinned(old)
	ownMark := fieldManager == hold.FieldManager && !pinned(next)
	return mustSee, !ownMark && !maps.Equal(old.GetAnnotations(), next.GetAnnotations())
}

// storeWorkload raises the generation as the API server does.
func (a *apiServer) storeWorkload(old, next client.Object) {
	if old != nil {
		spec := func(obj client.Object) reflect.Value { return reflect.ValueOf(obj).Elem().FieldByName("Spec") }
		sameSpec := equality.Semantic.DeepEqual(spec(old).Interface(), spec(next).Interface())
		sameAnnotations := maps.Equal(old.GetAnnotations(), next.GetAnnotations())
		was, _ := story.FieldsOf(old)
		now, _ := story.FieldsOf(next)
		respelt := spelling(was.Template) != spelling(now.Template)
		switch {
		case !sameSpec, now.Kind == story.Deployment && !sameAnnotations, now.Kind == story.Rollout && respelt:
			next.SetGeneration(old.GetGeneration() + 1)
		case sameAnnotations && !respelt:
			return
		}
	}
	a.put(next)
}

// createPod passes a pod through admission, which fails open.
func (a *apiServer) createPod(ctx context.Context, pod *corev1.Pod) {
	if a.webhooksOn() && a.watcher.up() {
		held, err := a.watcher.hooks.HoldsPod(ctx, pod)
		if err != nil {
			a.violate("6: admission refuses a pod", err)
		}
		if held {
			pod.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: v1alpha1.Gate}}
		}
	}
	a.put(pod)
}
