// Package patch writes to workloads and their pods, for the watcher and for `bookend unhold --all`.
package patch

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Mark patches the workload's marks under its resourceVersion. Admission then pins or unpins it to match.
func Mark(ctx context.Context, c client.Client, w workload.Workload, marks hold.Marks) error {
	if hold.MarksOf(w.Object()).RolledBack != "" && marks.RolledBack == "" {
		// The other marks follow in the next round, on the workload as it is after this write.
		return endRollback(ctx, c, w)
	}
	next := w.Copy()
	marks.Strategy = hold.MarksOf(w.Object()).Strategy
	marks.Set(next.Object())
	onlyGoodNews := hold.OnlyGoodNews(hold.MarksOf(w.Object()), marks) && !hold.HasPin(w)
	if onlyGoodNews && kinds.Named(w.Kind()).AnnotatedThroughStatus {
		// A new generation would make the controller write again, and deploy tools wait for it.
		return ownStatus(ctx, c, w, next)
	}
	if err := UnderLock(ctx, c, w.Object(), next.Object()); err != nil {
		return err
	}
	if marks.Hold == "" && hold.HasPin(next) {
		return restore(ctx, c, next)
	}
	return nil
}

// endRollback takes off the mark of a rollback, and in the same write what admission added to the user's annotations.
func endRollback(ctx context.Context, c client.Client, w workload.Workload) error {
	// The watcher's cache has neither the last applied configuration nor who owns each field.
	whole := kinds.Named(w.Kind()).New()
	if err := c.Get(ctx, client.ObjectKeyFromObject(w.Object()), whole.Object()); err != nil {
		return fmt.Errorf("read %s: %w", workload.KeyOf(w), err)
	}
	whole.Object().SetResourceVersion(w.Object().GetResourceVersion())
	next, marks := whole.Copy(), hold.MarksOf(whole.Object())
	marks.RolledBack = ""
	marks.Set(next.Object())
	rollback.Prompt(next.Object(), false)
	return Rewrite(ctx, c, whole.Object(), next.Object())
}

// restore unpins a workload that admission did not.
func restore(ctx context.Context, c client.Client, w workload.Workload) error {
	user, err := hold.UserStrategy(w)
	if err != nil {
		slog.Warn("the default strategy comes back", "namespace", w.Object().GetNamespace(), "error", err)
	}
	next := w.Copy()
	next.SetStrategy(user)
	marks := hold.MarksOf(w.Object())
	marks.Strategy = ""
	marks.Set(next.Object())
	return Rewrite(ctx, c, w.Object(), next.Object())
}

// Rewrite changes fields that are the user's, and leaves their ownership as from has it. If Bookend kept them, the
// user's next server-side apply would meet a conflict.
func Rewrite(ctx context.Context, c client.Client, from, to client.Object) error {
	if err := UnderLock(ctx, c, from, to); err != nil {
		return err
	}
	handedBack, _ := to.DeepCopyObject().(client.Object)
	handedBack.SetManagedFields(from.GetManagedFields())
	if err := c.Patch(ctx, handedBack, client.MergeFrom(to), client.FieldOwner(hold.FieldManager)); err != nil {
		return fmt.Errorf("hand back the fields of %s: %w", from.GetName(), err)
	}
	return nil
}

// UnderLock patches an object, unless it has changed since it was read.
func UnderLock(ctx context.Context, c client.Client, from, to client.Object) error {
	change := client.MergeFromWithOptions(from, client.MergeFromWithOptimisticLock{})
	if err := c.Patch(ctx, to, change, client.FieldOwner(hold.FieldManager)); err != nil {
		return fmt.Errorf("patch %s: %w", from.GetName(), err)
	}
	return nil
}

// Ungate lifts Bookend's gate and leaves every other. The UID keeps it from reaching a later pod of the same name.
func Ungate(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	change := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"schedulingGates":[{"$patch":"delete","name":%q}]}}`,
		pod.UID, v1alpha1.Gate)
	target := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	err := c.Patch(ctx, target, client.RawPatch(types.StrategicMergePatchType, change),
		client.FieldOwner(hold.FieldManager))
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("lift the gate of pod %s: %w", pod.Name, err)
	}
	return nil
}

// Status writes the change of a workload's status, unless the workload has changed since it was read.
func Status(ctx context.Context, c client.Client, from, to workload.Workload) error {
	change := client.MergeFromWithOptions(from.Object(), client.MergeFromWithOptimisticLock{})
	if err := c.Status().Patch(ctx, to.Object(), change); err != nil {
		return fmt.Errorf("steer %s: %w", workload.KeyOf(from), err)
	}
	return nil
}

// Tell writes a notice into a workload's status, unless the workload has changed since it was read.
func Tell(ctx context.Context, c client.Client, w workload.Workload, n workload.Notice, now time.Time) error {
	next := w.Copy()
	next.Tell(n, now)
	return ownStatus(ctx, c, w, next)
}

// ownStatus patches the status subresource under Bookend's own name, so that admission leaves the write as it is.
func ownStatus(ctx context.Context, c client.Client, from, to workload.Workload) error {
	change := client.MergeFromWithOptions(from.Object(), client.MergeFromWithOptimisticLock{})
	if err := c.Status().Patch(ctx, to.Object(), change, client.FieldOwner(hold.FieldManager)); err != nil {
		return fmt.Errorf("write the status of %s: %w", workload.KeyOf(from), err)
	}
	return nil
}
