package admission

import (
	"context"
	"encoding/json"
	"fmt"

	jsonpatch "gomodules.xyz/jsonpatch/v2"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Revisions admits what a workload's controller does to its ReplicaSets and ControllerRevisions.
type Revisions struct{ owners }

// NewRevisions returns Revisions that read from this inventory.
func NewRevisions(inventory *cache.Inventory) Revisions { return Revisions{owners{inventory}} }

// replicaSet keeps a held template's ReplicaSet empty. Its controller then scales the one that serves.
func (h Revisions) replicaSet(ctx context.Context, req admission.Request) (admission.Response, error) {
	rs := &appsv1.ReplicaSet{}
	if err := json.Unmarshal(req.Object.Raw, rs); err != nil {
		return admission.Response{}, fmt.Errorf("read the ReplicaSet: %w", err)
	}
	rs.Namespace = req.Namespace
	if empty, err := h.KeepsEmpty(ctx, rs); !empty {
		return admission.Allowed(""), err
	}
	return admission.Patched("", jsonpatch.NewOperation("replace", "/spec/replicas", 0)), nil
}

// KeepsEmpty reports whether a ReplicaSet that is about to get its first pods has to do without.
func (h Revisions) KeepsEmpty(ctx context.Context, rs *appsv1.ReplicaSet) (bool, error) {
	owner, err := h.Inventory.Pods.OwnerOf(ctx, rs, cache.Cached)
	if owner == nil {
		return false, err
	}
	owner.Hash = kinds.Named(owner.Kind).ReadRevision(rs).Hash
	held, err := h.holds(ctx, owner)
	if err != nil {
		return false, err
	}
	view, found, err := h.viewWithPods(ctx, owner)
	if err == nil && !found {
		// The workload is being deleted. If that orphans the ReplicaSet, nothing would hold its pods afterwards.
		return held, nil
	}
	return err == nil && hold.KeepsEmpty(view, hold.AnnotationsOf(rs), owner.Hash, !held), err
}

// scaleDown keeps Argo from removing the pods that a held Rollout serves on, until it is told which revision is stable.
func (h Revisions) scaleDown(ctx context.Context, req admission.Request) (admission.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, readsTimeout)
	defer cancel()
	rs := &appsv1.ReplicaSet{}
	if err := json.Unmarshal(req.OldObject.Raw, rs); err != nil {
		return admission.Response{}, fmt.Errorf("read the ReplicaSet: %w", err)
	}
	owner, err := h.Inventory.Pods.OwnerOf(ctx, rs, cache.Cached)
	if owner == nil {
		return admission.Allowed(""), err
	}
	if view, found, err := h.viewWithPods(ctx, owner); !found || !hold.KeepsFull(view) {
		return admission.Allowed(""), err
	}
	return admission.Denied("the Rollout's new template is held, so these pods stay"), nil
}
