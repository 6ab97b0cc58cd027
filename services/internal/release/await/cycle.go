package await

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Releases returns the current release of a workload or an app, or nil.
type Releases func(workload.Key) *v1alpha1.Release

// untilPassed is what a member needs of its app: only its pre tasks.
const untilPassed = "Passed"

// findCycle returns the workloads by which a task waits for itself, from its own and back to it, or nil.
func findCycle(due decide.DueTask, awaited []*pb.AwaitedWorkload, latest Releases) []string {
	self := release.KeyOf(due.Release)
	seen := map[v1alpha1.AwaitedWorkload]bool{}
	var follow func(need v1alpha1.AwaitedWorkload) []string
	follow = func(need v1alpha1.AwaitedWorkload) []string {
		key := workload.Key{Namespace: self.Namespace, Kind: need.Kind, Name: need.Name}
		if key == self && standsInTheWay(&due.TaskPlan, need.Until) {
			return []string{key.String()}
		}
		if seen[need] {
			return nil
		}
		seen[need] = true
		for _, next := range needsOf(latest(key), need.Until) {
			if rest := follow(next); rest != nil {
				return append([]string{key.String()}, rest...)
			}
		}
		return nil
	}
	for _, w := range awaited {
		if rest := follow(v1alpha1.AwaitedWorkload{Kind: w.GetKind(), Name: w.GetName(), Until: w.GetUntil()}); rest != nil {
			return append([]string{self.String()}, rest...)
		}
	}
	return nil
}

// standsInTheWay reports whether a release cannot come this far before the task has ended.
func standsInTheWay(t *v1alpha1.TaskPlan, until string) bool {
	if t.Mode == v1alpha1.NonBlocking || t.Phase == v1alpha1.PhaseOnFailure || until == untilCondition {
		return false
	}
	return until == untilReleased || t.Phase.Holds() || until == untilReady && t.Phase.AtPause()
}

// needsOf returns what has to happen before a release can come this far. The release may be nil.
func needsOf(rel *v1alpha1.Release, until string) []v1alpha1.AwaitedWorkload {
	if rel == nil || rel.Status.State.Finished() || until == untilCondition {
		return nil
	}
	var needs []v1alpha1.AwaitedWorkload
	for _, t := range rel.Status.Tasks {
		if t.Wait != nil && standsInTheWay(&t.TaskPlan, until) {
			needs = slices.Concat(needs, t.Wait.Workloads)
		}
	}
	if decide.AwaitsApp(&rel.Status) {
		needs = append(needs, v1alpha1.AwaitedWorkload{Kind: workload.KindApp, Name: rel.Status.App, Until: untilPassed})
	}
	for _, m := range release.MemberKeys(rel) {
		if until == untilReleased {
			needs = append(needs, v1alpha1.AwaitedWorkload{Kind: m.Kind, Name: m.Name, Until: untilReleased})
		}
	}
	return needs
}
