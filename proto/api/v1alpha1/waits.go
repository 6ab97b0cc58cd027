package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// These executors need no pod and no runner: the watcher decides them.

// ApprovalTask waits for people.
type ApprovalTask struct {
	// Count is how many people must approve. It defaults to 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10
	Count int32 `json:"count,omitempty"`
	// Groups, if set, takes approvals only from a member of one of these Kubernetes groups.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=253
	Groups []string `json:"groups,omitempty"`
	// NotDeployer takes no approval from anyone whose change of the template is in the release.
	NotDeployer bool `json:"notDeployer,omitempty"`
}

// WaitTask waits for objects in the workload's namespace.
type WaitTask struct {
	// For lists the objects. The task passes when all are as asked at the same time.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	For []WaitFor `json:"for"`
}

// WaitFor is one object. With neither Condition nor Released, it has to be ready.
// +kubebuilder:validation:XValidation:rule="!has(self.condition) || !has(self.released) || !self.released",message="set at most one of condition and released"
// +kubebuilder:validation:XValidation:rule="has(self.name) != has(self.selector)",message="set exactly one of name and selector"
type WaitFor struct {
	// APIVersion is needed for any kind but a workload, an App, a Job or a Pod.
	// +kubebuilder:validation:MaxLength=317
	APIVersion string `json:"apiVersion,omitempty"`
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind"`
	// Name may hold ${BOOKEND_WORKLOAD}, ${BOOKEND_NAMESPACE} and ${BOOKEND_PARAM_…}.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`
	// Selector picks Jobs by their labels. Only those that came with the release count, and all of them must complete.
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
	// Condition is the type of a condition that has to be True, or is written like Degraded=False.
	// +kubebuilder:validation:MaxLength=316
	Condition string `json:"condition,omitempty"`
	// Released waits until the release of a workload's template, or an App's release, has succeeded.
	Released bool `json:"released,omitempty"`
}

// WindowTask waits until a time at which deployments are allowed.
type WindowTask struct {
	// TimeZone is a name like Europe/Berlin. It defaults to UTC.
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty"`
	// Allow lists the weekly hours. With none, every time outside a freeze is allowed.
	// +kubebuilder:validation:MaxItems=32
	Allow []WindowHours `json:"allow,omitempty"`
	// Deny lists the freezes, which override Allow.
	// +kubebuilder:validation:MaxItems=128
	Deny []WindowFreeze `json:"deny,omitempty"`
}

// WindowHours are hours that come back each week.
type WindowHours struct {
	// Days are those on which the hours start, like Mon, Monday or Mon-Fri. They default to all.
	// +kubebuilder:validation:MaxItems=7
	// +kubebuilder:validation:items:MaxLength=80
	Days []string `json:"days,omitempty"`
	// From is a time like 09:00. It defaults to the start of the day.
	// +kubebuilder:validation:MaxLength=16
	From string `json:"from,omitempty"`
	// To is the first time that is outside. It is on the next day if it comes before From, and defaults to 24:00.
	// +kubebuilder:validation:MaxLength=16
	To string `json:"to,omitempty"`
}

// WindowFreeze is a stretch of time in which nothing is allowed.
type WindowFreeze struct {
	// Start is a date like 2026-12-23, which may be followed by a time.
	// +kubebuilder:validation:MaxLength=40
	Start string `json:"start"`
	// End is the last frozen day, or with a time the moment at which the freeze ends. It defaults to Start's day.
	// +kubebuilder:validation:MaxLength=40
	End string `json:"end,omitempty"`
	// Reason is shown to those whose release is held.
	// +kubebuilder:validation:MaxLength=200
	Reason string `json:"reason,omitempty"`
}
