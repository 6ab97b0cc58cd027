package doctor

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

func (e *Exam) checkWorkloads(ctx context.Context) error {
	catalogs, err := e.catalogs(ctx)
	if err != nil {
		return err
	}
	all, err := lookup.List(ctx, e.Client, client.InNamespace(e.Namespace))
	if err != nil {
		e.unchecked("workloads", err)
	}
	byNamespace, referred := map[string][]workload.Workload{}, workload.Referents(all)
	for _, w := range all {
		namespace := w.Object().GetNamespace()
		byNamespace[namespace] = append(byNamespace[namespace], w)
	}
	var apps v1alpha1.AppList
	e.list(ctx, e.Namespace, &apps)
	for _, catalog := range catalogs {
		e.checkNamespace(catalog.Namespace)
		e.checkKeptnNamespace(ctx, catalog)
		name := catalog.Namespace.Name
		own := app.Apps(slices.DeleteFunc(slices.Clone(apps.Items), func(a v1alpha1.App) bool { return a.Namespace != name }))
		e.checkApps(own, byNamespace[name], catalog)
		for _, w := range byNamespace[name] {
			e.checkWorkload(ctx, w, catalog, own, referred[workload.KeyOf(w)])
			e.warn(name+"/"+workload.KeyOf(w).String(), underFlagger(w, byNamespace[name]))
		}
	}
	return nil
}

func (e *Exam) checkApps(apps app.Apps, workloads []workload.Workload, catalog plan.Catalog) {
	members := map[string][]workload.Workload{}
	for _, w := range workloads {
		// The workload's own plan says if two Apps select it.
		name, _ := apps.Of(w)
		members[name] = append(members[name], w)
		if name != "" && !slices.ContainsFunc(apps, func(a v1alpha1.App) bool { return a.Name == name }) {
			e.found(catalog.Namespace.Name+"/"+workload.KeyOf(w).String(), "its app %s is unknown: no App has that name", name)
		}
	}
	for i, a := range apps {
		object := a.Namespace + "/app/" + a.Name
		e.checkPlan(object, plan.ForApp(app.From(&apps[i]).Settings, catalog, defaultMode, members[a.Name]...))
		for _, warning := range apps.Warnings(&apps[i], workloads) {
			e.warn(object, warning)
		}
	}
}

func (e *Exam) checkNamespace(ns *corev1.Namespace) {
	object := "namespace/" + ns.Name
	for _, key := range plan.OurKeys(ns.Labels) {
		if key != v1alpha1.EnabledLabel && key != v1alpha1.ModeKey && !slices.Contains(plan.ChoiceKeys, key) {
			e.found(object, "label %s means nothing to Bookend: is it misspelt?", key)
		}
	}
	for _, key := range plan.OurKeys(ns.Annotations) {
		if key != v1alpha1.ModeKey && key != keptn.EnabledByAnnotation && !slices.Contains(plan.ChoiceKeys, key) &&
			!param.IsKey(key) {
			e.found(object, "annotation %s means nothing to Bookend; %s is a label", key, v1alpha1.EnabledLabel)
		}
	}
	if value, set := ns.Labels[v1alpha1.EnabledLabel]; set && value != "true" && value != "false" {
		e.found(object, `label %s is %q, and only "true" enables it`, v1alpha1.EnabledLabel, value)
	}
}

func (e *Exam) checkWorkload(
	ctx context.Context, w workload.Workload, catalog plan.Catalog, apps app.Apps, referred bool,
) {
	obj := w.Object()
	object := obj.GetNamespace() + "/" + workload.KeyOf(w).String()
	for _, warning := range plan.MisplacedKeys(w) {
		e.found(object, "%s", warning)
	}
	e.checkReadable(obj)
	annotations := hold.AnnotationsOf(obj)
	if annotations.Hold != "" {
		e.checkNeeds(ctx, object, w)
	}
	if annotations.ShowRefusal() {
		e.found(object, "%s", annotations.Reason)
	}
	if hasStrayPin(w, annotations, plan.Enabled(catalog.Namespace)) {
		e.found(object, "it has Bookend's pin, but no hold: set its own strategy again, and remove the annotation %s=%s",
			v1alpha1.StrategyAnnotation, annotations.Strategy)
	}
	settings, err := e.keptn.Extend(ctx, e.Client, w, catalog.Namespace, apps.SettingsOf(w))
	if err != nil {
		e.unchecked(object, err)
	}
	p := plan.Make(w, settings, catalog, defaultMode)
	listed := len(settings.Lists) > 0 || settings.App != ""
	switch {
	case !plan.Enabled(catalog.Namespace):
		if listed || len(p.Settings.Unknown) > 0 {
			e.found(object, "it is annotated, but its namespace is not enabled: kubectl label namespace %s %s=true",
				obj.GetNamespace(), v1alpha1.EnabledLabel)
		}
	case referred:
		if len(settings.Lists) > 0 || obj.GetAnnotations()[v1alpha1.AppAnnotation] != "" {
			e.found(object, "it is a Rollout's workloadRef, so its tasks must be listed on the Rollout")
		}
	default:
		e.checkPlan(object, p)
	}
}

// defaultMode stands in for the watcher's, which makes no difference to what is wrong.
const defaultMode = v1alpha1.Blocking

func (e *Exam) checkPlan(object string, p *plan.Plan) {
	for _, warning := range p.Warnings() {
		e.found(object, "%s", warning)
	}
	if p.Problem != "" {
		e.found(object, "%s", p.Problem)
	}
	for _, t := range p.Tasks {
		if p.MayBeHidden(t) {
			e.unchecked(object, fmt.Errorf("task %s is no Task of the namespace, and you may not read ClusterTasks",
				t.GetName()))
		}
		if t.GetPool() != "" {
			e.pools[t.GetPool()] = true
		}
	}
}

// hasStrayPin reports whether the workload is pinned although nothing will unpin it, as a copy of a held one may be.
func hasStrayPin(w workload.Workload, annotations hold.Annotations, enabled bool) bool {
	return (annotations.Pinned() || w.Strategy().ShowsPin()) && (annotations.Hold == "" || !enabled)
}
