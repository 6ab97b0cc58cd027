package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// State is where a release stands.
type State string

const (
	// StateHeld is a release whose pre tasks have not passed and whose pods are held.
	StateHeld State = "Held"
	// StatePreparing is the same with no hold: a rollback, or a release that is only observed.
	StatePreparing State = "Preparing"
	// StateDeploying is a release whose pods are coming up.
	StateDeploying State = "Deploying"
	// StateVerifying is a live release whose post tasks run.
	StateVerifying State = "Verifying"
	// StateSucceeded is a live release whose post tasks passed.
	StateSucceeded State = "Succeeded"
	// StateFailed is a release that goes on only after a retry or a skip.
	StateFailed State = "Failed"
	// StateSuperseded is a release that was replaced before it ended.
	StateSuperseded State = "Superseded"
)

// Finished reports whether the release has an outcome.
func (s State) Finished() bool {
	return s == StateSucceeded || s == StateFailed || s == StateSuperseded
}

// Outage is how far the old pods have come on their way out, before mid tasks.
type Outage string

// The stages of an outage.
const (
	OutageStopping Outage = "Stopping"
	OutageStopped  Outage = "Stopped"
)

// Order is something that the watcher has to do to the workload.
type Order string

// The orders.
const (
	OrderAbort  Order = "Abort"
	OrderRetry  Order = "Retry"
	OrderRevert Order = "Revert"
	// OrderRestore brings back the template that was rolled back.
	OrderRestore Order = "Restore"
	// OrderDismiss stops showing the failure of a rollback.
	OrderDismiss Order = "Dismiss"
)

