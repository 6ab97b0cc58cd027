// Package dryrun gathers what the watcher would if some manifests were applied, and has the rules preview that.
// It only reads.
package dryrun

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/preview"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// Run is one dry run.
type Run struct {
	Cluster client.Reader
	Dialect cache.Dialect
	// DefaultMode is the watcher's --mode.
	DefaultMode v1alpha1.Mode
	// Deployer is the user who would apply the manifests.
	Deployer string
	Now      time.Time

	visible   *visible
	inventory *cache.Inventory
	// changed has the workloads as they would be, with the releases that they would have.
	changed map[workload.Key]release.View
}

// Preview returns what applying the objects would do: to each workload, and then to the apps of those.
// It takes the objects over.
func (r *Run) Preview(ctx context.Context, objects []client.Object) ([]preview.Release, error) {
	hidden := apierrors.IsForbidden(r.Cluster.List(ctx, &v1alpha1.ClusterTaskList{}, client.Limit(1)))
	r.visible = &visible{Reader: r.Cluster}
	r.inventory = cache.NewInventory(cache.Readers{Source: &source{cluster: r.visible, applied: objects}, Live: r.visible},
		cache.PlanSettings{Dialect: r.Dialect, DefaultMode: r.DefaultMode, ClusterTasksHidden: hidden})
	r.changed = map[workload.Key]release.View{}
	keys, err := r.admit(ctx, objects)
	if err != nil {
		return nil, err
	}
	var previews []preview.Release
	var apps []workload.Key
	for _, key := range keys {
		p, err := r.previewWorkload(ctx, key)
		if err != nil {
			return nil, err
		}
		previews = append(previews, p)
		key.Kind, key.Name = workload.KindApp, p.App
		if p.App != "" && !slices.Contains(apps, key) {
			apps = append(apps, key)
		}
	}
	for _, obj := range objects {
		key := workload.Key{Namespace: obj.GetNamespace(), Kind: workload.KindApp, Name: obj.GetName()}
		if a, isApp := obj.(*v1alpha1.App); isApp && a.Spec.Selector != nil && !slices.Contains(apps, key) {
			apps = append(apps, key)
		}
	}
	for _, key := range apps {
		p, err := r.previewApp(ctx, key)
		if err != nil {
			return nil, err
		}
		previews = append(previews, p)
	}
	return previews, nil
}

// admit gives each object what it would keep of the one in the cluster, and returns the workloads that it bears on.
func (r *Run) admit(ctx context.Context, objects []client.Object) (keys []workload.Key, _ error) {
	for _, obj := range objects {
		live, _ := obj.DeepCopyObject().(client.Object)
		clearObject(live)
		if err := r.Cluster.Get(ctx, client.ObjectKeyFromObject(obj), live); err != nil && !lookup.Absent(err) &&
			(obj.GetNamespace() != "" || !apierrors.IsForbidden(err)) {
			return nil, fmt.Errorf("read %s: %w", obj.GetName(), err)
		}
		obj.SetUID(live.GetUID())
		if _, isNamespace := obj.(*corev1.Namespace); isNamespace {
			keepUnstated(obj, live)
		}
		if w := kinds.Wrap(obj); w != nil {
			annotations := hold.Annotations{Deployers: hold.AnnotationsOf(live).DeployersAfter(r.Deployer, false)}
			if hold.HasPin(w) {
				// The manifest was read from a held workload, so the user's own strategy is the saved one.
				annotations.Strategy = hold.AnnotationsOf(live).Strategy
			}
			annotations.Set(obj)
			workload.KeepRestartTime(w.Template(), kinds.Wrap(live).Template())
			keys = append(keys, workload.KeyOf(w))
		}
	}
	for _, key := range keys {
		referrers, err := r.inventory.Referrers(ctx, key)
		if err != nil {
			return nil, err
		}
		for _, w := range referrers {
			if !slices.Contains(keys, workload.KeyOf(w)) {
				keys = append(keys, workload.KeyOf(w))
			}
		}
	}
	return keys, nil
}

