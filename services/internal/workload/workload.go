// Package workload gives every kind of workload one shape. It has no client, so the pure rules can use it.
package workload

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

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

// Workload wraps one API object. Its setters change that object. What only some kinds can do is in capabilities.go.
type Workload interface {
	Object() Object
	Kind() string
	// Copy returns a workload that is safe to change.
	Copy() Workload

	// Template is nil for a Referrer whose reference is not resolved.
	Template() *corev1.PodTemplateSpec
	// Selector is that of its pods. It may be nil for a Referrer.
	Selector() *metav1.LabelSelector
	Replicas() int32
	// Observed reports whether the controller has seen this generation.
	Observed() bool
	// Progress says how far the pods of the template have come. podHash is empty until the template has a revision.
	Progress(podHash string) *pb.Observation

	// StatusOverride returns the override that the status has now, without its message.
	StatusOverride() StatusOverride
	// OverrideStatus writes an override into the status, in place of any other.
	OverrideStatus(o StatusOverride, now time.Time)

	Strategy() Strategy
	SetStrategy(Strategy)
	// Pin returns the strategy that keeps every old pod, in place of the user's. It leaves HistoryLimit to the caller.
	Pin(user Strategy) Strategy
}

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
