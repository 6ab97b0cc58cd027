package admission

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Workloads admits writes to workloads. It changes only the request, and writes nothing to the cluster.
type Workloads struct {
	Inventory *cache.Inventory
	Clock     clock.PassiveClock
	// User is the name by which the API server knows the watcher.
	User string
	// FixedStatefulSetHistory is set if the API server lets no StatefulSet's revisionHistoryLimit change.
	FixedStatefulSetHistory bool
}

// Change is one request on a workload.
type Change struct {
	hold.Request
	// User is the authenticated one.
	User string
	// Own is set for a write of the watcher's.
	Own    bool
	DryRun bool
	// unreadable names a field that Next was read without.
	unreadable error
}

// Verdict is admission's answer to a Change.
type Verdict struct {
	// Refusal is empty if the change is allowed.
	Refusal  string
	Warnings []string
}

// Admit sets the annotations and the pin of c.Next, and never its template. So a workload is pinned in the same write
// that gives it a new template, before any controller can act on that.
func (h Workloads) Admit(ctx context.Context, c Change) (Verdict, error) {
	ns, err := h.resolve(ctx, c)
	if err != nil {
		return Verdict{}, err
	}
	annotations, refusal, err := h.checkRollback(ctx, c)
	if err != nil || refusal != "" {
		return Verdict{Refusal: refusal}, err
	}
	warnings, newTemplate := c.newlyMisplacedKeys(), c.newTemplate()
	if !newTemplate {
		warnings = append(warnings, hold.RetryWarnings(c.Request, annotations)...)
	}
	if !newTemplate && !c.newSettings() {
		return repin(c, annotations, warnings), nil
	}
	p, err := h.plan(ctx, c.Next, ns)
	if err != nil {
		return Verdict{}, err
	}
	// The watcher's rollback must get through, whatever has become of the settings.
	if refusal := h.refusal(ctx, c, p); refusal != "" && !c.Own {
		return Verdict{Refusal: refusal}, nil
	}
	if newTemplate {
		view, err := h.Inventory.View(ctx, c.Next)
		if err != nil {
			return Verdict{}, err
		}
		if annotations, err = h.annotateNewTemplate(ctx, c, view, p, annotations); err != nil {
			return Verdict{}, err
		}
		warnings = slices.Concat(warnings, h.rollbackWarnings(ctx, view, p), h.Inventory.TaskPods.Warnings(ctx, c.Next, p),
			hold.HelmWarnings(c.Request, annotations), hold.PruneWarnings(c.Request, annotations),
			h.appWarnings(ctx, c), h.approvalWarnings(ctx, view))
		// This comes after the warnings, which are about a hold for tasks. This hold lasts only for a moment.
		annotations = annotations.HeldUntilSeen(view, c.currentAnnotations())
	}
	return repin(c, annotations, append(warnings, p.Warnings()...)), nil
}

// appWarnings is for a new workload, which an App that came first could not warn of.
func (h Workloads) appWarnings(ctx context.Context, c Change) (warnings []string) {
	if c.Old != nil {
		return nil
	}
	// An error here is a cache that is closing.
	all, _ := h.Inventory.Plans.Apps(ctx, c.Next.Object().GetNamespace(), cache.Cached)
	for i := range all {
		warnings = append(warnings, all.Warnings(&all[i], []workload.Workload{c.Next})...)
	}
	return warnings
}

// approvalWarnings is for a new template, such as that of a restart, which takes the place of one that people approved.
func (h Workloads) approvalWarnings(ctx context.Context, v release.View) []string {
	head := v.History.Head()
	if head == nil {
		return nil
	}
	warnings := triage.LostApprovals(head)
	if decide.AwaitsApp(&head.Status) {
		key := workload.Key{Namespace: head.Namespace, Kind: workload.KindApp, Name: head.Status.App}
		if app := h.Inventory.Releases.Latest(ctx, key); app != nil {
			warnings = append(warnings, triage.LostApprovals(app)...)
		}
	}
	return warnings
}

