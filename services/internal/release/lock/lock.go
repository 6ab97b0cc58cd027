// Package lock has the rules by which attempts that share a lock take turns.
//
// The Releases say who holds a lock and who waits for it, so a lock needs no NATS and outlasts any restart. They are
// read from a cache, though, which gives the order but no guarantee. So an attempt also takes the lock's Lease, and
// may do that only if the API server's own Releases show that the Lease's last holder has ended.
package lock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Claim is an attempt that holds a lock, or waits for it.
type Claim struct {
	Lock     string
	Workload workload.Key
	Task     string
	RunID    string
	// Since is when it began to wait. It is zero for the holder.
	Since time.Time
	// Dismissed is set for a holder that its release has gone on without.
	Dismissed bool
}

// ClaimsOf returns the claims that one Release shows.
func ClaimsOf(rel *v1alpha1.Release) []Claim {
	var claims []Claim
	add := func(t *v1alpha1.TaskStatus, dismissed bool) {
		switch {
		case t.Lock != "" && t.State.Active():
			claims = append(claims, Claim{
				Lock: t.Lock, Workload: release.KeyOf(rel), Task: t.Name, RunID: t.RunID, Dismissed: dismissed,
			})
		case t.Wait != nil && t.Wait.Lock != "":
			claims = append(claims, Claim{
				Lock: t.Wait.Lock, Workload: release.KeyOf(rel), Task: t.Name, RunID: decide.NextRunID(rel, t),
				Since: t.Wait.Since.UTC(),
			})
		}
	}
	for i := range rel.Status.Inherited {
		add(&rel.Status.Inherited[i].TaskStatus, rel.Status.Inherited[i].Dismissed)
	}
	for i := range rel.Status.Tasks {
		add(&rel.Status.Tasks[i], false)
	}
	return claims
}

// Queue is the claims on one lock: its holder first, then the others in the order of their arrival.
type Queue []Claim

// QueueOf returns the claims that these workloads have on a lock.
func QueueOf(lock string, histories ...release.History) Queue {
	var queue Queue
	for _, history := range histories {
		// Only the latest release follows an attempt. Earlier ones show it as it was when they handed it over.
		if latest := history.LatestBegun(); latest != nil {
			queue = append(queue, slices.DeleteFunc(ClaimsOf(latest), func(c Claim) bool { return c.Lock != lock })...)
		}
	}
	slices.SortFunc(queue, compare)
	return queue
}

// Find returns an attempt's claim, or nil.
func (q Queue) Find(runID string) *Claim {
	if at := slices.IndexFunc(q, func(c Claim) bool { return c.RunID == runID }); at >= 0 {
		return &q[at]
	}
	return nil
}

// Ahead returns the claim just before the attempt's, or nil if that is the first. An attempt with no claim comes last.
// A wait names no other claim, so it changes only a few times, however long the queue is.
func (q Queue) Ahead(runID string) *Claim {
	at := slices.IndexFunc(q, func(c Claim) bool { return c.RunID == runID })
	if at < 0 {
		at = len(q)
	}
	if at == 0 {
		return nil
	}
	return &q[at-1]
}

// Behind returns the claims whose wait may change when this one comes or goes: the first two, and the one behind it.
func (q Queue) Behind(changed Claim) []Claim {
	behind := slices.Clone(q[:min(len(q), 2)])
	if at := slices.IndexFunc(q, func(c Claim) bool { return compare(c, changed) > 0 }); at >= 0 {
		behind = append(behind, q[at])
	}
	return behind
}

func compare(a, b Claim) int {
	return cmp.Or(a.Since.Compare(b.Since), strings.Compare(a.RunID, b.RunID))
}

// Name returns a lock's name as its task gives it.
func Name(lock string) string { return lock[strings.Index(lock, "/")+1:] }

// Describe names the claim to a task that waits in a namespace.
func (c Claim) Describe(namespace string) string {
	holder := c.Workload.String()
	if c.Workload.Namespace != namespace {
		holder += " in namespace " + c.Workload.Namespace
	}
	if !c.Since.IsZero() {
		return fmt.Sprintf("it is in the queue for lock %s, behind task %s of %s", Name(c.Lock), c.Task, holder)
	}
	if c.Dismissed {
		holder += ", which was skipped or superseded but may still be running"
	}
	return fmt.Sprintf("lock %s is held by task %s of %s", Name(c.Lock), c.Task, holder)
}
