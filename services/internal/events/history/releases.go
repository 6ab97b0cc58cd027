package history

import (
	"maps"
	"slices"

	"github.com/bookend-dev/bookend/proto/event"
)

// Releases are the releases that events speak of, in the order in which they first do.
type Releases struct {
	All   []*Release
	byUID map[string]*Release
	// latest has the last release to start, by its workload's UID.
	latest map[string]*Release
}

// Add takes the next event, and returns the releases that it changed.
func (rs *Releases) Add(e event.Event) (changed []*Release) {
	uid, workload := e.Data.GetRelease().GetUid(), e.Data.GetWorkload().GetUid()
	if uid == "" {
		return nil
	}
	if rs.byUID == nil {
		rs.byUID, rs.latest = map[string]*Release{}, map[string]*Release{}
	}
	if rs.byUID[uid] == nil {
		rs.byUID[uid] = &Release{}
		rs.All = append(rs.All, rs.byUID[uid])
	}
	r := rs.byUID[uid]
	if !r.Add(e) {
		return nil
	}
	if e.Data.GetFact().GetBegin() != nil {
		// A release that has succeeded gets no event when the next one begins.
		if before := rs.latest[workload]; before != nil {
			before.replaced, changed = true, append(changed, before)
		}
		rs.latest[workload] = r
	}
	return append(changed, r)
}

// Find returns the release with this UID, or nil.
func (rs *Releases) Find(uid string) *Release { return rs.byUID[uid] }

// Forget drops the releases that the function picks, and returns how many.
func (rs *Releases) Forget(is func(*Release) bool) int {
	had := len(rs.All)
	rs.All = slices.DeleteFunc(rs.All, func(r *Release) bool {
		gone := is(r)
		if gone {
			delete(rs.byUID, r.UID)
		}
		return gone
	})
	if len(rs.All) < had {
		maps.DeleteFunc(rs.latest, func(_ string, r *Release) bool { return rs.byUID[r.UID] == nil })
	}
	return had - len(rs.All)
}
