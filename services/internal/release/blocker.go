package release

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Blocker returns what keeps the workload's release from starting its pre tasks, or nil.
func (v View) Blocker() *pb.Blocker {
	if blocker := v.Predecessors.Blocker(); blocker != nil {
		return blocker
	}
	if v.Referent == nil || !v.Referent.KeepsHoldAsReferent() {
		return nil
	}
	name, s := workload.KeyOf(v.Referent.Workload).String(), &v.Referent.History.Head().Status
	if s.State == v1alpha1.StateFailed {
		return Failed(decide.ReasonReferentFailed, name, s)
	}
	return &pb.Blocker{
		Reason: "ReferentHeld", Workload: name, Message: "the release of " + name + ", which has this template, to pass",
	}
}

// Failed returns the blocker for another workload's release that has failed.
func Failed(reason, name string, s *v1alpha1.ReleaseStatus) *pb.Blocker {
	return &pb.Blocker{Reason: reason, Workload: name, Failed: true, Message: text.Message(name + " failed: " + s.Message)}
}

// KeepsHoldAsReferent reports whether the workload stays held although another one has begun to use its template.
// It does if the template failed, or if its own pods wait to run it.
func (v View) KeepsHoldAsReferent() bool {
	if !v.Current() {
		return false
	}
	head := v.History.Head()
	atStake := head.Status.State == v1alpha1.StateFailed || v.Workload.Replicas() > 0
	return Begun(head) && decide.Holding(&head.Status) && atStake
}

// Predecessors are the last releases of deleted workloads or apps that had the same name.
type Predecessors []*v1alpha1.Release

// PredecessorsOf picks them from the histories of one name.
func PredecessorsOf(owner types.UID, histories map[types.UID]History) Predecessors {
	var others Predecessors
	for _, uid := range slices.Sorted(maps.Keys(histories)) {
		if uid != owner {
			others = append(others, histories[uid].Head())
		}
	}
	return others
}

// Blocker names an attempt of theirs that is still out, or is nil. A successor waits for it like for any earlier one.
func (p Predecessors) Blocker() *pb.Blocker {
	for _, rel := range p {
		if t := decide.AwaitedAttempt(rel); t != nil {
			return &pb.Blocker{
				Reason: decide.WaitEarlierTask, Message: fmt.Sprintf("task %s of release %s to end", t.Name, rel.Name),
			}
		}
	}
	return nil
}
