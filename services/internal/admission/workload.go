package admission

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// change is one request on a workload. old is nil when the workload is new.
type change struct {
	old, next    workload.Workload
	fieldManager string
	dryRun       bool
}

// workload pins a workload in the same write that gives it a new template, before any controller can act on that.
func (h *Hooks) workload(ctx context.Context, req admission.Request) (admission.Response, error) {
	c, err := h.decodeChange(ctx, req)
	if err != nil {
		return admission.Response{}, err
	}
	ns, err := h.Inventory.Namespace(ctx, req.Namespace)
	if err != nil {
		return admission.Response{}, err
	}
	var marks hold.Marks
	switch {
	case c.old == nil:
	case c.fieldManager == hold.FieldManager:
		marks = hold.MarksOf(c.next.Object())
	default:
		// `kubectl rollout undo` brings back a stale copy of them, and `kubectl replace` drops them.
		marks = hold.MarksOf(c.old.Object())
	}

	var warnings []string
	if c.newTemplate() || c.newSettings() {
		p, err := h.Inventory.Plan(ctx, c.next, ns, h.DefaultMode)
		if err == nil && (p.Problem != "" || len(p.Warnings()) > 0) {
			// The cache may lack a Task that came a moment ago, in the same manifest.
			p, err = h.Inventory.LivePlan(ctx, c.next, ns, h.DefaultMode)
		}
		if err != nil {
			return admission.Response{}, err
		}
		if refusal := h.refusal(ctx, c, p); refusal != "" {
			return admission.Denied(refusal), nil
		}
		warnings = append(p.Warnings(), deadlineWarning(c.next, p)...)
		if c.newTemplate() {
			if marks, err = h.marksForNewTemplate(ctx, c, ns, p); err != nil {
				return admission.Response{}, err
			}
		}
	}
	response, err := edit(c.next.Object(), func() error { return hold.Repin(c.old, c.next, marks, c.fieldManager) })
	return response.WithWarnings(warnings...), err
}

func (h *Hooks) decodeChange(ctx context.Context, req admission.Request) (change, error) {
	decode := func(raw []byte) (workload.Workload, error) {
		w := kinds.New(req.Kind.Kind)
		if err := json.Unmarshal(raw, w.Object()); err != nil {
			return nil, fmt.Errorf("read the %s: %w", req.Kind.Kind, err)
		}
		w.Object().SetNamespace(req.Namespace)
		return w, h.Inventory.Resolve(ctx, w)
	}
	var options metav1.UpdateOptions
	if err := json.Unmarshal(req.Options.Raw, &options); err != nil {
		return change{}, fmt.Errorf("read the request's options: %w", err)
	}
	c := change{fieldManager: options.FieldManager, dryRun: ptr.Deref(req.DryRun, false)}
	var err error
	if c.next, err = decode(req.Object.Raw); err == nil && len(req.OldObject.Raw) > 0 {
		c.old, err = decode(req.OldObject.Raw)
	}
	return c, err
}

func (c change) newTemplate() bool {
	return c.old == nil || workload.Digest(c.old.Template()) != workload.Digest(c.next.Template())
}

func (c change) newSettings() bool {
	settings := func(w workload.Workload) map[string]string {
		obj := kinds.Copy(w).Object()
		hold.Marks{}.Set(obj)
		maps.DeleteFunc(obj.GetAnnotations(), func(key, _ string) bool { return !strings.HasPrefix(key, v1alpha1.Prefix) })
		return obj.GetAnnotations()
	}
	return !maps.Equal(settings(c.old), settings(c.next))
}

func (h *Hooks) refusal(ctx context.Context, c change, p plan.Plan) string {
	if c.fieldManager == hold.FieldManager {
		return ""
	}
	if c.next.Kind() == workload.KindRollout && len(p.Tasks) > 0 {
		if err := h.Inventory.StartRollouts(ctx); err != nil {
			return "Bookend cannot run this Rollout's tasks: " + err.Error()
		}
	}
	return p.Problem
}

func deadlineWarning(w workload.Workload, p plan.Plan) []string {
	if wait, _ := p.PreWait(); w.ProgressDeadline() > 0 && wait > w.ProgressDeadline() {
		return []string{fmt.Sprintf("a pre task may take %s, and held time counts toward the progress deadline of %s", wait, w.ProgressDeadline())}
	}
	return nil
}

func (h *Hooks) marksForNewTemplate(ctx context.Context, c change, ns *corev1.Namespace, p plan.Plan) (hold.Marks, error) {
	if c.next.Kind() == workload.KindDeployment {
		if referred, err := h.pinReferrers(ctx, c, ns); referred || err != nil {
			return hold.Marks{}, err
		}
	}
	digest := workload.Digest(c.next.Template())
	held, err := h.mayWait(ctx, c.next, digest, p)
	switch {
	case !held:
		return hold.Marks{Status: string(v1alpha1.StateDeploying)}, err
	case c.old == nil:
		// It has no pod to lose.
		return hold.Marks{Status: string(v1alpha1.StateHeld)}, nil
	}
	return hold.Marks{Status: string(v1alpha1.StateHeld), Hold: digest}, nil
}

// mayWait reports whether a release of this template may be held for longer than it takes the watcher to see it.
func (h *Hooks) mayWait(ctx context.Context, w workload.Workload, digest string, p plan.Plan) (bool, error) {
	histories, err := h.Inventory.Histories(ctx, workload.KeyOf(w))
	if err != nil {
		return false, err
	}
	history := histories[w.Object().GetUID()]
	if slices.ContainsFunc(history, func(rel *v1alpha1.Release) bool {
		return rel.Status.PassedAt != nil && rel.Spec.Template.Digest == digest
	}) {
		return false, nil
	}
	_, waits := p.PreWait()
	return waits || p.Problem != "" || history.Head() != nil && !decide.Idle(history.Head()), nil
}
