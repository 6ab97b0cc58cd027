package app

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// View is an app as the watcher sees it at one moment.
type View struct {
	*App
	// Plan has the app's own tasks.
	Plan         *pb.Plan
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

// Objects returns that of each member.
func (v View) Objects() (all []metav1.Object) {
	for _, w := range v.Workloads {
		all = append(all, w.Workload.Object())
	}
	return all
}

// sharedLabels returns the labels that every member has, and over them the app's own.
func (v View) sharedLabels() map[string]string {
	var shared map[string]string
	for i, member := range v.Objects() {
		own := member.GetLabels()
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

// lead returns the member whose template the release's tasks get, as long as it still has that template.
func (v View) lead(s *v1alpha1.ReleaseStatus) (Workload, bool) {
	all := v.participants(s)
	if len(all) == 0 || all[0].entry != s.Members[0] || all[0].entry.Exempt {
		return Workload{}, false
	}
	return all[0].Workload, true
}

// Template returns what the release's fromWorkload tasks are made from, or nil.
// Pre tasks start only while the lead has its template. Later tasks take that of the first member that is left.
func (v View) Template(s *v1alpha1.ReleaseStatus) *corev1.PodTemplateSpec {
	for _, entry := range s.Members {
		if at := slices.IndexFunc(v.Workloads, func(w Workload) bool { return w.target() == entry.Workload }); at >= 0 {
			return v.Workloads[at].Workload.Template()
		}
	}
	return nil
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
