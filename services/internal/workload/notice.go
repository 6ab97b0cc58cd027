package workload

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Notice is what a workload's status tells deploy tools of its release. The zero Notice leaves the status as the
// controller wrote it.
type Notice struct {
	Reason  NoticeReason
	Message string
	// Held is set while the new pods are kept back. That time does not count toward the progress deadline.
	Held bool
	// Since is set for NoticeExpected.
	Since metav1.Time
}

// NoticeReason says why a release is not done.
type NoticeReason string

// With NoticeFailed the tools fail, and with the others they wait.
const (
	NoticeHeld     NoticeReason = "ReleaseHeld"
	NoticeUnderWay NoticeReason = "ReleaseUnderWay"
	NoticeFailed   NoticeReason = "ReleaseFailed"
	// NoticeExpected replaces a failure just before a new template is stored.
	NoticeExpected NoticeReason = "TemplateExpected"
)

// These are how a status shows that it has a notice.
const (
	// GenerationCondition has the controller's own observedGeneration as its message.
	GenerationCondition = "bookend.dev/ObservedGeneration"
	// NoticePrefix starts each message.
	NoticePrefix = "Bookend: "
)

// The reasons of a Progressing condition, which Deployments and Rollouts share.
const (
	DeadlineExceeded  = "ProgressDeadlineExceeded"
	ReplicaSetUpdated = "ReplicaSetUpdated"
)

// clockStopped is the time of a held workload's last progress. Its controller counts the progress deadline from that,
// so the deadline cannot pass. A much later time would overflow the controller's timer.
var clockStopped = metav1.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// ClockIsStopped reports whether a time of last progress is that of a held workload.
func ClockIsStopped(lastProgress metav1.Time) bool { return lastProgress.Equal(&clockStopped) }

// LastProgress returns the time of last progress that a workload with this notice should have in place of this one.
func (n Notice) LastProgress(was metav1.Time, now time.Time) metav1.Time {
	switch {
	case n.Held:
		return clockStopped
	case ClockIsStopped(was):
		return metav1.NewTime(now)
	}
	return was
}
