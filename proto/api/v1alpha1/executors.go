package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Executor is the way in which a task runs.
type Executor string

// The executors.
const (
	ExecutorJob      Executor = "job"
	ExecutorExec     Executor = "exec"
	ExecutorHTTP     Executor = "http"
	ExecutorMetric   Executor = "metric"
	ExecutorApproval Executor = "approval"
	ExecutorWait     Executor = "wait"
	ExecutorWindow   Executor = "window"
)

// NeedsRunner is false for an executor that the watcher decides by itself.
func (e Executor) NeedsRunner() bool {
	return e != ExecutorApproval && e != ExecutorWait && e != ExecutorWindow
}

// Executor returns the one executor that the spec sets.
func (s *TaskSpec) Executor() Executor {
	switch {
	case s.Job != nil:
		return ExecutorJob
	case s.Exec != nil:
		return ExecutorExec
	case s.HTTP != nil:
		return ExecutorHTTP
	case s.Metric != nil:
		return ExecutorMetric
	case s.Wait != nil:
		return ExecutorWait
	case s.Window != nil:
		return ExecutorWindow
	default:
		return ExecutorApproval
	}
}

// JobTask runs a Kubernetes Job. It passes when every container but its sidecars has exited with 0.
// +kubebuilder:validation:XValidation:rule="has(self.template) != has(self.fromWorkload)",message="set exactly one of template and fromWorkload"
// +kubebuilder:validation:XValidation:rule="!has(self.fromWorkload) || has(self.command) || has(self.args)",message="fromWorkload needs a command or args, or the task would start the workload itself"
type JobTask struct {
	// Template is the whole pod.
	Template *corev1.PodTemplateSpec `json:"template,omitempty"`
	// FromWorkload takes the new image, environment, volumes and service account from the workload.
	FromWorkload *FromWorkload `json:"fromWorkload,omitempty"`
	// Command replaces the container's command and arguments.
	Command []string `json:"command,omitempty"`
	// Args replaces the container's arguments.
	Args []string `json:"args,omitempty"`
	// Env is added to the container's environment, and overrides a variable wherever the container uses it.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// Labels are added to the pod, for a NetworkPolicy, say.
	Labels map[string]string `json:"labels,omitempty"`
	// Sidecars are containers that only serve the task, such as a database proxy. They start before the others, and
	// are stopped when those have ended.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	Sidecars []string `json:"sidecars,omitempty"`
	// Patch is a strategic merge patch of the task's pod template. Deleting a volume also deletes its mounts.
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +mapType=atomic
	Patch *runtime.RawExtension `json:"patch,omitempty"`
	// TTLSecondsAfterFinished defaults to a day. It is never less than the task's timeout and 30 minutes.
	// +kubebuilder:validation:Minimum=0
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`
}

// FromWorkload picks the container that a task's pod is made from.
type FromWorkload struct {
	// Name is the member that an App's task is copied from. It may be left out if the members share an image.
	// +kubebuilder:validation:MaxLength=280
	Name string `json:"name,omitempty"`
	// Container defaults to the workload's first.
	Container string `json:"container,omitempty"`
	// InitContainers are those to keep, beside native sidecars.
	// +kubebuilder:validation:MaxItems=32
	InitContainers []string `json:"initContainers,omitempty"`
}

// ExecTask runs a program from the runner's --exec-dir, without a shell.
type ExecTask struct {
	// Command is the program's file name, then its arguments. Events carry it, so keep secrets out.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=512
	// +kubebuilder:validation:XValidation:rule="self.size() == 0 || self[0].matches('^[A-Za-z0-9_][A-Za-z0-9_.-]*$')",message="must start with the name of a file in the runner's --exec-dir, with no path and no arguments in it"
	Command []string `json:"command"`
}

// HTTPTask sends one request, and by default passes on a 2xx reply.
// +kubebuilder:validation:XValidation:rule="has(self.url) != has(self.urlFrom)",message="set exactly one of url and urlFrom"
type HTTPTask struct {
	// Method defaults to POST.
	// +kubebuilder:validation:Enum=GET;HEAD;POST;PUT;PATCH;DELETE
	Method string `json:"method,omitempty"`
	// URL may hold ${BOOKEND_…} variables, and must be on a host that the runner allows.
	// +kubebuilder:validation:MaxLength=4096
	// +kubebuilder:validation:Pattern=`^https?://\S+$`
	URL string `json:"url,omitempty"`
	// URLFrom reads the URL from a Secret.
	URLFrom *SecretKey `json:"urlFrom,omitempty"`
	// Headers are sent with the request.
	// +kubebuilder:validation:MaxItems=32
	Headers []HTTPHeader `json:"headers,omitempty"`
	// Body may hold ${BOOKEND_…} variables, which are escaped for the Content-Type. It defaults to the task's context.
	// +kubebuilder:validation:MaxLength=65536
	Body string `json:"body,omitempty"`
	// PassIf is a CEL expression over `response`. Unless it reads response.status, the status must be 2xx as well.
	// +kubebuilder:validation:MaxLength=4096
	PassIf string `json:"passIf,omitempty"`
	// SecretNamespace is where a ClusterTask's Secrets are. It defaults to the workload's namespace.
	// +kubebuilder:validation:MaxLength=63
	SecretNamespace string `json:"secretNamespace,omitempty"`
}

