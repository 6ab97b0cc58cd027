package lifecycle

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
)

// Observe returns what the cluster says of the workload's current release, whose status is s.
func Observe(v release.View, s *v1alpha1.ReleaseStatus) *pb.Observation {
	podHash := v.PodHash()
	o := v.Workload.Progress(podHash)
	o.PodHash, o.Replicas = podHash, v.Workload.Replicas()
	// A pinned StatefulSet looks complete, and any other pin is about to change the generation.
	o.Live = o.GetLive() && !hold.MarksOf(v.Workload.Object()).Pinned()
	if s.PassedAt == nil {
		o.Blocker = v.Blocker()
	}
	if decide.Holding(s) {
		o.AdoptedHashes = adoptedHashes(v, podHash)
		if !slices.Contains(o.GetAdoptedHashes(), podHash) {
			o.SlippedPod = slippedPod(v, podHash)
		}
	}
	return o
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
