package admission

import (
	"context"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

// revisionDeletion keeps the revision that a held StatefulSet heals on, where the pin cannot raise the history limit.
func (h Revisions) revisionDeletion(ctx context.Context, req admission.Request) (admission.Response, error) {
	revision := &metav1.PartialObjectMetadata{}
	if err := json.Unmarshal(req.OldObject.Raw, revision); err != nil {
		return admission.Response{}, fmt.Errorf("read the revision: %w", err)
	}
	owner, err := h.Inventory.Pods.OwnerOf(ctx, revision, cache.Cached)
	if owner == nil {
		return admission.Allowed(""), err
	}
	if view, found, err := h.viewWithPods(ctx, owner); !found || !hold.KeepsRevision(view, revision.Name) {
		return admission.Allowed(""), err
	}
	return admission.Denied("the StatefulSet's new template is held, so the revision that passed stays"), nil
}
