package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ClusterTaskSpec defines a task for every namespace.
// +kubebuilder:validation:XValidation:rule="!has(self.enforced) || !self.enforced || has(self.attach)",message="an enforced task needs attach, to say where it is enforced"
type ClusterTaskSpec struct {
	TaskSpec `json:",inline"`

	// Attach joins the task to matching releases, whether they list it or not.
	Attach *Attach `json:"attach,omitempty"`
	// Enforced runs the task before the workload's own.
	// It cannot be shadowed or weakened, and only skip-enforced skips it.
	Enforced bool `json:"enforced,omitempty"`
}

// Attach selects releases.
type Attach struct {
	// +kubebuilder:validation:Enum=pre;post;on-failure
	Phase Phase `json:"phase"`
	// NamespaceSelector defaults to every enabled namespace.
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// WorkloadSelector matches the workload's own labels. It defaults to every workload.
	WorkloadSelector *metav1.LabelSelector `json:"workloadSelector,omitempty"`
}

// ClusterTask is a task that any namespace may list, or that attaches itself.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=bookend,shortName=bkctask
// +kubebuilder:printcolumn:name=Mode,type=string,JSONPath=`.spec.mode`
// +kubebuilder:printcolumn:name=Attach,type=string,JSONPath=`.spec.attach.phase`
// +kubebuilder:printcolumn:name=Enforced,type=boolean,JSONPath=`.spec.enforced`
// +kubebuilder:printcolumn:name=Pool,type=string,JSONPath=`.spec.pool`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="!has(self.spec.after) || !(self.metadata.name in self.spec.after)",message="a task cannot come after itself: that is a cycle",fieldPath=".spec.after"
type ClusterTask struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ClusterTaskSpec `json:"spec"`
}

// ClusterTaskList is a list of ClusterTasks.
// +kubebuilder:object:root=true
type ClusterTaskList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterTask `json:"items"`
}
