package hold

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Mark patches the workload's marks under its resourceVersion. Admission then pins or unpins it to match.
func Mark(ctx context.Context, c client.Client, w workload.Workload, marks Marks) error {
	next := kinds.Copy(w)
	marks.Strategy = MarksOf(w.Object()).Strategy
	marks.Set(next.Object())
	if err := patch(ctx, c, w.Object(), next.Object()); err != nil {
		return err
	}
	if marks.Hold == "" && MarksOf(next.Object()).Pinned() {
		return restore(ctx, c, next)
	}
	return nil
}

// restore unpins a workload while admission is off.
func restore(ctx context.Context, c client.Client, w workload.Workload) error {
	user, err := UserStrategy(w)
	if err != nil {
		return err
	}
	next := kinds.Copy(w)
	next.SetStrategy(user)
	marks := MarksOf(w.Object())
	marks.Strategy = ""
	marks.Set(next.Object())
	return Rewrite(ctx, c, w.Object(), next.Object())
}

// Rewrite changes fields that are the user's, and leaves their ownership as from has it. If Bookend kept them, the
// user's next server-side apply would meet a conflict.
func Rewrite(ctx context.Context, c client.Client, from, to client.Object) error {
	if err := patch(ctx, c, from, to); err != nil {
		return err
	}
	handedBack, _ := to.DeepCopyObject().(client.Object)
	handedBack.SetManagedFields(from.GetManagedFields())
	if err := c.Patch(ctx, handedBack, client.MergeFrom(to), client.FieldOwner(FieldManager)); err != nil {
		return fmt.Errorf("hand back the fields of %s: %w", from.GetName(), err)
	}
	return nil
}

func patch(ctx context.Context, c client.Client, from, to client.Object) error {
	change := client.MergeFromWithOptions(from, client.MergeFromWithOptimisticLock{})
	if err := c.Patch(ctx, to, change, client.FieldOwner(FieldManager)); err != nil {
		return fmt.Errorf("patch %s: %w", from.GetName(), err)
	}
	return nil
}

// Gated reports whether the pod has Bookend's gate.
func Gated(pod *corev1.Pod) bool {
	return slices.Contains(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.Gate})
}

// Ungate lifts Bookend's gate and leaves every other. The UID keeps it from reaching a later pod of the same name.
func Ungate(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	change := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"schedulingGates":[{"$patch":"delete","name":%q}]}}`, pod.UID, v1alpha1.Gate)
	target := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	err := c.Patch(ctx, target, client.RawPatch(types.StrategicMergePatchType, change), client.FieldOwner(FieldManager))
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("lift the gate of pod %s: %w", pod.Name, err)
	}
	return nil
}
