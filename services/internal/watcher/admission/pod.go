package admission

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// pod gates a workload's pod unless its template is known to have passed, or gives it one that has.
func (h *Hooks) pod(ctx context.Context, req admission.Request) (admission.Response, error) {
	// Most pods may run, and decoding no more than this keeps the handler quick for them.
	var header metav1.PartialObjectMetadata
	if err := json.Unmarshal(req.Object.Raw, &header); err != nil {
		return admission.Response{}, fmt.Errorf("read the pod: %w", err)
	}
	header.Namespace = req.Namespace
	owner, err := h.heldOwner(ctx, &header)
	if owner == nil {
		return admission.Allowed(""), err
	}
	pod := &corev1.Pod{}
	if err := json.Unmarshal(req.Object.Raw, pod); err != nil {
		return admission.Response{}, fmt.Errorf("read the pod: %w", err)
	}
	return edit(pod, func() error {
		h.holdPod(ctx, pod, owner)
		return nil
	})
}

// AdmitPod changes a new pod as the webhook does.
func (h *Hooks) AdmitPod(ctx context.Context, pod *corev1.Pod) error {
	owner, err := h.heldOwner(ctx, pod)
	if owner != nil {
		h.holdPod(ctx, pod, owner)
	}
	return err
}

// holdPod is for a pod whose template may not run. The watcher lifts a gate that was not needed.
func (h *Hooks) holdPod(ctx context.Context, pod *corev1.Pod, owner *cache.Owner) {
	if pod.Spec.NodeName != "" || hold.Gated(pod) {
		return
	}
	replaced, err := h.standIn(ctx, pod, owner)
	if err != nil {
		// An error in the answer would let the pod through.
		slog.Warn("cannot give a pod the template that last passed", "namespace", owner.Namespace,
			"workload", owner.Key, "error", err)
	}
	if !replaced {
		pod.Spec.SchedulingGates = append(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.Gate})
	}
}

// standIn gives the pod the template that last passed, and reports whether it did.
func (h *Hooks) standIn(ctx context.Context, pod *corev1.Pod, owner *cache.Owner) (bool, error) {
	if kinds.Named(owner.Kind).Revisions != workload.ControllerRevisions {
		return false, nil
	}
	view, found, err := h.viewWithPods(ctx, owner)
	if !found {
		return false, err
	}
	good, wanted := hold.StandIn(view, workload.NodeOf(pod))
	held, known := view.Revisions.Find(owner.Hash)
	if !wanted || !known {
		return false, nil
	}
	from, fromErr := h.Inventory.RevisionTemplate(ctx, owner.Key, held.Name)
	to, toErr := h.Inventory.RevisionTemplate(ctx, owner.Key, good.Name)
	if err = errors.Join(fromErr, toErr); err == nil {
		err = workload.Retemplate(pod, from, to, good.Hash)
	}
	return err == nil, err
}

// podDeletion keeps a DaemonSet's controller from deleting a pod that serves while the DaemonSet is held.
func (h *Hooks) podDeletion(ctx context.Context, req admission.Request) (admission.Response, error) {
	pod := &corev1.Pod{}
	if err := json.Unmarshal(req.OldObject.Raw, pod); err != nil {
		return admission.Response{}, fmt.Errorf("read the pod: %w", err)
	}
	if protected, err := h.ProtectsPod(ctx, pod); !protected {
		return admission.Allowed(""), err
	}
	return admission.Denied("the DaemonSet's new template is held, so this pod stays"), nil
}

// ProtectsPod reports whether a DaemonSet's controller may not delete the pod.
func (h *Hooks) ProtectsPod(ctx context.Context, pod *corev1.Pod) (bool, error) {
	owner, err := h.Inventory.OwnerOf(ctx, pod, cache.Cached)
	if owner == nil {
		return false, err
	}
	// The controller deletes a pod for each node in every rollout, so a workload that is not held has to be quick.
	if w, err := h.Inventory.Workload(ctx, owner.Key, cache.Live); w == nil || hold.MarksOf(w.Object()).Hold == "" {
		return false, err
	}
	view, found, err := h.viewWithPods(ctx, owner)
	return found && hold.Protects(view, release.Pod{Pod: pod, Hash: owner.Hash, Node: workload.NodeOf(pod)}), err
}
