package admission

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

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

// Pods admits the pods that a workload's controller creates and deletes.
type Pods struct{ owners }

// NewPods returns Pods that read from this inventory.
func NewPods(inventory *cache.Inventory) Pods { return Pods{owners{inventory}} }

// readsTimeout is below the three seconds after which the API server gives up on a webhook that fails open.
// A slow read would otherwise let the request through unchanged.
const readsTimeout = 2 * time.Second

// pod gates a workload's pod unless its template is known to have passed, or gives it one that has.
func (h Pods) pod(ctx context.Context, req admission.Request) (admission.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, readsTimeout)
	defer cancel()
	// Most pods stay as they are, and decoding no more than this keeps the handler quick for them.
	var header metav1.PartialObjectMetadata
	if err := json.Unmarshal(req.Object.Raw, &header); err != nil {
		return admission.Response{}, fmt.Errorf("read the pod: %w", err)
	}
	header.Namespace = req.Namespace
	owner, held, err := h.ownerIfChanged(ctx, header.ObjectMeta)
	if owner == nil {
		return admission.Allowed(""), err
	}
	pod := &corev1.Pod{}
	if err := json.Unmarshal(req.Object.Raw, pod); err != nil {
		return admission.Response{}, fmt.Errorf("read the pod: %w", err)
	}
	return edit(pod, func() error {
		h.changePod(ctx, pod, owner, held)
		return nil
	})
}

// AdmitPod changes a new pod as the webhook does.
func (h Pods) AdmitPod(ctx context.Context, pod *corev1.Pod) error {
	owner, held, err := h.ownerIfChanged(ctx, pod.ObjectMeta)
	if owner != nil {
		h.changePod(ctx, pod, owner, held)
	}
	return err
}

// ownerIfChanged returns the pod's workload, or nil if the pod stays as it is. held is set if its template may not run.
func (h Pods) ownerIfChanged(ctx context.Context, meta metav1.ObjectMeta) (_ *cache.Owner, held bool, _ error) {
	pod := &corev1.Pod{ObjectMeta: meta}
	owner, err := h.Inventory.Pods.OwnerOf(ctx, pod, cache.Live)
	if owner == nil {
		return nil, false, err
	}
	held, err = h.holds(ctx, owner)
	if err != nil || !held && !h.pinTakesBack(ctx, pod, owner) {
		return nil, false, err
	}
	return owner, held, nil
}

// pinTakesBack reports whether a StatefulSet's pin has given the pod an earlier template than it should have. Such a
// pod may run, but is given the later template.
func (h Pods) pinTakesBack(ctx context.Context, pod *corev1.Pod, owner *cache.Owner) bool {
	if !createsPods(owner) {
		return false
	}
	// The pod may run, so no error here is a reason to refuse it.
	w, _ := h.Inventory.Workload(ctx, owner.Key, cache.Cached)
	if w == nil || !hold.HasPin(w) {
		return false
	}
	view, err := h.viewOf(ctx, w)
	if err != nil {
		return false
	}
	_, wanted := hold.FallbackRevisionFor(view, release.Pod{Pod: pod, Hash: owner.Hash})
	return wanted
}

// createsPods reports whether the workload's controller creates pods itself, and not through ReplicaSets.
func createsPods(owner *cache.Owner) bool {
	return kinds.Named(owner.Kind).Revisions == workload.ControllerRevisions
}

// changePod gives the pod the template that last passed. If it cannot, a held pod gets a gate. The watcher lifts any
// gate that was not needed.
func (h Pods) changePod(ctx context.Context, pod *corev1.Pod, owner *cache.Owner, held bool) {
	if pod.Spec.NodeName != "" || hold.Gated(pod) {
		return
	}
	replaced, err := h.giveFallback(ctx, pod, owner)
	if err != nil {
		// The watcher deletes the gated pod, and its successor gets another try.
		slog.Warn("cannot give a pod the template that last passed", "namespace", owner.Namespace,
			"workload", owner.Key, "error", err)
	}
	if held && !replaced {
		pod.Spec.SchedulingGates = append(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.Gate})
	}
}

// giveFallback gives the pod the template that last passed, and reports whether it did.
func (h Pods) giveFallback(ctx context.Context, pod *corev1.Pod, owner *cache.Owner) (bool, error) {
	if !createsPods(owner) {
		return false, nil
	}
	view, found, err := h.viewWithPods(ctx, owner)
	if !found {
		return false, err
	}
	good, wanted := hold.FallbackRevisionFor(view, release.Pod{Pod: pod, Hash: owner.Hash, Node: workload.NodeOf(pod)})
	given, known := view.Revisions.Find(owner.Hash)
	if !wanted || !known {
		return false, nil
	}
	from, fromErr := h.Inventory.Templates.OfRevision(ctx, owner.Key, given.Name)
	to, toErr := h.Inventory.Templates.OfRevision(ctx, owner.Key, good.Name)
	err = errors.Join(fromErr, toErr)
	if err == nil {
		err = workload.Retemplate(pod, from, to, good.Hash)
	}
	return err == nil, err
}
