// Package workload gives every kind of workload one shape. It has no client, so the pure rules can use it.
package workload

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// The built-in kinds of workload.
const (
	KindDeployment  = "Deployment"
	KindStatefulSet = "StatefulSet"
	KindDaemonSet   = "DaemonSet"
)

// KindApp is not a workload, but has releases like one.
const KindApp = "App"

// WaitingForPods is the usual reason for a workload not to be live.
const WaitingForPods = "every replica to be updated and available"

// Object is an object of the Kubernetes API.
type Object interface {
	metav1.Object
	runtime.Object
}

// Workload wraps one API object. Its setters change that object.
type Workload interface {
	Object() Object
	Kind() string
	// Copy returns a workload that is safe to change.
	Copy() Workload

	// Template is nil while the workload's Reference is not resolved.
	Template() *corev1.PodTemplateSpec
	// Reference names the object that the template comes from. It is nil if the workload has its own template.
	Reference() *Reference
	// Resolve gives the workload the object that its Reference names.
	Resolve(referent Object)
	// TemplateHolder returns the object that has the template: the workload, or its referent.
	TemplateHolder() Object

	// Selector is that of its pods. It may be nil if the workload has a Reference.
	Selector() *metav1.LabelSelector
	Replicas() int32
	// Paused reports whether a person told the controller to leave new templates alone.
	Paused() bool
	// Observed reports whether the controller has seen this generation.
	Observed() bool
	// ReportedHash returns the revision that the controller says it made of the template, if it says so at all.
	// It is asked only when no revision has the template's digest.
	ReportedHash(Revisions) string
	// Progress says how far the pods of the template have come. podHash is empty until the template has a revision.
	Progress(podHash string) *pb.Observation
	// KeepsOldPods reports whether the controller keeps old pods for a while after an update, outside every Service.
	KeepsOldPods() bool
	// Strands reports whether the controller would leave this gated pod of an old revision in place for ever.
	Strands(podName string) bool
	// BelowPartition reports whether the strategy has the controller create this pod from an earlier revision.
	BelowPartition(podName string, strategy Strategy) bool
	// SizeAnnotations are those by which the controller knows that a ReplicaSet was sized for the current replicas.
	// With stale ones it would take each sync for a change of size, and never roll anything out.
	SizeAnnotations() map[string]string

	// Told returns the reason and the time of the notice that the status has.
	Told() Notice
	// Tell writes the notice into the status, in place of any other.
	Tell(n Notice, now time.Time)
	// FailureOutlivesTemplate reports whether the status has a failure that tools would also take for the next template's.
	FailureOutlivesTemplate() bool

	Strategy() Strategy
	SetStrategy(Strategy)
	// Pin returns the strategy that keeps every old pod, in place of the user's. It leaves HistoryLimit to the caller.
	Pin(user Strategy) Strategy

	// CheckPause returns why tasks cannot run at this pause.
	CheckPause(v1alpha1.Phase) error
	// Steps says where an update stands that can be promoted and aborted. It is zero for a kind that has no steps.
	Steps() Steps
	// Steer writes the move into the workload's status.
	Steer(Move)
	// SetStable writes into the status that the update starts from this revision, at its first step.
	SetStable(podHash string)
}

// Reference names an object in the workload's namespace.
type Reference struct {
	Kind, Name string
	// Into is an empty object to read it into. It is nil for a kind that has no template.
	Into Object
}

// ReferredKey returns the key of the object that the workload takes its template from, if there is one.
func ReferredKey(w Workload) (Key, bool) {
	ref := w.Reference()
	if ref == nil {
		return Key{}, false
	}
	return Key{Namespace: w.Object().GetNamespace(), Kind: ref.Kind, Name: ref.Name}, true
}

// Steps is the state of an update that goes step by step.
type Steps struct {
	// Current is the pod hash that is being rolled out, and Stable the one that an abort returns to.
	Current, Stable string
	// ActiveService is set for a blue-green update. Active is the pod hash, if any, that it selects by HashLabel.
	ActiveService, Active, HashLabel string
	// PausedAt is empty unless the update waits at one pause for a promotion.
	PausedAt                 v1alpha1.Phase
	Aborted, PromotingInFull bool
}

// Move is a way to steer an update.
type Move string

// The moves.
const (
	Stay          Move = ""
	Abort         Move = "abort"
	Retry         Move = "retry"
	Promote       Move = "promote"
	PromoteInFull Move = "promote in full"
)

// Key names a workload or an app.
type Key struct {
	Namespace, Kind, Name string
}

// KeyOf returns the workload's key.
func KeyOf(w Workload) Key {
	return Key{Namespace: w.Object().GetNamespace(), Kind: w.Kind(), Name: w.Object().GetName()}
}

// ObjectKey returns the key without its kind.
func (k Key) ObjectKey() types.NamespacedName {
	return types.NamespacedName{Namespace: k.Namespace, Name: k.Name}
}

// String returns kind/name as kubectl writes it.
func (k Key) String() string { return strings.ToLower(k.Kind) + "/" + k.Name }
