package decide

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// ReleaseName is the same for every watcher, so only one of them can create a workload's next Release.
func ReleaseName(w v1alpha1.WorkloadRef, number int32) string {
	return fmt.Sprintf("%s-%s-%d", label(w.Name, 40), digest(8, string(w.UID)), number)
}

// NextRunID names the task's next attempt. It fits a Job's 63 characters.
func NextRunID(rel *v1alpha1.Release, t *v1alpha1.TaskStatus) string {
	unique := digest(12, fmt.Sprintf("%s/%s/%s/%d", rel.UID, t.Phase, t.Name, t.Attempt+1))
	return label(rel.Spec.Workload.Name, 22) + "-" + label(t.Name, 22) + "-" + unique
}

func label(name string, limit int) string {
	return strings.TrimRight(strings.ReplaceAll(name[:min(len(name), limit)], ".", "-"), "-")
}

func digest(length int, of string) string {
	sum := sha256.Sum256([]byte(of))
	return hex.EncodeToString(sum[:])[:length]
}

// Trace ids are derived, not stored in memory, so a trace stays whole across a restart.
func traceParent(releaseUID, spanID string) string {
	return "00-" + digest(32, releaseUID) + "-" + spanID + "-01"
}

// SpanID returns the id of the span that has this name, which must be unique in its trace.
func SpanID(name string) string { return digest(16, "span/"+name) }

// ReleaseSpanID returns the id of a release's root span, or of the span that goes on after its nth retry.
func ReleaseSpanID(releaseUID string, retries int32) string {
	return SpanID(fmt.Sprintf("%s/%d", releaseUID, retries))
}

// phaseSpanID falls back on the release's span for a task that is skipped before its phase starts.
func (d *draft) phaseSpanID(name v1alpha1.Phase) string {
	p := phase(d.ReleaseStatus, name)
	if p == nil {
		return ReleaseSpanID(string(d.rel.UID), d.Retries)
	}
	return SpanID(fmt.Sprintf("%s/%s/%d", d.rel.UID, name, p.StartedAt.UnixMicro()))
}
