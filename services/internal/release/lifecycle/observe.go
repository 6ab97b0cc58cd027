package lifecycle

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/diagnose"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Observe returns what the cluster says of the workload's current release, whose status is s.
func Observe(v release.View, s *v1alpha1.ReleaseStatus, now time.Time) *pb.Observation {
	o := v.Progress()
	podHash := o.GetPodHash()
	o.PodsWanted = s.PassedAt != nil && s.LiveAt == nil && !o.GetLive() && o.GetReplicas() > 0 && v.Workload.Observed()
	// A pinned StatefulSet looks complete, and any other pin is about to change the generation.
	o.Live = o.GetLive() && !hold.AnnotationsOf(v.Workload.Object()).Pinned()
	if failed := rollback.Latest(v.History); failed != nil {
		o.RolledBack = decide.RolledBackOf(failed)
		o.RolledBack.Dismissed = hold.AnnotationsOf(workload.TemplateHolder(v.Workload)).RolledBack == ""
	}
	if s.PassedAt == nil {
		o.Blocker = v.Blocker()
	}
	o.Stopped = hold.Stopped(v)
	if decide.Holding(s) && s.Outage == "" {
		o.AdoptedHashes, o.Danger = adoptedHashes(v, podHash), diagnose.Danger(v)
		if !slices.Contains(o.GetAdoptedHashes(), podHash) {
			o.SlippedPod = slippedPod(v, podHash)
		}
	}
	if s.State == v1alpha1.StateSucceeded {
		return o
	}
	if o.GetLive() {
		awaitOldPods(o, v, now)
	} else if s.State == v1alpha1.StateDeploying {
		o.Trouble = diagnose.Trouble(v, podHash, s.PassedAt.Time)
	}
	if s.MaxRestarts > 0 {
		o.Restarts = diagnose.Restarts(v, podHash, s.StartedAt.Time)
	}
	return o
}

// drainMargin is how long past its grace period an old pod is waited for. One on a node that is lost never ends.
const drainMargin = 30 * time.Second

// awaitOldPods keeps a release whose new pods are all available from being live while an old one can still answer.
func awaitOldPods(o *pb.Observation, v release.View, now time.Time) {
	var until time.Time
	var uncollected string
	for _, pod := range slices.Concat(v.Pods, v.Leaving) {
		switch {
		case pod.Hash == o.GetPodHash() || hold.Gated(pod.Pod):
		case pod.DeletionTimestamp == nil && slices.Contains(v.Leaving, pod):
			o.Live, uncollected = false, max(uncollected, pod.Name)
		case pod.DeletionTimestamp == nil:
			// Unless it is kept on purpose, the cache has yet to show its deletion.
			o.Live = o.GetLive() && workload.StepsOf(v.Workload).KeepsOldPods
		case !now.Before(pod.DeletionTimestamp.Add(drainMargin)):
			o.LingeringPod = max(o.GetLingeringPod(), pod.Name)
		case pod.DeletionTimestamp.After(until):
			// A pod's deletionTimestamp is the end of its grace period.
			until = pod.DeletionTimestamp.Time
		}
	}
	if uncollected != "" {
		o.Waiting = "the garbage collector to delete old pod " + uncollected + ", whose owner was deleted"
	}
	if !until.IsZero() {
		o.Live, o.DrainingUntil = false, timestamppb.New(until.Add(drainMargin))
	}
}

// slippedPod names a pod of a held template that has no gate.
func slippedPod(v release.View, podHash string) string {
	cannotBeGated := v.Workload.Template().Spec.NodeName != ""
	if podHash == "" || cannotBeGated || v.History.Admits(podHash) {
		return ""
	}
	for _, pod := range v.Pods {
		if pod.Hash == podHash && !hold.Gated(pod.Pod) {
			return pod.Name
		}
	}
	return ""
}
