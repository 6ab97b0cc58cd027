package admission

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// podDeletion keeps a DaemonSet's controller from deleting a pod that serves while the DaemonSet is held.
func (h Pods) podDeletion(ctx context.Context, req admission.Request) (admission.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, readsTimeout)
	defer cancel()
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
func (h Pods) ProtectsPod(ctx context.Context, pod *corev1.Pod) (bool, error) {
	owner, err := h.Inventory.Pods.OwnerOf(ctx, pod, cache.Cached)
	if owner == nil {
		return false, err
	}
	// Every rollout deletes a pod on each node, so read no more than this for a workload that is not held.
	w, err := h.liveWorkload(ctx, owner)
	if w == nil || hold.AnnotationsOf(w.Object()).Hold == "" {
		return false, err
	}
	view, err := h.viewOf(ctx, w)
	if err != nil || !hold.Protects(view, release.Pod{Pod: pod, Hash: owner.Hash, Node: workload.NodeOf(pod)}) {
		return false, err
	}
	return h.stillFits(ctx, view, owner.Hash, workload.NodeOf(pod)), nil
}

// stillFits reports whether the revision's own template selects the node. If that cannot be told, the pod stays.
func (h Pods) stillFits(ctx context.Context, v release.View, hash, nodeName string) bool {
	revision, _ := v.Revisions.Find(hash)
	template, err := h.Inventory.Templates.OfRevision(ctx, workload.KeyOf(v.Workload), revision.Name)
	node := &corev1.Node{}
	if cmp.Or(err, h.Inventory.Live.Get(ctx, client.ObjectKey{Name: nodeName}, node)) != nil {
		return true
	}
	return workload.Selects(template, node)
}
