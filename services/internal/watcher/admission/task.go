package admission

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// tasks admits Tasks and ClusterTasks.
type tasks struct {
	Inventory *cache.Inventory
	Clock     clock.PassiveClock
}

// task refuses what a schema cannot see: a cycle through other tasks, a selector, an expression or a window that does
// not parse, and a patch that does not apply.
func (h tasks) task(ctx context.Context, req admission.Request) (admission.Response, error) {
	// A Task's fields are among a ClusterTask's.
	var task v1alpha1.ClusterTask
	if err := tolerant.Unmarshal(req.Object.Raw, &task); err != nil {
		return unreadable(err), nil
	}
	task.Namespace = req.Namespace
	var others plan.Catalog
	if len(task.Spec.After) > 0 {
		var err error
		ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: req.Namespace}}
		if others, err = h.Inventory.Plans.Catalog(ctx, ns, cache.Live); err != nil {
			return admission.Response{}, err
		}
	}
	if err := plan.Admit(&task, others, h.Clock.Now()); err != nil {
		return admission.Denied(err.Error()), nil
	}
	warnings := slices.Concat(plan.DefinitionWarnings(&task.Spec.TaskSpec), h.warningsForUsers(ctx, &task),
		h.warningsForReleases(ctx, &task))
	return admission.Allowed("").WithWarnings(warnings...), nil
}

// maxUsers bounds how many workloads a Task is tried on while the API server waits.
const maxUsers = 8

// warningsForUsers tries a Task on the workloads that list it. It refuses nothing, because their templates may be
// about to change too.
func (h tasks) warningsForUsers(ctx context.Context, task *v1alpha1.ClusterTask) (warnings []string) {
	if task.Namespace == "" || task.Spec.Job == nil || task.Spec.Job.FromWorkload == nil {
		return nil
	}
	// An error here is a cache that is closing.
	workloads, _ := h.Inventory.Workloads(ctx, task.Namespace)
	workloads = slices.DeleteFunc(workloads, func(w workload.Workload) bool {
		return w.Template() == nil || !plan.ReadSettings(w.Object().GetAnnotations()).RunsBesidePods(task.Name)
	})
	for _, w := range workloads[:min(len(workloads), maxUsers)] {
		for _, warning := range h.Inventory.TaskPods.WarningsFor(ctx, w, task.Spec.Job) {
			warnings = append(warnings, text.Line(fmt.Sprintf("for %s, this task %s", workload.KeyOf(w), warning)))
		}
	}
	return warnings
}

// warningsForReleases says what a changed Task does to the releases that it has passed or failed already.
func (h tasks) warningsForReleases(ctx context.Context, task *v1alpha1.ClusterTask) (warnings []string) {
	if task.Namespace == "" {
		return nil
	}
	// An error here is a cache that is closing.
	releases, _ := h.Inventory.Releases.Active(ctx, task.Namespace)
	digest := plan.DigestOf(&task.Spec.TaskSpec)
	for i := range releases {
		rel, key := &releases[i], release.KeyOf(&releases[i])
		consequence := decide.ConsequenceOf(&rel.Status, task.Name, digest, h.Clock.Now())
		if consequence == decide.NoConsequence || len(warnings) == maxUsers || !h.hasTemplateOf(ctx, rel) {
			continue
		}
		warning := fmt.Sprintf("%s has failed on this task, and stays failed until `bookend retry %[1]s -n %s`", key,
			key.Namespace)
		if consequence == decide.RunsAgain {
			warning = fmt.Sprintf("%s was deployed less than a minute ago, so this task runs for it again, "+
				"unless it gets a new template now", key)
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

// hasTemplateOf is false for a release that the same apply has just replaced, and that the watcher has yet to end.
func (h tasks) hasTemplateOf(ctx context.Context, rel *v1alpha1.Release) bool {
	key := release.KeyOf(rel)
	if key.Kind == workload.KindApp {
		return true
	}
	w, _ := h.Inventory.Workload(ctx, key, cache.Cached)
	return w != nil && release.NewView(w, nil, nil).HasTemplateOf(rel)
}
