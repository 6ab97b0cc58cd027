package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// TaskState is where a task stands in one release.
type TaskState string

const (
	// TaskPending waits for its phase, for other tasks, for its definition, for the retry delay, or as its Wait says.
	TaskPending TaskState = "Pending"
	// TaskQueued waits for a runner.
	TaskQueued TaskState = "Queued"
	// TaskRunning is claimed by a runner.
	TaskRunning TaskState = "Running"
	// TaskAwaiting waits for a person's approval.
	TaskAwaiting TaskState = "Awaiting"
	// TaskSucceeded passed.
	TaskSucceeded TaskState = "Succeeded"
	// TaskFailed did not pass and has no attempt left.
	TaskFailed TaskState = "Failed"
	// TaskSkipped was let off.
	TaskSkipped TaskState = "Skipped"
	// TaskCancelled was stopped because its release was superseded.
	TaskCancelled TaskState = "Cancelled"
)

// Active reports whether an attempt is out.
func (s TaskState) Active() bool { return s == TaskQueued || s == TaskRunning || s == TaskAwaiting }

// Done reports whether the task has ended.
func (s TaskState) Done() bool { return s != TaskPending && !s.Active() }

// TaskPlan is a task's settings as they apply to one phase of one release.
type TaskPlan struct {
	Name  string `json:"name"`
	Phase Phase  `json:"phase"`
	Mode  Mode   `json:"mode"`
	// Missing is set while no Task or ClusterTask has this name.
	Missing            bool            `json:"missing,omitempty"`
	Enforced           bool            `json:"enforced,omitempty"`
	Executor           Executor        `json:"executor,omitempty"`
	Pool               string          `json:"pool,omitempty"`
	After              []string        `json:"after,omitempty"`
	Timeout            metav1.Duration `json:"timeout,omitzero"`
	Retries            int32           `json:"retries,omitempty"`
	RetryDelay         metav1.Duration `json:"retryDelay,omitzero"`
	CancelOnSuperseded bool            `json:"cancelOnSuperseded,omitempty"`
	// Attached is set for a ClusterTask that joined by itself, and that is not listed.
	Attached bool `json:"attached,omitempty"`
	// Needs says what is missing, if that is not a Task.
	Needs string `json:"needs,omitempty"`
	// TimeoutCoversRetries starts no attempt once Timeout has passed since the first.
	TimeoutCoversRetries bool `json:"timeoutCoversRetries,omitempty"`
	Irreversible         bool `json:"irreversible,omitempty"`
	// Generation is that of the Task or ClusterTask.
	Generation int64 `json:"generation,omitempty"`
	// Definition is a digest of what the task runs. An attempt counts only for the definition that it ran.
	Definition string `json:"definition,omitempty"`
	// InApply is set if the apply that brought the template may bring a new definition too.
	InApply bool `json:"inApply,omitempty"`
	// Approval says who has to approve, if that is more than any one person.
	Approval *ApprovalTask `json:"approval,omitempty"`
}

// TaskWait is what keeps a task from starting or passing, although its turn has come.
type TaskWait struct {
	// Reason is the release's while it waits for this, like LockHeld.
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Since is when the wait began. It is the task's place in a lock's queue.
	Since metav1.MicroTime `json:"since"`
	// Lock is the one that it waits for.
	Lock string `json:"lock,omitempty"`
	// Workloads are those that it waits for.
	Workloads []AwaitedWorkload `json:"workloads,omitempty"`
}

// AwaitedWorkload is a workload or an app in the same namespace.
type AwaitedWorkload struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Until is Ready, Released or Condition.
	Until string `json:"until"`
}

// AwaitedJob is a Job that a deploy tool made, in the same namespace.
type AwaitedJob struct {
	Name string    `json:"name"`
	UID  types.UID `json:"uid"`
}

// TaskStatus is one task in one phase, with its latest attempt.
type TaskStatus struct {
	TaskPlan `json:",inline"`

	State   TaskState `json:"state"`
	Attempt int32     `json:"attempt,omitempty"`
	// Failures counts the attempts that used up retries.
	Failures int32 `json:"failures,omitempty"`
	// Redefined is the definition that runs next, because the task has changed since its latest attempt was requested.
	Redefined *TaskPlan `json:"redefined,omitempty"`
	// Reruns counts the attempts whose result did not count for that reason.
	Reruns int32 `json:"reruns,omitempty"`
	// RunID is the attempt's id, and the name of its Job.
	RunID string `json:"runID,omitempty"`
	// SkippedRunID is that of the attempt that had failed when a person skipped the task.
	SkippedRunID string `json:"skippedRunID,omitempty"`
	// ParentSpanID is the span of the phase that the attempt was requested in.
	ParentSpanID string            `json:"parentSpanID,omitempty"`
	RequestedAt  *metav1.MicroTime `json:"requestedAt,omitempty"`
	FinishedAt   *metav1.MicroTime `json:"finishedAt,omitempty"`
	// RetryUntil is the time after which no attempt starts.
	RetryUntil *metav1.MicroTime `json:"retryUntil,omitempty"`
	// NotBefore is the end of the retry delay.
	NotBefore *metav1.MicroTime `json:"notBefore,omitempty"`
	// Deadline is when the watcher stops waiting for the task's definition or attempt.
	Deadline *metav1.MicroTime `json:"deadline,omitempty"`
	Wait     *TaskWait         `json:"wait,omitempty"`
	// Jobs are those that a `wait` has found by its selector.
	Jobs []AwaitedJob `json:"jobs,omitempty"`
	// Lock is held while the attempt is out. It is NAMESPACE/NAME, or for a ClusterTask NAME alone.
	Lock string `json:"lock,omitempty"`
	// ApprovedBy are the users who have approved this attempt.
	ApprovedBy []string `json:"approvedBy,omitempty"`
	// ValidUntil is when a window that has passed closes. If its phase has not passed by then, it waits again.
	ValidUntil *metav1.MicroTime `json:"validUntil,omitempty"`
	// Withdrawn is set on a queued attempt that is to run only if a runner has it already.
	Withdrawn bool   `json:"withdrawn,omitempty"`
	Outcome   string `json:"outcome,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Message   string `json:"message,omitempty"`
	ExitCode  *int32 `json:"exitCode,omitempty"`
}

// InheritedTask is an attempt that outlived its release, or its task.
type InheritedTask struct {
	TaskStatus `json:",inline"`

	Release       string    `json:"release"`
	ReleaseUID    types.UID `json:"releaseUID"`
	ReleaseNumber int32     `json:"releaseNumber"`
	// Dismissed is set on an attempt whose result no longer counts. It keeps its lock until it has really ended.
	Dismissed bool `json:"dismissed,omitempty"`
}

// PhaseStatus is a phase that has started.
type PhaseStatus struct {
	Name      Phase            `json:"name"`
	StartedAt metav1.MicroTime `json:"startedAt"`
	// Outcome is empty while the phase runs.
	Outcome string `json:"outcome,omitempty"`
}
