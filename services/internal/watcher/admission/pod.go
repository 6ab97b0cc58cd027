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
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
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
	if held, err := h.HoldsPod(ctx, pod); !held {
		return admission.Allowed(""), err
	}
	gates := append(incoming.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.Gate})
	return admission.Patched("", jsonpatch.NewOperation("add", "/spec/schedulingGates", gates)), nil
}

// HoldsPod reports whether a new pod gets a gate.
func (h *Hooks) HoldsPod(ctx context.Context, pod *corev1.Pod) (bool, error) {
	owner, err := h.Inventory.OwnerOf(ctx, pod, cache.Live)
	if owner == nil {
		return false, err
	}
	histories, err := h.Inventory.Histories(ctx, owner.Key)
	if err != nil {
		return false, err
	}
	history := histories[owner.UID]
	if len(history) == 0 && h.Inventory.Source.StartWatching(ctx, kinds.Named(owner.Kind)) != nil {
		// Nothing would ever lift a gate on a workload that Bookend has never been able to read.
		return false, nil //nolint:nilerr // The informers log it.
	}
	if hold.MayRun(release.View{History: history}, owner.Hash, false) {
		return false, nil
	}
	// Few workloads are referents, so only now is it worth reading the rest.
	referrers, err := h.Inventory.Referrers(ctx, owner.Key)
	if len(referrers) == 0 {
		return err == nil, err
	}
	w, err := h.Inventory.Workload(ctx, owner.Key, cache.Cached)
	if w == nil {
		return false, err
	}
	view, err := h.Inventory.View(ctx, w)
	return err == nil && !hold.MayRun(view, owner.Hash, true), err
}
