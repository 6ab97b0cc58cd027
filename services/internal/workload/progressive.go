package workload

import (
	"fmt"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Progressive is a workload whose updates go step by step, and can be promoted and aborted.
type Progressive interface {
	Steps() Steps
	// Steer writes the move into the workload's status.
	Steer(Move)
	// SetStable writes into the status that the update starts from this revision, at its first step.
	SetStable(podHash string)
	// CheckPause returns why tasks cannot run at this pause, or nil.
	CheckPause(v1alpha1.Phase) error
	// ReportedHash returns the revision that the controller says it made of the template, or nothing.
	ReportedHash(Revisions) string
}

// Steps is the state of an update that goes step by step.
type Steps struct {
	// Current is the pod hash that is being rolled out, and Stable the one that an abort returns to.
	Current, Stable string
	// ActiveService is set for a blue-green update. Active is the pod hash, if any, that it selects by HashLabel.
	ActiveService, Active, HashLabel string
	// PausedAt is empty unless the update waits at one pause for a promotion.
	PausedAt v1alpha1.Phase
	Aborted  bool
	// KeepsOldPods is set if the controller keeps old pods for a while after an update, outside every Service.
	KeepsOldPods bool
}

// StepsOf is zero for a kind that has no steps.
func StepsOf(w Workload) Steps {
	if p, ok := w.(Progressive); ok {
		return p.Steps()
	}
	return Steps{}
}

// CheckPause returns why tasks cannot run at this pause of the workload, or nil.
func CheckPause(w Workload, phase v1alpha1.Phase) error {
	if p, ok := w.(Progressive); ok {
		return p.CheckPause(phase)
	}
	return fmt.Errorf("%s%s needs an Argo Rollout: a %s has no pauses", v1alpha1.Prefix, phase, w.Kind())
}

// Move is a way to steer an update.
type Move string

// The moves.
const (
	Stay    Move = ""
	Abort   Move = "abort"
	Retry   Move = "retry"
	Promote Move = "promote"
	// PromoteInFull makes the current revision the stable one at once, as if it were the first.
	PromoteInFull Move = "promote in full"
)
