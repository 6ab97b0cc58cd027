package simulator

import (
	"context"
	"errors"
	"maps"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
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
	mustSee, edited := matchWebhooks(old, next, fieldManager)
	switch {
	case !a.webhooksOn() || !mustSee && !edited:
	case !a.watcher.up() && mustSee:
		return errNoWatcher
	case a.watcher.up():
		change := admission.Change{Own: fieldManager == hold.FieldManager, User: story.Deployer}
		if change.Own {
			change.User = hold.FieldManager
		}
		change.Next, change.FieldManager = kinds.Wrap(next), fieldManager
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

// matchWebhooks reports whether the write matches the webhook that fails closed, or the one for other edits.
func matchWebhooks(old, next client.Object, fieldManager string) (mustSee, edited bool) {
	if old == nil {
		return true, false
	}
	was, _ := story.FieldsOf(old)
	now, _ := story.FieldsOf(next)
	pinned := func(obj client.Object) bool { return obj.GetAnnotations()[v1alpha1.HoldAnnotation] != "" }
	mustSee = spelling(was.Template) != spelling(now.Template) || pinned(old)
	ownMark := fieldManager == hold.FieldManager && !pinned(next)
	return mustSee, !ownMark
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

// writeStatus passes a controller's write through admission, which fails open. It reports whether anything changed.
func (a *apiServer) writeStatus(old, next client.Object) bool {
	if a.webhooksOn() && a.watcher.up() {
		a.watcher.hooks.AdmitStatus(kinds.Wrap(old), kinds.Wrap(next))
	}
	status := func(obj client.Object) reflect.Value { return reflect.ValueOf(obj).Elem().FieldByName("Status") }
	changed := !equality.Semantic.DeepEqual(status(old).Interface(), status(next).Interface())
	if changed {
		a.put(next)
	}
	return changed
}

// createPod passes a pod through admission, which fails open.
func (a *apiServer) createPod(ctx context.Context, pod *corev1.Pod) {
	if a.webhooksOn() && a.watcher.up() {
		if err := a.watcher.hooks.AdmitPod(ctx, pod); err != nil {
			a.violate("6: admission refuses a pod", err)
		}
	}
	a.put(pod)
}

// admitReplicaSet passes a change of size through admission, which fails closed. It reports false for a refusal.
func (a *apiServer) admitReplicaSet(ctx context.Context, from int32, rs *appsv1.ReplicaSet) bool {
	marks := hold.MarksOf(rs)
	held := marks.Hold != "" && (marks.Status == "Held" || marks.Status == "Failed")
	if !a.webhooksOn() || !held || from > 0 || *rs.Spec.Replicas == 0 {
		return true
	}
	if !a.watcher.up() {
		return false
	}
	switch empty, err := a.watcher.hooks.KeepsEmpty(ctx, rs); {
	case err != nil:
		a.violate("6: admission refuses a ReplicaSet", err)
	case empty:
		rs.Spec.Replicas = new(int32(0))
	}
	return true
}

// admitDeletion is for a DaemonSet's controller, and fails open.
func (a *apiServer) admitDeletion(ctx context.Context, pod *corev1.Pod) bool {
	if !a.webhooksOn() || !a.watcher.up() || pod.Status.Phase == corev1.PodPending {
		return true
	}
	protected, err := a.watcher.hooks.ProtectsPod(ctx, pod)
	if err != nil {
		a.violate("6: admission fails on a deletion", err)
	}
	return !protected
}
