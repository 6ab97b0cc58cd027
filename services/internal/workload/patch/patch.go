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

// asBookend names the writer. Admission leaves a status that is written under this name as it is.
const asBookend = client.FieldOwner(workload.FieldManager)

// Annotate patches the workload's annotations under its resourceVersion. Admission then pins or unpins it to match.
func Annotate(ctx context.Context, c client.Client, w workload.Workload, annotations hold.Annotations) error {
	if rollback.HasOldEdits(w.Object()) {
		// The other annotations follow in the next round, on the workload as it is after this write.
		return removeOldEdits(ctx, c, w)
	}
	next := w.Copy()
	annotations.Strategy = hold.AnnotationsOf(w.Object()).Strategy
	annotations.Set(next.Object())
	onlyProgress := hold.OnlyProgress(hold.AnnotationsOf(w.Object()), annotations) && !hold.HasPin(w)
	if onlyProgress && kinds.Named(w.Kind()).AnnotatedThroughStatus {
		// A new generation would make the controller write again, and deploy tools wait for it.
		return Status(ctx, c, w, next, asBookend)
	}
	if err := UnderLock(ctx, c, w.Object(), next.Object()); err != nil {
		return err
	}
	if annotations.Hold == "" && hold.HasPin(next) {
		return restore(ctx, c, next)
	}
	return nil
}

func removeOldEdits(ctx context.Context, c client.Client, w workload.Workload) error {
	// The watcher's cache does not say who owns each field.
	whole := kinds.Named(w.Kind()).New()
	if err := c.Get(ctx, client.ObjectKeyFromObject(w.Object()), whole.Object()); err != nil {
		return fmt.Errorf("read %s: %w", workload.KeyOf(w), err)
	}
	whole.Object().SetResourceVersion(w.Object().GetResourceVersion())
	next := whole.Copy()
	clean, _ := rollback.WithoutOldEdits(whole.Object())
	next.Object().SetAnnotations(clean)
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
	annotations := hold.AnnotationsOf(w.Object())
	annotations.Strategy = ""
	annotations.Set(next.Object())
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
	if err := c.Patch(ctx, handedBack, client.MergeFrom(to), asBookend); err != nil {
		return fmt.Errorf("hand back the fields of %s: %w", from.GetName(), err)
	}
	return nil
}

// UnderLock patches an object, unless it has changed since it was read.
func UnderLock(ctx context.Context, c client.Client, from, to client.Object) error {
	change := client.MergeFromWithOptions(from, client.MergeFromWithOptimisticLock{})
	if err := c.Patch(ctx, to, change, asBookend); err != nil {
		return fmt.Errorf("patch %s: %w", from.GetName(), err)
	}
	return nil
}

// Ungate lifts Bookend's gate and leaves every other. The UID keeps it from reaching a later pod of the same name.
func Ungate(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	change := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"schedulingGates":[{"$patch":"delete","name":%q}]}}`,
		pod.UID, v1alpha1.Gate)
	target := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	err := c.Patch(ctx, target, client.RawPatch(types.StrategicMergePatchType, change), asBookend)
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("lift the gate of pod %s: %w", pod.Name, err)
	}
	return nil
}

// Status writes the change of a workload's status, unless the workload has changed since it was read.
func Status(
	ctx context.Context, c client.Client, from, to workload.Workload, opts ...client.SubResourcePatchOption,
) error {
	change := client.MergeFromWithOptions(from.Object(), client.MergeFromWithOptimisticLock{})
	if err := c.Status().Patch(ctx, to.Object(), change, opts...); err != nil {
		return fmt.Errorf("write the status of %s: %w", workload.KeyOf(from), err)
	}
	return nil
}

// OverrideStatus writes an override into a workload's status, unless the workload has changed since it was read.
func OverrideStatus(
	ctx context.Context, c client.Client, w workload.Workload, n workload.StatusOverride, now time.Time,
) error {
	next := w.Copy()
	next.OverrideStatus(n, now)
	return Status(ctx, c, w, next, asBookend)
}
