package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// TaskNames are written as in a workload's annotations, with or without a mode: `notify:non-blocking`.
// +kubebuilder:validation:MaxItems=32
// +kubebuilder:validation:items:MaxLength=280
// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$`
// +listType=set
type TaskNames []string

// AppSpec lists the tasks that run once for all the workloads whose bookend.dev/app is this App's name.
type AppSpec struct {
	// Pre tasks start with the first member's release, and every member waits for them.
	Pre TaskNames `json:"pre,omitempty"`
	// Post tasks run when every member is live and has passed its own.
	Post TaskNames `json:"post,omitempty"`
	// Promotion tasks run last.
	Promotion TaskNames `json:"promotion,omitempty"`
	OnFailure TaskNames `json:"onFailure,omitempty"`
	// Workloads are names of members that must exist before the post tasks start. Other members count too.
	// +kubebuilder:validation:MaxItems=256
	Workloads []string `json:"workloads,omitempty"`
}

// App is workloads of one namespace that are released together.
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=bookend,shortName=bkapp
// +kubebuilder:printcolumn:name=Pre,type=string,JSONPath=`.spec.pre`
// +kubebuilder:printcolumn:name=Post,type=string,JSONPath=`.spec.post`
// +kubebuilder:printcolumn:name=Promotion,type=string,JSONPath=`.spec.promotion`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AppSpec `json:"spec,omitempty"`
}

// AppList is a list of Apps.
// +kubebuilder:object:root=true
type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []App `json:"items"`
}

// Member is a workload's release that takes part in an app's.
type Member struct {
	// Workload is written like deployment/web.
	Workload string `json:"workload"`
	Release  string `json:"release"`
	// Carried is set if it was still waiting for the app's release before this one.
	Carried bool `json:"carried,omitempty"`
	// Exempt is set if its causes call for none of the app's pre tasks, so that it does not wait for them.
	Exempt bool `json:"exempt,omitempty"`
}

// AppGateState is where an app's pre tasks stand for one member.
type AppGateState string

// The states of an AppGate.
const (
	AppMissing AppGateState = "Missing"
	AppWaiting AppGateState = "Waiting"
	AppPassed  AppGateState = "Passed"
	AppFailed  AppGateState = "Failed"
)

// AppGate says whether an app lets a member go on.
type AppGate struct {
	State   AppGateState `json:"state,omitempty"`
	Message string       `json:"message,omitempty"`
}