func (r *Run) previewWorkload(ctx context.Context, key workload.Key) (preview.Release, error) {
	w, err := r.inventory.Workload(ctx, key, cache.Cached)
	if err != nil {
		return preview.Release{}, err
	}
	ns, err := r.inventory.Namespace(ctx, key.Namespace, cache.Cached)
	switch {
	case apierrors.IsNotFound(err):
		return preview.Unmanaged(w, "its namespace does not exist, and a new one is not enabled"), nil
	case err != nil:
		return preview.Release{}, err
	case !plan.Enabled(ns):
		return preview.Unmanaged(w, "its namespace lacks the label "+v1alpha1.EnabledLabel+"=true"), nil
	}
	p, planErr := r.inventory.Plans.Of(ctx, w, ns, cache.Cached)
	referrers, referrersErr := r.inventory.Referrers(ctx, key)
	v, err := r.inventory.View(ctx, w)
	if err := errors.Join(planErr, referrersErr, err); err != nil {
		return preview.Release{}, err
	}
	if len(referrers) > 0 && !p.HasPolicy() {
		return preview.None(key, workload.KeyOf(referrers[0]).String()+" takes its template, and has the releases"), nil
	}
	if passed := v.History.LastPassed(); passed != nil {
		if v.LastPassed, err = r.inventory.Templates.Of(ctx, v, passed); err != nil {
			return preview.Release{}, err
		}
	}
	if v.Orphans, err = r.hasOrphans(ctx, w); err != nil {
		return preview.Release{}, err
	}
	var result preview.Release
	before := v.History.Head()
	result, v.History = preview.OfWorkload(v, p, r.Now)
	if r.inventory.Plans.ClusterTasksHidden && before != nil {
		result.Warnings = append(result.Warnings, attachedBefore(before)...)
	}
	if len(result.Problems) == 0 && result.NoRelease == "" {
		result.Warnings = append(result.Warnings, r.inventory.TaskPods.Warnings(ctx, w, p)...)
	}
	r.changed[key] = v
	return result, nil
}

func (r *Run) previewApp(ctx context.Context, key workload.Key) (preview.Release, error) {
	ns, nsErr := r.inventory.Namespace(ctx, key.Namespace, cache.Cached)
	members, err := r.inventory.Plans.Members(ctx, key)
	if err := errors.Join(nsErr, err); err != nil {
		return preview.Release{}, err
	}
	for i, m := range members {
		if v, isChanged := r.changed[workload.KeyOf(m.Workload)]; isChanged {
			members[i].View = v
		}
	}
	v := app.View{Workloads: members}
	v.App, err = r.inventory.Plans.App(ctx, ns, key.Name, members, cache.Cached)
	if v.App == nil {
		missing := preview.None(key, "it does not exist")
		missing.Problems = []string{"no App is named " + key.Name + ", so its members would wait"}
		return missing, err
	}
	histories, historyErr := r.inventory.Releases.Histories(ctx, key)
	catalog, err := r.inventory.Plans.Catalog(ctx, ns, cache.Cached)
	if err := errors.Join(historyErr, err); err != nil {
		return preview.Release{}, err
	}
	v.History = histories[v.UID()]
	result := preview.OfApp(key, v.PlanFrom(catalog, r.DefaultMode), r.Now)
	warnings, err := r.selectorWarnings(ctx, key)
	result.Warnings = append(result.Warnings, warnings...)
	return result, err
}

// selectorWarnings takes it that an App is written after the workloads of its manifest, as Helm, Argo CD and Flux do.
func (r *Run) selectorWarnings(ctx context.Context, key workload.Key) ([]string, error) {
	next, before := &v1alpha1.App{}, &v1alpha1.App{}
	if err := r.inventory.Source.Get(ctx, key.ObjectKey(), next); err != nil {
		// Another tool's object defines the app.
		return nil, client.IgnoreNotFound(err)
	}
	beforeErr := client.IgnoreNotFound(r.Cluster.Get(ctx, key.ObjectKey(), before))
	var changed []workload.Workload
	for changedKey, v := range r.changed {
		if changedKey.Namespace == key.Namespace {
			changed = append(changed, v.Workload)
		}
	}
	warnings, err := r.inventory.Plans.AppWarnings(ctx, next)
	return append(warnings, app.LateWarnings(next, before, changed)...), errors.Join(beforeErr, err)
}