// HTTPHeader is one header of a request.
// +kubebuilder:validation:XValidation:rule="has(self.value) != has(self.valueFrom)",message="set exactly one of value and valueFrom"
type HTTPHeader struct {
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_-]+$`
	Name string `json:"name"`
	// +kubebuilder:validation:MaxLength=8192
	Value     string     `json:"value,omitempty"`
	ValueFrom *SecretKey `json:"valueFrom,omitempty"`
}

// SecretKey is one value in a Secret.
type SecretKey struct {
	// Secret is the Secret's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Secret string `json:"secret"`
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`
}

// MetricTask passes if a PromQL query gives exactly one value, and that is within the bounds.
// +kubebuilder:validation:XValidation:rule="has(self.min) || has(self.max)",message="set min, max or both"
// +kubebuilder:validation:XValidation:rule="!has(self.min) || !has(self.max) || self.min <= self.max",message="min is above max"
type MetricTask struct {
	// URL is the base of the Prometheus API, on a host that the runner allows.
	// Events carry it, so it may hold no credentials.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:Pattern=`^https?://[^\s@?#]+$`
	URL string `json:"url"`
	// Query may hold ${BOOKEND_…} variables, which become text in a string.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=8192
	Query string   `json:"query"`
	Min   *float64 `json:"min,omitempty"`
	Max   *float64 `json:"max,omitempty"`
	// Exclusive fails a value that equals a bound.
	Exclusive bool `json:"exclusive,omitempty"`
	// For is how long every measurement must pass. By default one does.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$') && duration(self) <= duration('24h')",message="must be from 0s to 24h, written like 90s or 5m"
	For *metav1.Duration `json:"for,omitempty"`
	// Interval is the time between measurements. It defaults to 10s.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$') && duration(self) >= duration('1s')",message="must be at least 1s, written like 10s or 1m"
	Interval *metav1.Duration `json:"interval,omitempty"`
	// Headers are sent with each query.
	// +kubebuilder:validation:MaxItems=32
	Headers []HTTPHeader `json:"headers,omitempty"`
	// Secret names a Secret with the key token, or with the keys username and password.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Secret string `json:"secret,omitempty"`
	// SecretNamespace is where a ClusterTask's Secret is. It defaults to the workload's namespace.
	// +kubebuilder:validation:MaxLength=63
	SecretNamespace    string `json:"secretNamespace,omitempty"`
	InsecureSkipVerify bool   `json:"insecureSkipVerify,omitempty"`
}