// ReleaseStatus is the authority on a release, and the outbox of its events.
type ReleaseStatus struct {
	State State `json:"state,omitempty"`
	// Reason is a code for what the release waits for, or for how it ended.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Deadline is when the current wait ends.
	Deadline *metav1.MicroTime `json:"deadline,omitempty"`
	// Steps are the tasks that the release has failed on or waits for now, as an action has to list them.
	Steps []string `json:"steps,omitempty"`
	// Warnings are the failures of tasks that do not block, and the blocking tasks that were skipped.
	Warnings []string `json:"warnings,omitempty"`
	// AppWarnings is how many of those the workload has taken over from its app.
	AppWarnings int32 `json:"appWarnings,omitempty"`

	Cluster        string       `json:"cluster,omitempty"`
	Version        string       `json:"version,omitempty"`
	Commit         string       `json:"commit,omitempty"`
	CommitTime     *metav1.Time `json:"commitTime,omitempty"`
	Causes         []Cause      `json:"causes,omitempty"`
	PreviousImages []Image      `json:"previousImages,omitempty"`
	// LastLive is set only if the last template that passed was never live, so that PreviousImages did not serve.
	LastLive *LastLive `json:"lastLive,omitempty"`
	// Labels are those that the workload had when the release began.
	Labels map[string]string `json:"labels,omitempty"`
	// Deployer is the user who last changed the template.
	Deployer string `json:"deployer,omitempty"`
	// OtherDeployers changed it while it was held, or changed another member of the app.
	OtherDeployers []string `json:"otherDeployers,omitempty"`
	// Changed are the paths of the fields in which the template differs from the last one that passed.
	Changed []string `json:"changed,omitempty"`
	// UnverifiedCauses are causes of earlier releases that never succeeded. Tasks after the pre phase run for these too.
	UnverifiedCauses []Cause `json:"owed,omitempty"`
	// ObserveOnly is set when Bookend holds nothing for this release.
	ObserveOnly bool `json:"observeOnly,omitempty"`

	// App is the app that the workload belongs to, and AppGate where that app's pre tasks stand.
	App     string  `json:"app,omitempty"`
	AppGate AppGate `json:"appGate,omitzero"`
	// WithoutApp is set once the release has waited for an app that is not there, or gone on without it.
	WithoutApp bool `json:"withoutApp,omitempty"`
	// Selected is set if the workload is in that app by its selector.
	Selected bool `json:"selected,omitempty"`
	// Blocker is what has to be over before the pre tasks start.
	Blocker Blocker `json:"blocker,omitzero"`
	// Apply says whether the deploy tool may still change the definitions of the release's tasks.
	Apply ApplyStatus `json:"apply,omitzero"`
	// Members take part in an app's release.
	Members []Member `json:"members,omitempty"`

	// PodHash is the controller's hash of the template.
	PodHash string `json:"podHash,omitempty"`
	// Admitted is set once pods with PodHash may run.
	Admitted bool `json:"admitted,omitempty"`
	// RunningHashes are other revisions whose pods may run: from before Bookend, or of this template as spelt before.
	RunningHashes []string `json:"runningHashes,omitempty"`
	// GoodPodHash is the revision that a rollback returns to.
	GoodPodHash string `json:"goodPodHash,omitempty"`
	// Recreates is set if the workload has the strategy Recreate.
	Recreates bool `json:"recreates,omitempty"`
	// Outage is set from when the old pods are stopped for mid tasks, until a release passes. No pod starts meanwhile.
	Outage Outage `json:"outage,omitempty"`
	// Slipped is set when a pod got past the hold.
	Slipped bool `json:"slipped,omitempty"`
	// Danger says why the template that serves during the hold can no longer start a pod.
	Danger string `json:"danger,omitempty"`
	// StreamTrouble says what is wrong with NATS, while that keeps an attempt waiting.
	StreamTrouble string `json:"streamTrouble,omitempty"`

	StartedAt  *metav1.MicroTime `json:"startedAt,omitempty"`
	PassedAt   *metav1.MicroTime `json:"passedAt,omitempty"`
	LiveAt     *metav1.MicroTime `json:"liveAt,omitempty"`
	FinishedAt *metav1.MicroTime `json:"finishedAt,omitempty"`
	// FailingSince is the first failure since the workload's last success.
	FailingSince *metav1.MicroTime `json:"failingSince,omitempty"`

	Tasks  []TaskStatus  `json:"tasks,omitempty"`
	Phases []PhaseStatus `json:"phases,omitempty"`
	// Pauses are the Rollout pauses that the workload hands to Bookend, whether or not a task runs for these causes.
	Pauses []Phase `json:"pauses,omitempty"`
	// Retries counts how often the release went on after a failure.
	Retries int32 `json:"retries,omitempty"`
	// FailedAfterPass is set once it has failed with its new pods let out.
	FailedAfterPass bool `json:"failedAfterPass,omitempty"`
	// FailedMember is the failure of a member that an app's release last failed with.
	FailedMember string `json:"failedMember,omitempty"`
	// Missed names the blocking tasks that a person skipped in an earlier release, and that had not passed since.
	Missed []string `json:"missed,omitempty"`
	// Inherited are attempts of earlier releases that were still out when this one began.
	Inherited []InheritedTask `json:"inherited,omitempty"`
	// FailedPhase is the phase in which a task failed the release.
	FailedPhase Phase `json:"failedPhase,omitempty"`
	// Problem says why the workload's settings cannot be followed.
	Problem string `json:"problem,omitempty"`
	// Rollback is the workload's bookend.dev/rollback.
	Rollback bool `json:"rollback,omitempty"`
	// RollbackAlways is set if that is "always".
	RollbackAlways bool `json:"rollbackAlways,omitempty"`
	// MaxRestarts is the workload's bookend.dev/max-restarts.
	MaxRestarts int32 `json:"maxRestarts,omitempty"`
	// Irreversible names a task that has started since the last success, and after which nothing is rolled back.
	Irreversible string `json:"irreversible,omitempty"`
	// NoPodRan is set if the release went live at zero replicas, until its pods have come up.
	NoPodRan bool `json:"noPodRan,omitempty"`
	// NeedsPod is set once pods of this template were asked for and had yet to come up. The release is then not live
	// at zero replicas.
	NeedsPod bool `json:"needsPod,omitempty"`
	// Reverted is set once Bookend has decided to roll this release back.
	Reverted bool `json:"reverted,omitempty"`
	// RolledBack is the failed release in whose place this one's template serves.
	RolledBack RolledBack `json:"rolledBack,omitzero"`

	Progress Progress `json:"progress,omitzero"`
	Order    Order    `json:"order,omitempty"`
	Limits   Limits   `json:"limits,omitzero"`

	// Answers are to spec.actions, in the same order.
	Answers []Answer `json:"answers,omitempty"`
	// Skips were asked for ahead of this release, and NextSkips ahead of the next.
	Skips     []Action `json:"skips,omitempty"`
	NextSkips []Action `json:"nextSkips,omitempty"`
	// Skip and SkipNext are one more of each. Only an earlier Bookend wrote them.
	Skip     *Action `json:"skip,omitempty"`
	SkipNext *Action `json:"skipNext,omitempty"`
	// Unused is set while the watcher's scans find the workload unused.
	Unused bool `json:"unused,omitempty"`
	// Ended is Superseded, Deleted or Unmanaged once this is no longer the workload's current release.
	Ended string `json:"ended,omitempty"`
	// DeletedAt is when the watcher saw that the workload was gone.
	DeletedAt *metav1.MicroTime `json:"deletedAt,omitempty"`
	// Sequence is the number of the workload's last event.
	Sequence int64 `json:"sequence,omitempty"`
	// Stream identifies the stream that this release's requests went to.
	Stream string `json:"stream,omitempty"`
	// Outbox holds the events that may not be published yet.
	Outbox []OutboxEntry `json:"outbox,omitempty"`
}

