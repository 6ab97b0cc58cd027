package app

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// View is an app as the watcher sees it at one moment.
type View struct {
	*App
	// Plan has the app's own tasks.
	Plan         *plan.Plan
	History      release.History
	Predecessors release.Predecessors
	// Workloads are the app's members now, in the order of their keys.
	Workloads []Workload
}

// Workload is a member of an app, with its own releases.
type Workload struct {
	Member
	release.View
}

// UID returns that of the object that defines the app, or nothing if there is none.
func (v View) UID() types.UID {
	if v.App == nil {
		return ""
	}
	return v.Owner.UID
}

// PlanFrom returns the view with its plan.
func (v View) PlanFrom(catalog plan.Catalog, watcherMode v1alpha1.Mode) View {
	var members []workload.Workload
	for _, w := range v.Workloads {
		members = append(members, w.Workload)
	}
	v.Plan = plan.ForApp(v.Settings, catalog, watcherMode, members...)
	return v
}

// sharedLabels returns the labels that every member has, and over them the app's own.
func (v View) sharedLabels() map[string]string {
	var shared map[string]string
	for i, w := range v.Workloads {
		own := w.Workload.Object().GetLabels()
		if i == 0 {
			shared = maps.Clone(own)
		}
		maps.DeleteFunc(shared, func(key, value string) bool { return !labels.Set(own).Has(key) || own[key] != value })
	}
	return labels.Merge(shared, v.Settings.Labels)
}

func (w Workload) target() string { return workload.KeyOf(w.Workload).String() }

// release returns the member's current release. It is nil until the watcher has begun one for the template.
func (w Workload) release() *v1alpha1.Release {
	if head := w.History.Head(); w.Current() && release.Begun(head) {
		return head
	}
	return nil
}

func (w Workload) images() []v1alpha1.Image {
	if w.Workload.Template() == nil {
		return nil
	}
	return workload.Images(w.Workload.Template())
}

// isChanging reports whether the member has a new template, whose release the watcher has yet to begin.
func (w Workload) isChanging() bool {
	return w.release() == nil && lifecycle.Next(w.View) != lifecycle.Continue && w.Digest != ""
}

// IsChanging reports whether any member is.
func (v View) IsChanging() bool { return slices.ContainsFunc(v.Workloads, Workload.isChanging) }

// awaitsApp reports whether the member's current release has yet to be let on.
func (w Workload) awaitsApp() bool {
	rel := w.release()
	return rel != nil && decide.AwaitsApp(&rel.Status)
}

// failedByItself is false for a release that failed because its app did.
func failedByItself(s *v1alpha1.ReleaseStatus) bool {
	return s.State == v1alpha1.StateFailed && s.Reason != decide.ReasonAppFailed
}

// participant is a member whose current release takes part in one of the app's.
type participant struct {
	Workload
	entry v1alpha1.Member
}

// participants returns the members whose current releases take part in this one of the app's.
func (v View) participants(s *v1alpha1.ReleaseStatus) []participant {
	var found []participant
	for _, entry := range s.Members {
		for _, w := range v.Workloads {
			if rel := w.release(); rel != nil && rel.Name == entry.Release {
				found = append(found, participant{w, entry})
			}
		}
	}
	return found
}

// changedIn returns the members that this release of the app holds, or held, for its pre tasks.
func (v View) changedIn(s *v1alpha1.ReleaseStatus) (changed []Workload) {
	for _, p := range v.participants(s) {
		if !p.entry.Exempt {
			changed = append(changed, p.Workload)
		}
	}
	return changed
}

// AppliedAt returns when the last member of this release came. It is zero if none is left.
func (v View) AppliedAt(s *v1alpha1.ReleaseStatus) time.Time {
	var members []Workload
	for _, p := range v.participants(s) {
		members = append(members, p.Workload)
	}
	return v.applyOf(members, s).Last
}

// DependsOn reports whether a member that waits still needs this release of the app, to go on or to stay held.
func (v View) DependsOn(rel *v1alpha1.Release) bool {
	return slices.ContainsFunc(v.Workloads, func(w Workload) bool {
		return w.awaitsApp() && clearedBy(v.History, w.release().Name) == rel
	})
}

// Waiting returns the keys of the members that wait for the app.
func (v View) Waiting() []workload.Key {
	var keys []workload.Key
	for _, w := range v.Workloads {
		if w.awaitsApp() {
			keys = append(keys, workload.KeyOf(w.Workload))
		}
	}
	return keys
}
