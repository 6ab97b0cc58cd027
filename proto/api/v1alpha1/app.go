package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// TaskNames are written as in a workload's annotations, with or without a mode: `notify:non-blocking`.
// +kubebuilder:validation:MaxItems=32
// +kubebuilder:validation:items:MaxLength=280
// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$`
// +listType=set
type TaskNames []string

// AppSpec lists the tasks that run once for all the app's members.
type AppSpec struct {
	// Selector makes members of the workloads that have these labels, beside those whose bookend.dev/app names the App.
	// +kubebuilder:validation:XValidation:rule="has(self.matchLabels) && self.matchLabels.size() > 0 || has(self.matchExpressions) && self.matchExpressions.size() > 0",message="must not be empty, which would select every workload"
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
	// Pre tasks start once the members' apply has settled, and every member waits for them.
	Pre TaskNames `json:"pre,omitempty"`
	// Mid tasks run when the members that have the strategy Recreate have ended their old pods.
	Mid TaskNames `json:"mid,omitempty"`
	// Post tasks run when every member is live and has passed its own.
	Post TaskNames `json:"post,omitempty"`
	// Promotion tasks run last.
	Promotion TaskNames `json:"promotion,omitempty"`
	OnFailure TaskNames `json:"onFailure,omitempty"`
	// Workloads are names of members that must exist before the post tasks start. Other members count too.
	// +kubebuilder:validation:MaxItems=256
	Workloads []string `json:"workloads,omitempty"`
}

// Lists returns the tasks of each phase.
func (s *AppSpec) Lists() map[Phase]TaskNames {
	return map[Phase]TaskNames{
		PhasePre: s.Pre, PhaseMid: s.Mid, PhasePost: s.Post, PhasePromotion: s.Promotion, PhaseOnFailure: s.OnFailure,
	}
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
	// Carried is set if it took part in the app's release before this one, which did not succeed.
	Carried bool `json:"carried,omitempty"`
	// Exempt is set if it does not wait for the app's pre tasks: it calls for none of them, or is past them.
	Exempt bool `json:"exempt,omitempty"`
	// Images are its template's, and NewImages those that its last template to pass did not have.
	Images    []string `json:"images,omitempty"`
	NewImages []string `json:"newImages,omitempty"`
}

// AppGateState is where an app's pre tasks stand for one member.
type AppGateState string

// The states of an AppGate.
const (
	AppMissing AppGateState = "Missing"
	AppWaiting AppGateState = "Waiting"
	// AppPrepared lets the member run its own pre tasks, and AppStopping also has it end its old pods for mid tasks.
	AppPrepared AppGateState = "Prepared"
	AppStopping AppGateState = "Stopping"
	AppPassed   AppGateState = "Passed"
	AppFailed   AppGateState = "Failed"
)

// AppGate says whether an app lets a member go on.
type AppGate struct {
	State   AppGateState `json:"state,omitempty"`
	Message string       `json:"message,omitempty"`
}
