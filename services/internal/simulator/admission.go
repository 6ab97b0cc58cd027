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
	"github.com/bookend-dev/bookend/services/internal/watcher/admission"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// webhooksOn is false while Bookend is suspended.
func (a *apiServer) webhooksOn() bool {
	config := a.find("MutatingWebhookConfiguration", webhooks.ConfigName)
	return config.GetAnnotations()[v1alpha1.SuspendedAnnotation] == ""
}

// writeWorkload passes a write through admission. old is nil for a creation.
func (a *apiServer) writeWorkload(ctx context.Context, old, next client.Object, fieldManager string) error {
	r := request{old: old, next: next, user: story.Deployer, fieldManager: fieldManager}
	change := admission.Change{Own: fieldManager == workload.FieldManager}
	if change.Own {
		r.user = watcherUser
	}
	change.Next, change.FieldManager, change.User = kinds.Wrap(next), fieldManager, r.user
	if old != nil {
		change.Old = kinds.Wrap(old)
	}
	called, err := a.calls("workloads", r)
	if !called && err == nil {
		called, err = a.calls("edits", r)
	}
	var verdict admission.Verdict
	if called {
		verdict, err = a.watcher.workloads.Admit(ctx, change)
	}
	if verdict.Refusal != "" {
		return errors.New(verdict.Refusal)
	}
	if err != nil {
		return err
	}
	if called, err = a.calls("prepare", r); called {
		err = a.watcher.preparer.Prepare(ctx, change)
	}
	if err == nil {
		a.storeWorkload(old, next)
	}
	return err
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

// writeStatus passes a controller's write through admission. It reports whether anything changed.
func (a *apiServer) writeStatus(old, next client.Object) bool {
	for _, name := range []string{"notices", "status"} {
		called, err := a.calls(name, request{old: old, next: next, subresource: "status", user: controllerUser})
		if err != nil {
			return false
		}
		if called {
			a.watcher.workloads.AdmitStatus(kinds.Wrap(old), kinds.Wrap(next))
		}
	}
	status := func(obj client.Object) reflect.Value { return reflect.ValueOf(obj).Elem().FieldByName("Status") }
	changed := !equality.Semantic.DeepEqual(status(old).Interface(), status(next).Interface())
	if changed {
		a.put(next)
	}
	return changed
}

// createPod passes a pod through admission, and reports whether it was created.
func (a *apiServer) createPod(ctx context.Context, owner client.Object, pod *corev1.Pod) bool {
	// The webhook fails open, so a ReplicaSet that has been held must not depend on it. Half of the stories try that.
	timesOut := a.cast.Seed%2 == 1 && kindOf(owner) == "ReplicaSet" &&
		owner.GetAnnotations()[v1alpha1.HoldAnnotation] != ""
	if called, _ := a.calls("pods", request{next: pod, user: controllerUser}); called && !timesOut {
		if err := a.watcher.pods.AdmitPod(ctx, pod); err != nil {
			a.violate("6: admission refuses a pod", err)
		}
	}
	if a.refuses(owner, pod) {
		return false
	}
	a.put(pod)
	return true
}

// admitReplicaSet passes a change of size through admission, which fails closed. It reports false for a refusal.
func (a *apiServer) admitReplicaSet(ctx context.Context, old, rs *appsv1.ReplicaSet) bool {
	if called, err := a.calls("replicasets", request{old: old, next: rs, user: controllerUser}); !called {
		return err == nil
	}
	switch empty, err := a.watcher.revisions.KeepsEmpty(ctx, rs); {
	case err != nil:
		a.violate("6: admission refuses a ReplicaSet", err)
	case empty:
		rs.Spec.Replicas = new(int32(0))
	}
	return true
}

// admitDeletion is for a DaemonSet's controller, and fails open.
func (a *apiServer) admitDeletion(ctx context.Context, pod *corev1.Pod) bool {
	if called, _ := a.calls("daemons", request{old: pod, user: controllerUser}); !called {
		return true
	}
	protected, err := a.watcher.pods.ProtectsPod(ctx, pod)
	if err != nil {
		a.violate("6: admission fails on a deletion", err)
	}
	return !protected
}
