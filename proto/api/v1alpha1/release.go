package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Release is one attempt to bring one pod template of one workload live. The watcher makes it; people add actions.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=bookend,shortName=bkrel
// +kubebuilder:selectablefield:JSONPath=`.spec.workload.kind`
// +kubebuilder:selectablefield:JSONPath=`.spec.workload.name`
// +kubebuilder:printcolumn:name=Kind,type=string,JSONPath=`.spec.workload.kind`
// +kubebuilder:printcolumn:name=Workload,type=string,JSONPath=`.spec.workload.name`
// +kubebuilder:printcolumn:name=State,type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name=Causes,type=string,JSONPath=`.status.causes`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.message`
// +kubebuilder:printcolumn:name=Deadline,type=string,JSONPath=`.status.deadline`,priority=1
// +kubebuilder:printcolumn:name=Image,type=string,JSONPath=`.spec.template.images[0].image`,priority=1
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.reason`,priority=1
// +kubebuilder:printcolumn:name=Steps,type=string,JSONPath=`.status.steps`,priority=1
// +kubebuilder:printcolumn:name=Ended,type=string,JSONPath=`.status.ended`,priority=1
type Release struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ReleaseSpec `json:"spec"`
	// Status is written whole, so the API server need not track who owns each of its fields.
	// +structType=atomic
	Status ReleaseStatus `json:"status,omitzero"`
}

// ReleaseList is a list of Releases.
// +kubebuilder:object:root=true
type ReleaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Release `json:"items"`
}

// ReleaseSpec says which template is released. Only Actions may change, and only by growing.
type ReleaseSpec struct {
	Workload WorkloadRef `json:"workload"`
	// Number counts the workload's releases from 1.
	// +kubebuilder:validation:Minimum=1
	Number   int32    `json:"number"`
	Template Template `json:"template"`
	// Adopted is set when the workload ran before Bookend saw it.
	Adopted bool `json:"adopted,omitempty"`
	// Actions are people's requests. Each needs the RBAC verb of its type on releases.
	// The list is never absent, so that one JSON patch can add to its end.
	// +kubebuilder:validation:MaxItems=400
	// +kubebuilder:default={}
	Actions []Action `json:"actions,omitempty"`
}

// WorkloadRef names a workload in the Release's namespace.
type WorkloadRef struct {
	// +kubebuilder:validation:Enum=Deployment;StatefulSet;DaemonSet;Rollout;App
	Kind string    `json:"kind"`
	Name string    `json:"name"`
	UID  types.UID `json:"uid"`
}

// Template identifies a pod template without holding any of its values but the images.
type Template struct {
	// Digest covers the whole template, and ConfigDigest all but the images and the restart time.
	Digest       string `json:"canonical,omitempty"`
	ConfigDigest string `json:"canonicalConfig,omitempty"`
	// JSONDigest and JSONConfig cover the same in the template's JSON. Only an earlier Bookend wrote them.
	JSONDigest string `json:"digest,omitempty"`
	JSONConfig string `json:"config,omitempty"`
	// Restart covers the restart time.
	Restart string  `json:"restart,omitempty"`
	Images  []Image `json:"images,omitempty"`
}

// Image is the image of one container.
type Image struct {
	Container string `json:"container"`
	Image     string `json:"image"`
}

// ActionType is what a person asks for, and the RBAC verb that they need for it.
// +kubebuilder:validation:Enum=retry;skip;approve;reject;unhold;dismiss;run
type ActionType string

// The actions.
const (
	ActionRetry   ActionType = "retry"
	ActionSkip    ActionType = "skip"
	ActionApprove ActionType = "approve"
	ActionReject  ActionType = "reject"
	ActionUnhold  ActionType = "unhold"
	ActionDismiss ActionType = "dismiss"
	ActionRun     ActionType = "run"
)

// SkipEnforcedVerb is the RBAC verb that an action needs as well when it sets Enforced or Policy.
const SkipEnforcedVerb = "skip-enforced"

// Action is a person's request on a release.
type Action struct {
	Type ActionType `json:"type"`
	// Steps are the tasks that the person saw, like pre/backup. The action is refused if it would affect any other.
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=320
	Steps []string `json:"steps,omitempty"`
	// Images, if set, are those that the person saw. The action is refused if the release brings any other.
	// +kubebuilder:validation:MaxItems=1024
	// +kubebuilder:validation:items:MaxLength=1024
	Images []string `json:"images,omitempty"`
	// Task is the one to run, or limits a skip, approval or rejection to one task.
	// +kubebuilder:validation:MaxLength=253
	Task string `json:"task,omitempty"`
	// +kubebuilder:validation:MaxLength=1024
	Reason string `json:"reason,omitempty"`
	// Enforced lets a skip or an unhold pass over enforced tasks.
	Enforced bool `json:"enforced,omitempty"`
	// Policy makes a skip pass over the enforced tasks, and no others.
	Policy bool `json:"policy,omitempty"`
	// NextUntil makes a skip apply to the next release instead, if that starts before this time.
	NextUntil *metav1.Time `json:"nextUntil,omitempty"`
	// Restore makes a retry or a skip apply to the release that was rolled back, whose template then returns.
	Restore bool `json:"restore,omitempty"`
	// Actor is filled in by admission.
	Actor string `json:"actor,omitempty"`
	// Group is filled in by admission: one of the actor's groups that the approval asks for.
	Group string `json:"group,omitempty"`
}
