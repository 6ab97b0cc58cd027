package keptn

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// These have only the fields that Bookend reads.
// Durations and the container stay unparsed, so that one bad object cannot stop a watch.

// Ref names an object.
type Ref struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

// TaskDefinitionSpec has one of Container, Python and Deno.
// +kubebuilder:object:generate=true
type TaskDefinitionSpec struct {
	Container                    *runtime.RawExtension         `json:"container"`
	Python                       *Script                       `json:"python"`
	Deno                         *Script                       `json:"deno"`
	Retries                      *int32                        `json:"retries"`
	Timeout                      string                        `json:"timeout"`
	TTLSecondsAfterFinished      *int32                        `json:"ttlSecondsAfterFinished"`
	ServiceAccount               Ref                           `json:"serviceAccount"`
	AutomountServiceAccountToken Automount                     `json:"automountServiceAccountToken"`
	ImagePullSecrets             []corev1.LocalObjectReference `json:"imagePullSecrets"`
}

// Automount is a Boolean in an object.
// +kubebuilder:object:generate=true
type Automount struct {
	Type *bool `json:"type"`
}

// Script is code for Python or Deno, from one of four sources.
// +kubebuilder:object:generate=true
type Script struct {
	Inline           ScriptSource `json:"inline"`
	HTTPRef          ScriptSource `json:"httpRef"`
	ConfigMapRef     Ref          `json:"configMapRef"`
	FunctionRef      Ref          `json:"functionRef"`
	Parameters       Parameters   `json:"parameters"`
	SecureParameters Parameters   `json:"secureParameters"`
	CmdParameters    string       `json:"cmdParameters"`
}

// ScriptSource is the code or its URL.
type ScriptSource struct {
	Code string `json:"code"`
	URL  string `json:"url"`
}

// Parameters are values or a Secret's name.
// +kubebuilder:object:generate=true
type Parameters struct {
	Map    map[string]string `json:"map"`
	Secret string            `json:"secret"`
}

// AppSpec lists the workloads of one version of an app.
// +kubebuilder:object:generate=true
type AppSpec struct {
	Version   string        `json:"version"`
	Revision  int64         `json:"revision"`
	Workloads []WorkloadRef `json:"workloads"`
}

// WorkloadRef is one version of a workload.
type WorkloadRef struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// AppContextSpec lists an app's checks.
// +kubebuilder:object:generate=true
type AppContextSpec struct {
	PreDeploymentTasks        []string          `json:"preDeploymentTasks"`
	PostDeploymentTasks       []string          `json:"postDeploymentTasks"`
	PreDeploymentEvaluations  []string          `json:"preDeploymentEvaluations"`
	PostDeploymentEvaluations []string          `json:"postDeploymentEvaluations"`
	PromotionTasks            []string          `json:"promotionTasks"`
	Metadata                  map[string]string `json:"metadata"`
}

// EvaluationDefinitionSpec is objectives that must all pass.
// +kubebuilder:object:generate=true
type EvaluationDefinitionSpec struct {
	Objectives    []Objective `json:"objectives"`
	Retries       *int32      `json:"retries"`
	RetryInterval string      `json:"retryInterval"`
}

// Objective is a metric and a target like >1.
type Objective struct {
	KeptnMetricRef   Ref    `json:"keptnMetricRef"`
	EvaluationTarget string `json:"evaluationTarget"`
}

// MetricSpec is a query, perhaps aggregated over a range.
type MetricSpec struct {
	Provider Ref    `json:"provider"`
	Query    string `json:"query"`
	Range    Range  `json:"range"`
}

// Range is the stretch of time over which a query is aggregated.
type Range struct {
	Interval    string `json:"interval"`
	Step        string `json:"step"`
	Aggregation string `json:"aggregation"`
}

// MetricsProviderSpec is a server to query.
type MetricsProviderSpec struct {
	Type                  string `json:"type"`
	TargetServer          string `json:"targetServer"`
	SecretKeyRef          Ref    `json:"secretKeyRef"`
	InsecureSkipTLSVerify bool   `json:"insecureSkipTlsVerify"`
}

// ConfigSpec is the settings of the whole cluster.
// +kubebuilder:object:generate=true
type ConfigSpec struct {
	BlockDeployment      *bool  `json:"blockDeployment"`
	ObservabilityTimeout string `json:"observabilityTimeout"`
}