// annotateNewTemplate returns the annotations that take the place of the current ones.
func (h Workloads) annotateNewTemplate(
	ctx context.Context, c Change, v release.View, p *plan.Plan, current hold.Annotations,
) (next hold.Annotations, _ error) {
	referrers, err := h.Inventory.Referrers(ctx, workload.KeyOf(c.Next))
	if err != nil {
		return next, err
	}
	// A workload whose template another one uses has no releases of its own, unless a task is enforced on it.
	if len(referrers) == 0 || p.HasPolicy() {
		next = hold.ForNewTemplate(v, p)
	}
	next = next.WithRollbackOf(current)
	next.Deployers = current.DeployersAfter(c.User, c.Own)
	next.Orphans, err = h.orphanHashes(ctx, c, next)
	return next, err
}

// orphanHashes lists the pods that a workload may adopt, when it is created and may be held. Any other write keeps the
// list.
func (h Workloads) orphanHashes(ctx context.Context, c Change, annotations hold.Annotations) (string, error) {
	if mayBeHeld := annotations.Status == string(v1alpha1.StateHeld); c.Old != nil || !mayBeHeld {
		return c.currentAnnotations().Orphans, nil
	}
	orphans, err := h.Inventory.Pods.Orphans(ctx, workload.KeyOf(c.Next))
	return hold.OrphanHashes(orphans), err
}

func repin(c Change, annotations hold.Annotations, warnings []string) Verdict {
	more, err := hold.Repin(c.Request, annotations)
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

// resolve fills a workloadRef's template into both versions of the workload, and returns its namespace.
func (h Workloads) resolve(ctx context.Context, c Change) (*corev1.Namespace, error) {
	err := h.Inventory.Resolve(ctx, c.Next, cache.Cached)
	if err == nil && c.Old != nil {
		err = h.Inventory.Resolve(ctx, c.Old, cache.Cached)
	}
	if err != nil {
		return nil, err
	}
	return h.Inventory.Namespace(ctx, c.Next.Object().GetNamespace(), cache.Cached)
}

func (h Workloads) plan(ctx context.Context, w workload.Workload, ns *corev1.Namespace) (*plan.Plan, error) {
	p, err := h.Inventory.Plans.Of(ctx, w, ns, cache.Cached)
	if err == nil && (p.Problem != "" || len(p.Warnings()) > 0) {
		// The cache may lack a Task that came a moment ago, in the same manifest.
		return h.Inventory.Plans.Of(ctx, w, ns, cache.Live)
	}
	return p, err
}

// currentAnnotations returns the annotations that the workload keeps unless the template is new.
func (c Change) currentAnnotations() hold.Annotations {
	switch {
	case c.Old == nil:
		return hold.Annotations{}
	case c.Own:
		return hold.AnnotationsOf(c.Next.Object())
	}
	// Take the stored ones, because `kubectl rollout undo` brings back a stale copy and `kubectl replace` drops them.
	return hold.AnnotationsOf(c.Old.Object())
}

func (c Change) newTemplate() bool {
	return c.Old == nil || workload.Digest(c.Old.Template()) != workload.Digest(c.Next.Template())
}

func (c Change) newSettings() bool {
	settings := func(w workload.Workload) map[string]string {
		obj := w.Copy().Object()
		hold.Annotations{}.Set(obj)
		maps.DeleteFunc(obj.GetAnnotations(), func(key, _ string) bool { return !strings.HasPrefix(key, v1alpha1.Prefix) })
		return obj.GetAnnotations()
	}
	return !maps.Equal(settings(c.Old), settings(c.Next))
}

// refusal returns why the workload's tasks cannot run. It finds that out for a new kind by starting to watch it.
func (h Workloads) refusal(ctx context.Context, c Change, p *plan.Plan) string {
	if len(p.Tasks) > 0 {
		if err := h.Inventory.Source.StartWatching(ctx, kinds.Named(c.Next.Kind())); err != nil {
			return fmt.Sprintf("Bookend cannot run this %s's tasks: %v", c.Next.Kind(), err)
		}
	}
	return p.Problem
}
