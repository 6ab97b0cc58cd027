package lifecycle

import (
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
)

// AdoptionEvidence shows whether a workload was created while Bookend managed its namespace.
type AdoptionEvidence struct {
	// Watched is set if this watcher saw the namespace enabled before the workload was created.
	Watched bool
	// WebhooksSince is when the webhooks were first registered. It is zero if there are none.
	WebhooksSince time.Time
	// Neighbours returns the namespace's Releases. It is costly, so it is called only if nothing else decides.
	Neighbours func() []v1alpha1.Release
}

// IsFirst reports whether the release that follows these is the first since Bookend began to manage the workload.
func IsFirst(earlier release.History) bool {
	return len(earlier) == 0 || earlier.Head().Status.Ended == decide.EndUnmanaged
}

// Adopts reports whether the template dates from before Bookend managed the workload, and so counts as passed.
func Adopts(v release.View, c AdoptionEvidence) bool {
	obj := v.Workload.Object()
	annotations := hold.AnnotationsOf(obj)
	seenByAdmission := annotations.Status != "" && annotations.Status != string(v1alpha1.StateSucceeded)
	// A hold that the watcher has yet to lift says nothing of a template that came later.
	isLeftOver := len(v.History) > 0 && annotations.Hold != "" && annotations.Hold != v.Digest
	switch {
	case !IsFirst(v.History) || seenByAdmission && !isLeftOver:
		return false
	case len(v.History) > 0:
		// It ran on while its namespace was not enabled.
		return true
	case c.Watched:
		return false
	}
	// It may have come while no watcher was up, past a webhook that is set to fail open.
	created := obj.GetCreationTimestamp()
	if c.WebhooksSince.IsZero() || !created.After(c.WebhooksSince) {
		return true
	}
	return !slices.ContainsFunc(c.Neighbours(), func(rel v1alpha1.Release) bool {
		return rel.Status.Ended == "" && created.After(rel.CreationTimestamp.Time)
	})
}

// runningHashes returns the other revisions whose pods ran before Bookend managed the workload.
func runningHashes(v release.View, podHash string) []string {
	isNew := !v.History.Head().Spec.Adopted && v.Workload.Object().GetGeneration() == 1
	if isNew || !IsFirst(v.History.Earlier()) {
		return nil
	}
	var hashes []string
	for _, pod := range v.Pods {
		if !hold.Gated(pod.Pod) && pod.Hash != podHash && pod.Hash != "" {
			hashes = append(hashes, pod.Hash)
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// adoptedHashes returns the revisions, not admitted yet, of pods that ran before their workload was created.
// It has adopted them, as after a restore or a deletion that orphaned them.
func adoptedHashes(v release.View, podHash string) []string {
	created := v.Workload.Object().GetCreationTimestamp()
	var hashes []string
	for _, pod := range v.Pods {
		// These times are in whole seconds. In the same second, a pod of one of the workload's templates may be its own.
		isForeign := podHash != "" && pod.Hash != podHash && !v.History.Names(pod.Hash)
		isOlder := pod.CreationTimestamp.Before(&created) || pod.CreationTimestamp.Equal(&created) && isForeign
		if isOlder && pod.Hash != "" && !hold.Gated(pod.Pod) && !v.History.Admits(pod.Hash) {
			hashes = append(hashes, pod.Hash)
		}
	}
	// An orphan may be lost before the watcher sees it adopted, so admission records its hash in an annotation.
	// If admission's cache missed that pod, the deleted workload's last release may still name its revision.
	annotations, predecessors := hold.AnnotationsOf(v.Workload.Object()), release.History(v.Predecessors)
	for _, revision := range v.Revisions {
		isForeign := podHash != "" && revision.Hash != podHash
		ran := annotations.HadOrphanOf(revision.Hash) || isForeign && predecessors.Admits(revision.Hash)
		if ran && revision.Created.Before(created.Time) && !v.History.Admits(revision.Hash) {
			hashes = append(hashes, revision.Hash)
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
