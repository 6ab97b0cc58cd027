package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The kinds that define a task.
const (
	KindTask        = "Task"
	KindClusterTask = "ClusterTask"
)

// Mode says what a task means to its release.
// +kubebuilder:validation:Enum=blocking;advisory;non-blocking
type Mode string

const (
	// Blocking tasks are waited for, and their failure fails the release.
	Blocking Mode = "blocking"
	// Advisory tasks are waited for, and their failure is a warning.
	Advisory Mode = "advisory"
	// NonBlocking tasks are not waited for, and their failure is a warning.
	NonBlocking Mode = "non-blocking"
)

// Cause is a way in which a template differs from the last one that passed.
// +kubebuilder:validation:Enum=install;image;config;restart;rollback
type Cause string

// The causes.
const (
	CauseInstall  Cause = "install"
	CauseImage    Cause = "image"
	CauseConfig   Cause = "config"
	CauseRestart  Cause = "restart"
	CauseRollback Cause = "rollback"
)

// DefaultCauses are those that a task runs for unless it says otherwise.
var DefaultCauses = []Cause{CauseInstall, CauseImage, CauseConfig}

// OnSuperseded says what a newer template does to a running attempt.
// +kubebuilder:validation:Enum=finish;cancel
type OnSuperseded string

const (
	// Finish lets the attempt end, and the next release waits for it.
	Finish OnSuperseded = "finish"
	// Cancel stops the attempt.
	Cancel OnSuperseded = "cancel"
)

// DefaultPool takes the tasks that name none.
const DefaultPool = "default"

// Param is a value that each workload gives a task. Events carry it, so keep secrets out.
type Param struct {
	// Name is that in the annotation bookend.dev/param.NAME. In capitals, with _ for -, it ends BOOKEND_PARAM_NAME.
	// +kubebuilder:validation:MaxLength=57
	// +kubebuilder:validation:Pattern=`^[A-Za-z]([-_A-Za-z0-9]*[A-Za-z0-9])?$`
	Name string `json:"name"`
	// Default makes the parameter optional. It may be empty.
	// +kubebuilder:validation:MaxLength=1024
	Default *string `json:"default,omitempty"`
}

// TaskSpec defines something to run.
// +kubebuilder:validation:XValidation:rule="[has(self.job), has(self.exec), has(self.http), has(self.metric), has(self.approval), has(self.wait), has(self.window)].filter(x, x).size() == 1",message="set exactly one of job, exec, http, metric, approval, wait and window"
// +kubebuilder:validation:XValidation:rule="!has(self.lock) || !(has(self.approval) || has(self.wait) || has(self.window))",message="only a job, exec, http or metric task takes a lock"
type TaskSpec struct {
	// Mode defaults to the namespace's bookend.dev/mode, then to the watcher's setting.
	Mode Mode `json:"mode,omitempty"`
	// After names tasks of the same phase that must end first. Names that are not in the phase are passed over.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=253
	// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	After []string `json:"after,omitempty"`
	// Causes defaults to install, image and config; for on-failure and enforced tasks, to all.
	// +kubebuilder:validation:MaxItems=5
	Causes []Cause `json:"causes,omitempty"`
	// Params are set by annotations on the workload, its App or its namespace, in that order.
	// +kubebuilder:validation:MaxItems=16
	Params []Param `json:"params,omitempty"`
	// When is a CEL expression over `release` and `params`. False skips the task, and an error fails it.
	// +kubebuilder:validation:MaxLength=4096
	When string `json:"when,omitempty"`
	// Lock has attempts that share it run one at a time: in the namespace, or for a ClusterTask in the cluster.
	// It may hold ${BOOKEND_WORKLOAD}, ${BOOKEND_NAMESPACE} and ${BOOKEND_PARAM_…}.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Lock string `json:"lock,omitempty"`
	// Timeout bounds each attempt. It defaults to 5m, beyond a metric's `for` or a window's opening, and to 24h for
	// an approval. By default a Job has 5m to start, and 1h more.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$') && duration(self) >= duration('1s') && duration(self) <= duration('720h')",message="must be from 1s to 720h, written like 90s, 5m or 1h30m"
	Timeout *metav1.Duration `json:"timeout,omitempty"`
	// Retries is the number of attempts after the first.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=20
	Retries int32 `json:"retries,omitempty"`
	// RetryDelay is the pause before another attempt. It defaults to 5s.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$') && duration(self) <= duration('1h')",message="must be from 0s to 1h, written like 10s or 2m"
	RetryDelay *metav1.Duration `json:"retryDelay,omitempty"`
	// OnSuperseded defaults to finish.
	OnSuperseded OnSuperseded `json:"onSuperseded,omitempty"`
	// Irreversible keeps Bookend from rolling back or aborting once the task has started.
	Irreversible bool `json:"irreversible,omitempty"`
	// Pool says which runners take the task. It defaults to "default".
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Pool string `json:"pool,omitempty"`
	// LogTail puts this many last lines of output in the result, for every subscriber to read.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=200
	LogTail int32 `json:"logTail,omitempty"`

	// Job runs a pod in the workload's namespace.
	Job *JobTask `json:"job,omitempty"`
	// Exec runs a program on the runner.
	Exec *ExecTask `json:"exec,omitempty"`
	// HTTP sends a request from the runner.
	HTTP *HTTPTask `json:"http,omitempty"`
	// Metric checks the value of a PromQL query from the runner.
	Metric *MetricTask `json:"metric,omitempty"`
	// Approval waits for `bookend approve` or `bookend reject`.
	Approval *ApprovalTask `json:"approval,omitempty"`
	// Wait waits for other objects.
	Wait *WaitTask `json:"wait,omitempty"`
	// Window waits for a time at which deployments are allowed.
	Window *WindowTask `json:"window,omitempty"`
}

// Task is something to run around the releases of one namespace.
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=bookend,shortName=bktask
// +kubebuilder:printcolumn:name=Mode,type=string,JSONPath=`.spec.mode`
// +kubebuilder:printcolumn:name=After,type=string,JSONPath=`.spec.after`
// +kubebuilder:printcolumn:name=Timeout,type=string,JSONPath=`.spec.timeout`
// +kubebuilder:printcolumn:name=Pool,type=string,JSONPath=`.spec.pool`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="!has(self.spec.after) || !(self.metadata.name in self.spec.after)",message="a task cannot come after itself: that is a cycle",fieldPath=".spec.after"
// +kubebuilder:validation:XValidation:rule="!has(self.spec.http) || !has(self.spec.http.secretNamespace)",message="only a ClusterTask may read Secrets of another namespace",fieldPath=".spec.http.secretNamespace"
// +kubebuilder:validation:XValidation:rule="!has(self.spec.metric) || !has(self.spec.metric.secretNamespace)",message="only a ClusterTask may read Secrets of another namespace",fieldPath=".spec.metric.secretNamespace"
type Task struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec TaskSpec `json:"spec"`
}

// TaskList is a list of Tasks.
// +kubebuilder:object:root=true
type TaskList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Task `json:"items"`
}
