package history

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// minor events repeat what another says, or matter only to programs.
var minor = []subject.Type{
	subject.WorkloadCreated, subject.WorkloadScaled, subject.ReleaseIdentified, subject.ReleasePlanned,
	subject.ReleasePhaseStarted, subject.ReleasePhaseFinished, subject.ReleaseNoted, subject.RolloutStepped,
	subject.RolloutStepFinished, subject.RolloutResumed, subject.TaskRequested, subject.TaskCancelled,
	subject.TaskWaiting,
}

// routineWaits are those that every release has, or that have an event of their own.
var routineWaits = []string{
	decide.WaitNoRevision, decide.WaitTaskQueued, decide.WaitTaskRunning, decide.WaitOldPods, decide.WaitApproval,
	decide.WaitMembers, decide.WaitApply,
}

// Notable picks the events that are a step to a person. Its zero value is ready to use.
type Notable struct {
	// reported has the attempts whose result came from a runner, and has yet to be recorded.
	reported map[string]bool
}

// Picks takes each event in turn.
func (n *Notable) Picks(e event.Event) bool {
	run := e.Data.GetRun().GetId()
	switch e.Type() {
	case subject.TaskSucceeded, subject.TaskFailed:
		if n.reported == nil {
			n.reported = map[string]bool{}
		}
		n.reported[run] = true
	case subject.TaskRecorded:
		if e.Data.GetResult() == nil {
			return false
		}
		defer delete(n.reported, run)
		return !n.reported[run]
	case subject.ReleaseWaiting:
		if e.Data.GetReason() == decide.WaitPods {
			return e.Data.GetFact().GetObservation().GetTrouble() != ""
		}
		return !slices.Contains(routineWaits, e.Data.GetReason())
	}
	return !slices.Contains(minor, e.Type())
}