// ApplyStatus is about the apply that brought a template: one run of a deploy tool, which writes one object at a time.
type ApplyStatus struct {
	// Definitions is a digest of the tasks that belong to the apply. It is empty if none does.
	Definitions string `json:"definitions,omitempty"`
	// SettlesBy is set until the apply has settled, and is the latest time at which it does.
	SettlesBy *metav1.MicroTime `json:"settlesBy,omitempty"`
	// Phases do not pass before then, because a new definition could give them a task to wait for.
	Phases []Phase `json:"phases,omitempty"`
	// LeftImages and LeftLabels are what the release before had, and this one has not.
	// A Task that still has one of them is probably about to be changed.
	LeftImages []string          `json:"leftImages,omitempty"`
	LeftLabels map[string]string `json:"leftLabels,omitempty"`
}

// LastLive is the last template of a workload that was live.
type LastLive struct {
	// Images is empty if no template has been live.
	Images []Image `json:"images,omitempty"`
}

// Blocker is something outside a release that it waits for, such as the enforced task of an app's member.
type Blocker struct {
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Failed is set if it has failed, and the release with it.
	Failed bool `json:"failed,omitempty"`
	// Workload is the other workload, like deployment/web, if there is one.
	Workload string `json:"workload,omitempty"`
}

// RolledBack is a release that Bookend rolled back. A retry or a skip brings its template back.
type RolledBack struct {
	// Release is the name of its Release.
	Release string `json:"release,omitempty"`
	Message string `json:"message,omitempty"`
	// Task is the post task that failed, if one did.
	Task     string `json:"task,omitempty"`
	Enforced bool   `json:"enforced,omitempty"`
	// Dismissed is set once the failure no longer shows. Its template is still refused.
	Dismissed bool `json:"dismissed,omitempty"`
}

// Shown returns the message while the failure shows, and otherwise nothing.
func (r RolledBack) Shown() string {
	if r.Dismissed {
		return ""
	}
	return r.Message
}

// Progress is what the workload's controller last reported.
type Progress struct {
	Replicas int32  `json:"replicas,omitempty"`
	Waiting  string `json:"waiting,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
	// AwaitsPerson is set if no timer will end that pause.
	AwaitsPerson bool `json:"awaitsPerson,omitempty"`
	// Since is when the wait for the controller began, or its last step.
	Since *metav1.MicroTime `json:"since,omitempty"`
	// StalledAfter is the progress deadline, while the controller says that it was exceeded.
	StalledAfter *metav1.Duration `json:"stalledAfter,omitempty"`
	// Trouble says what keeps the new pods from being ready.
	Trouble string `json:"trouble,omitempty"`
	// DrainingUntil is how long old pods are waited for, once every new one is available.
	DrainingUntil *metav1.MicroTime `json:"drainingUntil,omitempty"`
	Rollout       RolloutProgress   `json:"rollout,omitzero"`
}

// RolloutProgress is where an Argo Rollout stands.
type RolloutProgress struct {
	Step       *int32            `json:"step,omitempty"`
	StepSince  *metav1.MicroTime `json:"stepSince,omitempty"`
	Weight     int32             `json:"weight,omitempty"`
	Pause      string            `json:"pause,omitempty"`
	Analysis   string            `json:"analysis,omitempty"`
	Experiment string            `json:"experiment,omitempty"`
	Aborted    bool              `json:"aborted,omitempty"`
	Promoted   bool              `json:"promoted,omitempty"`
}

// Limits are the deadlines in force when the release began.
type Limits struct {
	MissingTask metav1.Duration `json:"missingTask"`
	Queue       metav1.Duration `json:"queue"`
	Grace       metav1.Duration `json:"grace"`
	Deploy      metav1.Duration `json:"deploy"`
	Pause       metav1.Duration `json:"pause"`
}

// Answer is what came of an action.
type Answer struct {
	Accepted bool   `json:"accepted"`
	Message  string `json:"message,omitempty"`
}

// OutboxEntry is the events that one write added.
type OutboxEntry struct {
	// First and Last are their sequence numbers.
	First int64 `json:"first"`
	Last  int64 `json:"last"`
	// Events is gzip of one line for each: its subject, its id and its message, with a space between them.
	Events []byte `json:"events"`
}

// Unpublished counts the outbox's events that come after this sequence number.
func (s *ReleaseStatus) Unpublished(after int64) (count int64) {
	for _, entry := range s.Outbox {
		count += max(0, entry.Last-max(entry.First-1, after))
	}
	return count
}
