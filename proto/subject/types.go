package subject

import "strings"

// Type is an event's `<noun>.<verb>`.
type Type string

// The event types. Later versions may add more.
const (
	// Bookend saw a new workload.
	WorkloadCreated Type = "workload.created"
	// Bookend saw a workload that was already running, and took its template as passed.
	WorkloadAdopted Type = "workload.adopted"
	// The desired number of pods changed.
	WorkloadScaled Type = "workload.scaled"
	// The workload is gone.
	WorkloadDeleted Type = "workload.deleted"
	// Bookend no longer follows the workload: its namespace was disabled, or a Rollout refers to it.
	WorkloadUnmanaged Type = "workload.unmanaged"

	// A scan found the workload unused. The watcher scans only with `--unused-interval`.
	WorkloadUnused Type = "workload.unused"
	// A scan found that an unused workload is used again.
	WorkloadUsed Type = "workload.used"

	// The workload has a new template.
	ReleaseStarted Type = "release.started"
	// The controller made its revision of the template, so the pod hash is known.
	ReleaseIdentified Type = "release.identified"
	// The list or the definition of tasks that have not started changed.
	ReleasePlanned Type = "release.planned"
	// The reason for a wait changed, or only its deadline.
	ReleaseWaiting Type = "release.waiting"
	// A phase that has tasks started.
	ReleasePhaseStarted Type = "release.phase-started"
	// A phase ended, with a `result`.
	ReleasePhaseFinished Type = "release.phase-finished"
	// The pre tasks passed, so the hold is lifted.
	ReleasePassed Type = "release.passed"
	// A pod of a held template has no gate.
	ReleaseSlipped Type = "release.slipped"
	// The template that serves during a hold can no longer start a pod, because something that it needs is gone.
	ReleaseEndangered Type = "release.endangered"
	// The old pods are being stopped for mid tasks. Nothing serves until a release has passed.
	ReleaseStopping Type = "release.stopping"
	// Those pods have ended, so the mid tasks can start.
	ReleaseStopped Type = "release.stopped"
	// Every replica is updated and available.
	ReleaseLive Type = "release.live"
	// The release is live and its post tasks passed.
	ReleaseSucceeded Type = "release.succeeded"
	// A blocking task failed, a deadline passed or the Rollout was aborted.
	ReleaseFailed Type = "release.failed"
	// A newer template, or the end of the workload, came before the release ended.
	ReleaseSuperseded Type = "release.superseded"
	// A failed release goes on.
	ReleaseRetried Type = "release.retried"
	// Bookend returns the workload to its last good template.
	ReleaseReverting Type = "release.reverting"
	// The watcher learned something that changes the Release, but not where it stands.
	ReleaseNoted Type = "release.noted"
	// A person's `action` was accepted.
	ReleaseActed Type = "release.acted"
	// A person's `action` did not apply, because the release moved on just as it came.
	ReleaseRefused Type = "release.refused"

	// The canary reached another step.
	RolloutStepped Type = "rollout.stepped"
	// The canary left a step, after `duration`.
	RolloutStepFinished Type = "rollout.step-finished"
	// The canary's weight changed.
	RolloutWeighted Type = "rollout.weighted"
	// The Rollout paused.
	RolloutPaused Type = "rollout.paused"
	// The Rollout left a pause.
	RolloutResumed Type = "rollout.resumed"
	// An AnalysisRun started, changed phase or ended.
	RolloutAnalysed Type = "rollout.analysed"
	// An Experiment started or ended.
	RolloutExperimented Type = "rollout.experimented"
	// The revision became the stable one.
	RolloutPromoted Type = "rollout.promoted"
	// The update was aborted.
	RolloutAborted Type = "rollout.aborted"
	// An aborted update goes on.
	RolloutRetried Type = "rollout.retried"

	// A workload's release, the `member`, takes part in the app's.
	// An app's other events are a release's, with the kind `app`.
	AppJoined Type = "app.joined"

	// An attempt waits for a runner of its pool.
	TaskRequested Type = "task.requested"
	// An approval waits for a person.
	TaskAwaiting Type = "task.awaiting"
	// The watcher asks the runners to stop an attempt, or not to start it.
	TaskCancelled Type = "task.cancelled"
	// The watcher recorded news of an attempt. With a `result` it is the verdict that counts, whatever ended the attempt.
	TaskRecorded Type = "task.recorded"
	// From a runner: it claimed the attempt.
	TaskStarted Type = "task.started"
	// From a runner: something keeps the attempt from running, such as a missing Secret.
	TaskWaiting Type = "task.waiting"
	// From a runner: the attempt passed.
	TaskSucceeded Type = "task.succeeded"
	// From a runner: the attempt ended in any other way.
	TaskFailed Type = "task.failed"
)

// Types returns every type that this version knows.
func Types() []Type {
	return []Type{
		WorkloadCreated, WorkloadAdopted, WorkloadScaled, WorkloadDeleted, WorkloadUnmanaged, WorkloadUnused, WorkloadUsed,
		ReleaseStarted, ReleaseIdentified, ReleasePlanned, ReleaseWaiting, ReleasePhaseStarted, ReleasePhaseFinished,
		ReleasePassed, ReleaseSlipped, ReleaseEndangered, ReleaseStopping, ReleaseStopped,
		ReleaseLive, ReleaseSucceeded, ReleaseFailed,
		ReleaseSuperseded, ReleaseRetried, ReleaseReverting, ReleaseNoted, ReleaseActed, ReleaseRefused,
		RolloutStepped, RolloutStepFinished, RolloutWeighted, RolloutPaused, RolloutResumed, RolloutAnalysed,
		RolloutExperimented, RolloutPromoted, RolloutAborted, RolloutRetried,
		AppJoined,
		TaskRequested, TaskAwaiting, TaskCancelled, TaskRecorded, TaskStarted, TaskWaiting,
		TaskSucceeded, TaskFailed,
	}
}

// Noun returns `workload`, `release`, `rollout`, `app` or `task`.
func (t Type) Noun() string {
	noun, _, _ := strings.Cut(string(t), ".")
	return noun
}

// Verb returns the part after the noun.
func (t Type) Verb() string {
	_, verb, _ := strings.Cut(string(t), ".")
	return verb
}

// CloudEvent returns the CloudEvents `type` attribute.
func (t Type) CloudEvent() string { return "dev.bookend." + string(t) + ".v1" }
