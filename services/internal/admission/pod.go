package admission

import (
	"context"
	"encoding/json"
	"fmt"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pod gates a workload's pod unless its template is known to have passed. The watcher lifts a gate that was not needed.
func (h *Hooks) pod(ctx context.Context, req admission.Request) (admission.Response, error) {
	// Decoding no more than this keeps the handler quick.
	var incoming struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			NodeName        string                     `json:"nodeName"`
			SchedulingGates []corev1.PodSchedulingGate `json:"schedulingGates"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(req.Object.Raw, &incoming); err != nil {
		return admission.Response{}, fmt.Errorf("read the pod: %w", err)
	}
	pod := &corev1.Pod{ObjectMeta: incoming.Metadata, Spec: corev1.PodSpec{SchedulingGates: incoming.Spec.SchedulingGates}}
	pod.Namespace = req.Namespace
	if incoming.Spec.NodeName != "" || hold.Gated(pod) {
		return admission.Allowed(""), nil
	}
	if held, err := h.held(ctx, pod); !held {
		return admission.Allowed(""), err
	}
	pod.Spec.SchedulingGates = append(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.Gate})
	return admission.Patched("", jsonpatch.NewOperation("add", "/spec/schedulingGates", pod.Spec.SchedulingGates)), nil
}

func (h *Hooks) held(ctx context.Context, pod *corev1.Pod) (bool, error) {
	owner, err := h.Inventory.OwnerOf(ctx, pod, true)
	if owner == nil {
		return false, err
	}
	histories, err := h.Inventory.Histories(ctx, owner.Key)
	history := histories[owner.UID]
	if err != nil || history.Admits(owner.Hash) {
		return false, err
	}
	switch owner.Kind {
	case workload.KindRollout:
		// Nothing would ever lift a gate on a Rollout that Bookend has never been able to read.
		return len(history) > 0 || h.Inventory.StartRollouts(ctx) == nil, nil
	case workload.KindDeployment:
		referrers, err := h.Inventory.Referrers(ctx, owner.ObjectKey())
		return err == nil && len(referrers) == 0, err
	}
	return true, nil
}
