package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Format is the shape in which a subscription's events are sent.
// +kubebuilder:validation:Enum=cloudevents;cdevents;slack;teams;github;gitlab
type Format string

// The formats.
const (
	// FormatCloudEvents sends each event as it is in the stream.
	FormatCloudEvents Format = "cloudevents"
	// FormatCDEvents sends a CDEvent where one fits, and any other event as it is.
	FormatCDEvents Format = "cdevents"
	// FormatSlack is for an incoming webhook of Slack.
	FormatSlack Format = "slack"
	// FormatTeams is for a webhook of Microsoft Teams.
	FormatTeams Format = "teams"
	// FormatGitHub sets a status on the release's commit. The URL is the repository's, in GitHub's API.
	FormatGitHub Format = "github"
	// FormatGitLab does the same. The URL is the project's, in GitLab's API.
	FormatGitLab Format = "gitlab"
)

// SubscriptionSpec says which events go to which endpoint.
// +kubebuilder:validation:XValidation:rule="has(self.url) != has(self.urlFrom)",message="set exactly one of url and urlFrom"
// +kubebuilder:validation:XValidation:rule="!has(self.format) || !has(self.body)",message="set format or body, not both"
type SubscriptionSpec struct {
	// Events are types like release.failed, or nouns like task. The default is every event, or for a chat the few
	// that people need. A commit status takes no list.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=256
	Events []string `json:"events,omitempty"`
	// WorkloadSelector matches the labels that the workload had when its release began.
	WorkloadSelector *metav1.LabelSelector `json:"workloadSelector,omitempty"`
	// When is a CEL expression over `event` and `release`. An event for which it is false is not sent.
	// +kubebuilder:validation:MaxLength=4096
	When string `json:"when,omitempty"`
	// Format defaults to cloudevents.
	Format Format `json:"format,omitempty"`
	// Body is sent in place of a format. Its ${BOOKEND_…} variables are escaped for the Content-Type.
	// +kubebuilder:validation:MaxLength=65536
	Body string `json:"body,omitempty"`
	// URL must be on a host that the runner allows.
	// +kubebuilder:validation:MaxLength=4096
	// +kubebuilder:validation:Pattern=`^https?://\S+$`
	URL string `json:"url,omitempty"`
	// URLFrom reads the URL from a Secret.
	URLFrom *SecretKey `json:"urlFrom,omitempty"`
	// Headers are sent with each event.
	// +kubebuilder:validation:MaxItems=32
	Headers []HTTPHeader `json:"headers,omitempty"`
	// SigningSecret has the key with which each request is signed, as Standard Webhooks describes.
	SigningSecret *SecretKey `json:"signingSecret,omitempty"`
	// Pool says which runners deliver the events. It defaults to "default".
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Pool string `json:"pool,omitempty"`
}

// ClusterSubscriptionSpec says which events of which namespaces go to which endpoint.
type ClusterSubscriptionSpec struct {
	SubscriptionSpec `json:",inline"`

	// NamespaceSelector defaults to every namespace.
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// SecretNamespace is where its Secrets are.
	// +kubebuilder:validation:MaxLength=63
	SecretNamespace string `json:"secretNamespace,omitempty"`
}

// SubscriptionReady is the condition that is true while events can be delivered.
const SubscriptionReady = "Ready"

// SubscriptionStatus is what the runners report. It never holds the URL or a secret.
type SubscriptionStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Behind counts the events that wait to be looked at. Not all of them may match.
	// +optional
	Behind int64 `json:"behind"`
	// Rejected counts the events that could never be delivered, and were passed over.
	// +optional
	Rejected int64 `json:"rejected"`
	// LastRejected is the id of the last of those.
	LastRejected string `json:"lastRejected,omitempty"`
	// WithoutCommit counts the releases that got no commit status, because they name no commit.
	WithoutCommit int64 `json:"withoutCommit,omitempty"`
	// LastError stays when deliveries work again.
	LastError string `json:"lastError,omitempty"`
	// LastErrorAt is when that error began.
	LastErrorAt *metav1.Time `json:"lastErrorAt,omitempty"`
}

// Subscription sends the events of its own namespace to an HTTP endpoint, from its creation on.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=bookend,shortName=bksub
// +kubebuilder:printcolumn:name=Format,type=string,JSONPath=`.spec.format`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Behind,type=integer,JSONPath=`.status.behind`
// +kubebuilder:printcolumn:name=Rejected,type=integer,JSONPath=`.status.rejected`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Error Age,type=date,JSONPath=`.status.lastErrorAt`
// +kubebuilder:printcolumn:name=Last Error,type=string,JSONPath=`.status.lastError`
type Subscription struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec SubscriptionSpec `json:"spec"`
	// +kubebuilder:default={conditions: {{type: "Ready", status: "Unknown", reason: "NoRunner", message: "no runner has taken it up: its pool needs --http-allow, and access to its namespace", lastTransitionTime: "1970-01-01T00:00:00Z"}}}
	Status SubscriptionStatus `json:"status,omitzero"`
}

// SubscriptionList is a list of Subscriptions.
// +kubebuilder:object:root=true
type SubscriptionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Subscription `json:"items"`
}

// ClusterSubscription sends the events of many namespaces to an HTTP endpoint, from its creation on.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=bookend,shortName=bkcsub
// +kubebuilder:printcolumn:name=Format,type=string,JSONPath=`.spec.format`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Behind,type=integer,JSONPath=`.status.behind`
// +kubebuilder:printcolumn:name=Rejected,type=integer,JSONPath=`.status.rejected`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Error Age,type=date,JSONPath=`.status.lastErrorAt`
// +kubebuilder:printcolumn:name=Last Error,type=string,JSONPath=`.status.lastError`
type ClusterSubscription struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ClusterSubscriptionSpec `json:"spec"`
	// +kubebuilder:default={conditions: {{type: "Ready", status: "Unknown", reason: "NoRunner", message: "no runner has taken it up: its pool needs --http-allow, and no --namespaces", lastTransitionTime: "1970-01-01T00:00:00Z"}}}
	Status SubscriptionStatus `json:"status,omitzero"`
}

// ClusterSubscriptionList is a list of ClusterSubscriptions.
// +kubebuilder:object:root=true
type ClusterSubscriptionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterSubscription `json:"items"`
}
