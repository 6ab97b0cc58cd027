package admission

import (
	"context"
	"encoding/json"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// replicaSet keeps a held template's ReplicaSet empty. Its controller then scales the one that serves.
func (h *Hooks) replicaSet(ctx context.Context, req admission.Request) (admission.Response, error) {
	rs := &appsv1.ReplicaSet{}
	if err := json.Unmarshal(req.Object.Raw, rs); err != nil {
		return admission.Response{}, fmt.Errorf("read the ReplicaSet: %w", err)
	}
	rs.Namespace = req.Namespace
	return edit(rs, func() error { return h.AdmitReplicaSet(ctx, rs) })
}

// AdmitReplicaSet changes a ReplicaSet that is about to get its first pods, as the webhook does.
func (h *Hooks) AdmitReplicaSet(ctx context.Context, rs *appsv1.ReplicaSet) error {
	owner, err := h.Inventory.OwnerOf(ctx, rs, cache.Cached)
	if owner == nil {
		return err
	}
	owner.Hash = kinds.Named(owner.Kind).ReadRevision(rs).Hash
	held, err := h.holds(ctx, owner)
	if err != nil {
		return err
	}
	view, found, err := h.viewWithPods(ctx, owner)
	if found && hold.KeepsEmpty(view, hold.MarksOf(rs), owner.Hash, !held) {
		rs.Spec.Replicas = new(int32(0))
	}
	return err
}
