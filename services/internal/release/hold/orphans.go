package hold

import (
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/release"
)

// OrphanHashes returns the revisions of the running pods that a new workload may adopt. Admission saves them in an
// annotation, because those pods may be lost before the watcher sees them. The hold would then have no template to heal
// on.
func OrphanHashes(orphans []release.Pod) string {
	var hashes []string
	for _, pod := range orphans {
		if !Gated(pod.Pod) && pod.DeletionTimestamp == nil {
			hashes = append(hashes, pod.Hash)
		}
	}
	slices.Sort(hashes)
	return strings.Join(slices.Compact(hashes), " ")
}

// HadOrphanOf reports whether a pod with this hash ran when the workload was created.
func (m Annotations) HadOrphanOf(hash string) bool {
	return slices.Contains(strings.Fields(m.Orphans), hash)
}
