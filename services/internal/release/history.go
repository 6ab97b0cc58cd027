// Package release is the pure core: every rule that keeps a promise is a function in it or in a package below it.
// None of them has a client or a clock. This package has what they all look at: a workload and its Releases.
package release

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// kept is how many Releases a workload keeps, beside those that something depends on.
const kept = 10

// History is the Releases of one workload UID, oldest first.
type History []*v1alpha1.Release

// KeyOf returns the key of the Release's workload.
func KeyOf(rel *v1alpha1.Release) workload.Key {
	return workload.Key{Namespace: rel.Namespace, Kind: rel.Spec.Workload.Kind, Name: rel.Spec.Workload.Name}
}

// MemberKeys returns those of the workloads that take part in an app's release.
func MemberKeys(app *v1alpha1.Release) (keys []workload.Key) {
	for _, m := range app.Status.Members {
		typed, name, _ := strings.Cut(m.Workload, "/")
		if kind, err := kinds.Parse(typed); err == nil {
			keys = append(keys, workload.Key{Namespace: app.Namespace, Kind: kind, Name: name})
		}
	}
	return keys
}

// OwnedBy returns the owners of an object that is deleted with the Release.
func OwnedBy(rel *v1alpha1.Release) []metav1.OwnerReference {
	return []metav1.OwnerReference{
		{APIVersion: v1alpha1.GroupVersion.String(), Kind: "Release", Name: rel.Name, UID: rel.UID},
	}
}

// Begun reports whether the Release has a status. It is created first, and begins with a second write.
func Begun(rel *v1alpha1.Release) bool { return rel.Status.State != "" }

// Histories sorts Releases, and returns them by the UID of their workload.
func Histories(all []*v1alpha1.Release) map[types.UID]History {
	slices.SortFunc(all, func(a, b *v1alpha1.Release) int { return cmp.Compare(a.Spec.Number, b.Spec.Number) })
	histories := map[types.UID]History{}
	for _, rel := range all {
		histories[rel.Spec.Workload.UID] = append(histories[rel.Spec.Workload.UID], rel)
	}
	return histories
}

// LatestBegun returns the latest release that has a status, or nil.
func (h History) LatestBegun() *v1alpha1.Release { return h.Last(Begun) }

// LastPassed returns the latest release that passed, and that the workload has not stepped back from. It may be nil.
func (h History) LastPassed() *v1alpha1.Release { return History(decide.Lineage(h)).Head() }

// WasLive reports whether all of the release's pods have served.
func WasLive(rel *v1alpha1.Release) bool {
	return rel.Status.LiveAt != nil || rel.Spec.Adopted && Begun(rel)
}

// Last returns the latest release that the function picks, or nil.
func (h History) Last(is func(*v1alpha1.Release) bool) *v1alpha1.Release {
	for _, rel := range slices.Backward(h) {
		if is(rel) {
			return rel
		}
	}
	return nil
}

// Head returns the latest release, or nil.
func (h History) Head() *v1alpha1.Release {
	if len(h) == 0 {
		return nil
	}
	return h[len(h)-1]
}

// Named returns the Release that has this name, or nil.
func (h History) Named(name string) *v1alpha1.Release {
	if at := slices.IndexFunc(h, func(rel *v1alpha1.Release) bool { return rel.Name == name }); at >= 0 {
		return h[at]
	}
	return nil
}

// Earlier returns all but the latest release.
func (h History) Earlier() History { return h[:max(0, len(h)-1)] }

// Admits reports whether pods with this hash may run.
func (h History) Admits(hash string) bool {
	if h.InOutage() {
		return false
	}
	for i, rel := range slices.Backward(h) {
		names := rel.Status.Admitted && rel.Status.PodHash == hash || slices.Contains(rel.Status.RunningHashes, hash)
		if names && hash != "" && !decide.Revoked(h, i) {
			return true
		}
	}
	return false
}

// InOutage reports whether the old pods were stopped for mid tasks.
// No pod of any template may run until a release passes.
func (h History) InOutage() bool {
	latest := h.LatestBegun()
	return latest != nil && latest.Status.Outage != "" && latest.Status.Ended != decide.EndUnmanaged
}

// Names reports whether any release is of the revision that has this hash.
func (h History) Names(hash string) bool {
	return hash != "" && slices.ContainsFunc(h, func(rel *v1alpha1.Release) bool { return rel.Status.PodHash == hash })
}

// Expired returns the Releases that may go: old ones, and those that a person deleted, once nothing depends on them.
// inUse names Releases that the caller still needs.
func (h History) Expired(inUse func(*v1alpha1.Release) bool) History {
	var expired History
	for i, rel := range h.Earlier() {
		unwanted := i < len(h)-kept || rel.DeletionTimestamp != nil
		if unwanted && !h[i+1:].dependsOn(rel) && !inUse(rel) {
			expired = append(expired, rel)
		}
	}
	return expired
}

// dependsOn reports whether these later releases, or the next one, need an earlier one.
func (h History) dependsOn(earlier *v1alpha1.Release) bool {
	isLast := func(is func(*v1alpha1.Release) bool) bool { return is(earlier) && !slices.ContainsFunc(h, is) }
	lastToPass := isLast(func(rel *v1alpha1.Release) bool { return rel.Status.PassedAt != nil })
	// An attempt's Job would be deleted with its Release.
	hasAttemptOut := slices.ContainsFunc(h.Head().Status.Inherited, func(t v1alpha1.InheritedTask) bool {
		return t.ReleaseUID == earlier.UID
	})
	return lastToPass || isLast(decide.Good) || isLast(WasLive) || hasAttemptOut
}
