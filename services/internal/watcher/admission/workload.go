package admission

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Change is one request on a workload. Old is nil when the workload is new.
type Change struct {
	Old, Next    workload.Workload
	FieldManager string
	DryRun       bool
}

// Verdict is admission's answer to a Change.
type Verdict struct {
	// Refusal is empty if the change is allowed.
	Refusal  string
	Warnings []string
}

func (h *Hooks) workload(ctx context.Context, req admission.Request) (admission.Response, error) {
	c, err := decodeChange(req)
	if err != nil {
		return admission.Response{}, err
	}
	var verdict Verdict
	response, err := edit(c.Next.Object(), func() (err error) {
		verdict, err = h.AdmitWorkload(ctx, c)
		return err
	})
	if verdict.Refusal != "" {
		return admission.Denied(verdict.Refusal), nil
	}
	return response.WithWarnings(verdict.Warnings...), err
}

func decodeChange(req admission.Request) (Change, error) {
	kind := kinds.Named(req.Kind.Kind)
	if kind == nil {
		return Change{}, fmt.Errorf("%s is not a kind of workload", req.Kind.Kind)
	}
	decode := func(raw []byte) (workload.Workload, error) {
		w := kind.New()
		if err := json.Unmarshal(raw, w.Object()); err != nil {
			return nil, fmt.Errorf("read the %s: %w", kind.Kind, err)
		}
		w.Object().SetNamespace(req.Namespace)
		return w, nil
	}
	var options metav1.UpdateOptions
	if err := json.Unmarshal(req.Options.Raw, &options); err != nil {
		return Change{}, fmt.Errorf("read the request's options: %w", err)
	}
	c := Change{FieldManager: options.FieldManager, DryRun: ptr.Deref(req.DryRun, false)}
	var err error
	if c.Next, err = decode(req.Object.Raw); err == nil && len(req.OldObject.Raw) > 0 {
		c.Old, err = decode(req.OldObject.Raw)
	}
	return c, err
}

// AdmitWorkload sets the marks and the pin of c.Next. So a workload is pinned in the same write that gives it a new
// template, before any controller can act on that.
func (h *Hooks) AdmitWorkload(ctx context.Context, c Change) (Verdict, error) {
	ns, err := h.gather(ctx, c)
	if err != nil {
		return Verdict{}, err
	}
	var verdict Verdict
	marks, newTemplate := c.currentMarks(), c.newTemplate()
	if newTemplate || c.newSettings() {
		p, err := h.plan(ctx, c.Next, ns)
		if err != nil {
			return Verdict{}, err
		}
		if refusal := h.refusal(ctx, c, p); refusal != "" {
			return Verdict{Refusal: refusal}, nil
		}
		verdict.Warnings = append(p.Warnings(), deadlineWarning(c.Next, p)...)
		if newTemplate {
			if marks, err = h.marksForNewTemplate(ctx, c, ns, p); err != nil {
				return Verdict{}, err
			}
		}
	}
	return verdict, hold.Repin(c.Old, c.Next, marks, c.FieldManager)
}

// gather resolves the references of both versions of the workload, and returns its namespace.
func (h *Hooks) gather(ctx context.Context, c Change) (*corev1.Namespace, error) {
	err := h.Inventory.Resolve(ctx, c.Next, cache.Cached)
	if err == nil && c.Old != nil {
		err = h.Inventory.Resolve(ctx, c.Old, cache.Cached)
	}
	if err != nil {
		return nil, err
	}
	return h.Inventory.Namespace(ctx, c.Next.Object().GetNamespace(), cache.Cached)
}

func (h *Hooks) plan(ctx context.Context, w workload.Workload, ns *corev1.Namespace) (*plan.Plan, error) {
	p, err := h.Inventory.Plan(ctx, w, ns, cache.Cached)
	if err == nil && (p.Problem != "" || len(p.Warnings()) > 0) {
		// The cache may lack a Task that came a moment ago, in the same manifest.
		return h.Inventory.Plan(ctx, w, ns, cache.Live)
	}
	return p, err
}

// currentMarks returns the marks that the workload keeps unless the template is new.
func (c Change) currentMarks() hold.Marks {
	switch {
	case c.Old == nil:
		return hold.Marks{}
	case c.FieldManager == hold.FieldManager:
		return hold.MarksOf(c.Next.Object())
	}
	// `kubectl rollout undo` brings back a stale copy of them, and `kubectl replace` drops them.
	return hold.MarksOf(c.Old.Object())
}

func (c Change) newTemplate() bool {
	return c.Old == nil || workload.Digest(c.Old.Template()) != workload.Digest(c.Next.Template())
}

func (c Change) newSettings() bool {
	settings := func(w workload.Workload) map[string]string {
		obj := w.Copy().Object()
		hold.Marks{}.Set(obj)
		maps.DeleteFunc(obj.GetAnnotations(), func(key, _ string) bool { return !strings.HasPrefix(key, v1alpha1.Prefix) })
		return obj.GetAnnotations()
	}
	return !maps.Equal(settings(c.Old), settings(c.Next))
}

func (h *Hooks) refusal(ctx context.Context, c Change, p *plan.Plan) string {
	if c.FieldManager == hold.FieldManager {
		return ""
	}
	if len(p.Tasks) > 0 {
		if err := h.Inventory.Source.StartWatching(ctx, kinds.Named(c.Next.Kind())); err != nil {
			return fmt.Sprintf("Bookend cannot run this %s's tasks: %v", c.Next.Kind(), err)
		}
	}
	return p.Problem
}

func deadlineWarning(w workload.Workload, p *plan.Plan) []string {
	wait, _ := p.PreWait()
	if deadline := w.ProgressDeadline(); deadline > 0 && wait > deadline {
		return []string{
			fmt.Sprintf("a pre task may take %s, and held time counts toward the progress deadline of %s", wait, deadline),
		}
	}
	return nil
}

func (h *Hooks) marksForNewTemplate(
	ctx context.Context, c Change, ns *corev1.Namespace, p *plan.Plan,
) (hold.Marks, error) {
	if referred, err := h.pinReferrers(ctx, c, ns); referred || err != nil {
		return hold.Marks{}, err
	}
	view, err := h.Inventory.View(ctx, c.Next)
	return hold.ForNewTemplate(view, p, c.Old != nil), err
}
