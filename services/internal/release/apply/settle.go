package apply

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

const (
	// Quiet is the least time without a change after which an apply has settled.
	Quiet = 3 * time.Second
	// leastPerObject allows for a deploy tool that is far from the API server, and for other webhooks.
	leastPerObject = time.Second
	// roundTripsPerObject is twice what Helm 3 takes for an object, even for one that it leaves as it is.
	roundTripsPerObject = 6
)

// Change is the latest change of one of an apply's objects.
type Change struct {
	UID        types.UID
	At         time.Time
	OfWorkload bool
}

// Progress is what can be seen of an apply.
type Progress struct {
	// Changes has one entry for each object that has changed lately, and at least one in all.
	Changes []Change
	// Workloads is how many the tool's own marks say that the apply has. It is zero if it has no such marks.
	Workloads int
	// Unchanged is how many members of an app it has not come to, whether or not they have such marks.
	Unchanged int
	// RoundTrip is the longest that the API server has taken to answer the watcher meanwhile.
	RoundTrip time.Duration
}

// SettlesAt returns when the apply has settled, if nothing changes before then.
//
// A tool also spends time on the workloads that it leaves as they are, which nobody can see. Until it has come to the
// Tasks and Apps, it is therefore given time for each workload that has not changed.
func (p Progress) SettlesAt() time.Time {
	changes := slices.SortedFunc(slices.Values(p.Changes), func(a, b Change) int { return b.At.Compare(a.At) })
	latest, unseen := changes[0], p.Workloads
	for i, c := range changes {
		if i > 0 && changes[i-1].At.Sub(c.At) > Quiet {
			// The rest may be of an earlier apply.
			break
		}
		if c.OfWorkload {
			unseen--
		}
	}
	unseen = max(unseen, p.Unchanged)
	if !latest.OfWorkload {
		unseen = 0
	}
	// The next object is waited for in any case, which takes longer than Quiet only on a very slow API server.
	perObject := max(leastPerObject, roundTripsPerObject*p.RoundTrip)
	return latest.At.Add(max(Quiet, perObject) + time.Duration(unseen)*perObject)
}

// EndsWith reports whether each of these definitions has changed after the last workload did. A tool writes an object
// once, so the rest of the apply cannot change them again.
func (p Progress) EndsWith(definitions []workload.Object) bool {
	for _, definition := range definitions {
		at := slices.IndexFunc(p.Changes, func(c Change) bool { return c.UID == definition.GetUID() })
		isLaterWorkload := func(c Change) bool { return c.OfWorkload && !c.At.Before(p.Changes[at].At) }
		if at < 0 || slices.ContainsFunc(p.Changes, isLaterWorkload) {
			return false
		}
	}
	return true
}
