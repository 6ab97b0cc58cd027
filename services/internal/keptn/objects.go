package keptn

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// TaskDefinition is a KeptnTaskDefinition.
// +kubebuilder:object:root=true
type TaskDefinition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              TaskDefinitionSpec `json:"spec"`
}

// TaskDefinitionList is a list of them.
// +kubebuilder:object:root=true
type TaskDefinitionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []TaskDefinition `json:"items"`
}

// App is a KeptnApp.
// +kubebuilder:object:root=true
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              AppSpec `json:"spec"`
}

// AppList is a list of them.
// +kubebuilder:object:root=true
type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []App `json:"items"`
}

// AppContext is a KeptnAppContext.
// +kubebuilder:object:root=true
type AppContext struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              AppContextSpec `json:"spec"`
}

// AppContextList is a list of them.
// +kubebuilder:object:root=true
type AppContextList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []AppContext `json:"items"`
}

// EvaluationDefinition is a KeptnEvaluationDefinition.
// +kubebuilder:object:root=true
type EvaluationDefinition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              EvaluationDefinitionSpec `json:"spec"`
}

// EvaluationDefinitionList is a list of them.
// +kubebuilder:object:root=true
type EvaluationDefinitionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []EvaluationDefinition `json:"items"`
}

// Metric is a KeptnMetric.
// +kubebuilder:object:root=true
type Metric struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              MetricSpec `json:"spec"`
}

// MetricList is a list of them.
// +kubebuilder:object:root=true
type MetricList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Metric `json:"items"`
}

// MetricsProvider is a KeptnMetricsProvider.
// +kubebuilder:object:root=true
type MetricsProvider struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              MetricsProviderSpec `json:"spec"`
}

// MetricsProviderList is a list of them.
// +kubebuilder:object:root=true
type MetricsProviderList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []MetricsProvider `json:"items"`
}

// Config is a KeptnConfig.
// +kubebuilder:object:root=true
type Config struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              ConfigSpec `json:"spec"`
}

// ConfigList is a list of them.
// +kubebuilder:object:root=true
type ConfigList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Config `json:"items"`
}
