package admission

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Change is one request on a workload.
type Change struct {
	hold.Request
	// User is the authenticated one.
	User string
	// Own is set for a write of the watcher's.
	Own    bool
	DryRun bool
}

// Verdict is admission's answer to a Change.
type Verdict struct {
	// Refusal is empty if the change is allowed.
	Refusal  string
	Warnings []string
}

// AdmitWorkload sets the marks and the pin of c.Next. So a workload is pinned in the same write that gives it a new
// template, before any controller can act on that.
func (h *Hooks) AdmitWorkload(ctx context.Context, c Change) (Verdict, error) {
	ns, err := h.gather(ctx, c)
	if err != nil {
		return Verdict{}, err
	}
	rolledBack, verdict, err := h.upholdRollback(ctx, c)
	if err != nil || verdict.Refusal != "" {
		return verdict, err
	}
	marks, newTemplate := c.currentMarks(), c.newTemplate()
	marks.RolledBack = rolledBack
	warnings := slices.Concat(verdict.Warnings, c.newlyMisplacedKeys())
	if !newTemplate && !c.newSettings() {
		return h.conclude(ctx, c, marks, warnings), nil
	}
	p, err := h.plan(ctx, c.Next, ns)
	if err != nil {
		return Verdict{}, err
	}
	view, err := h.Inventory.View(ctx, c.Next)
	if err != nil {
		return Verdict{}, err
	}
	// The watcher's rollback must get through, whatever has become of the settings.
	if refusal := h.refusal(ctx, c, p); refusal != "" && !c.Own {
		return Verdict{Refusal: refusal}, nil
	}
	if newTemplate {
		marks = hold.ForNewTemplate(view, p)
		switch referred, err := h.pinReferrers(ctx, c, ns); {
		case err != nil:
			return Verdict{}, err
		case referred && !p.HasPolicy():
			marks = hold.Marks{}
		}
		marks.RolledBack, marks.Deployers = rolledBack, c.currentMarks().DeployersAfter(c.User, c.Own)
		if marks.Orphans, err = h.orphansMark(ctx, c, marks); err != nil {
			return Verdict{}, err
		}
		h.keepOutgoingTemplate(ctx, c, view, p)
		warnings = slices.Concat(warnings, h.rollbackWarnings(ctx, view, p), h.Inventory.TaskPodWarnings(ctx, c.Next, p),
			hold.HelmWarnings(c.Request, marks))
	}
	return h.conclude(ctx, c, marks, append(warnings, p.Warnings()...)), nil
}

// orphansMark lists the orphans' hashes when a workload is created that may be held. Other writes keep the mark.
func (h *Hooks) orphansMark(ctx context.Context, c Change, marks hold.Marks) (string, error) {
	if mayBeHeld := marks.Status == string(v1alpha1.StateHeld); c.Old != nil || !mayBeHeld {
		return c.currentMarks().Orphans, nil
	}
	orphans, err := h.Inventory.Orphans(ctx, workload.KeyOf(c.Next))
	return hold.OrphansMark(orphans), err
}

func (h *Hooks) conclude(ctx context.Context, c Change, marks hold.Marks, warnings []string) Verdict {
	verdict := repin(c, marks, warnings)
	if verdict.Refusal == "" && !marks.ShowFailure() {
		h.withdrawFailure(ctx, c)
	}
	return verdict
}

func repin(c Change, marks hold.Marks, warnings []string) Verdict {
	more, err := hold.Repin(c.Request, marks)
	if err != nil {
		return Verdict{Refusal: err.Error()}
	}
	return Verdict{Warnings: append(warnings, more...)}
}

// newlyMisplacedKeys warns of a key with each new template, and in the edit that adds it.
func (c Change) newlyMisplacedKeys() []string {
	warnings := plan.MisplacedKeys(c.Next)
	if len(warnings) > 0 && !c.newTemplate() && slices.Equal(warnings, plan.MisplacedKeys(c.Old)) {
		return nil
	}
	return warnings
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
	case c.Own:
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
	if len(p.Tasks) > 0 {
		if err := h.Inventory.Source.StartWatching(ctx, kinds.Named(c.Next.Kind())); err != nil {
			return fmt.Sprintf("Bookend cannot run this %s's tasks: %v", c.Next.Kind(), err)
		}
	}
	return p.Problem
}
