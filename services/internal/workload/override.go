package workload

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// StatusOverride is what a workload's status tells deploy tools of its release. The zero value leaves the status as the
// controller wrote it.
type StatusOverride struct {
	Reason  OverrideReason
	Message string
	// Held is set while the new pods are kept back. That time does not count toward the progress deadline.
	Held bool
	// Revision is the one that a held workload heals on, if its controller creates pods itself.
	Revision string
	// Since is set for OverrideExpected, and in a write that only wakes the controller.
	Since metav1.Time
	// HidesGeneration is set, in an override that was read from a status, if the status has no observedGeneration.
	HidesGeneration bool
}

// OverrideReason says why a release is not done.
type OverrideReason string

// With OverrideFailed the tools fail, and with the others they wait.
const (
	OverrideHeld     OverrideReason = "ReleaseHeld"
	OverrideUnderWay OverrideReason = "ReleaseUnderWay"
	OverrideFailed   OverrideReason = "ReleaseFailed"
	// OverrideExpected replaces a failure just before a new template is stored.
	OverrideExpected OverrideReason = "TemplateExpected"
)

// These are how a status shows that it has an override.
const (
	// GenerationCondition has the controller's own observedGeneration as its message.
	GenerationCondition = "bookend.dev/ObservedGeneration"
	// MessagePrefix starts each message.
	MessagePrefix = "Bookend: "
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

// LastProgress returns the time of last progress that a workload with this override should have in place of this one.
func (n StatusOverride) LastProgress(was metav1.Time, now time.Time) metav1.Time {
	switch {
	case n.Held:
		return clockStopped
	case ClockIsStopped(was):
		return metav1.NewTime(now)
	}
	return was
}
