// Package workload gives Deployments, StatefulSets, DaemonSets and Rollouts one shape.
package workload

import (
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// The kinds of workload.
const (
	KindDeployment  = "Deployment"
	KindStatefulSet = "StatefulSet"
	KindDaemonSet   = "DaemonSet"
	KindRollout     = "Rollout"
)

// KindApp is no workload, but has releases like one.
const KindApp = "App"

// Workload wraps one API object. Its setters change that object.
type Workload interface {
	Object() client.Object
	Kind() string
	// Template is nil for a Rollout whose workloadRef is not resolved.
	Template() *corev1.PodTemplateSpec
	Replicas() int32
	// Paused reports whether a person told the controller to leave new templates alone.
	Paused() bool
	// Observed reports whether the controller has seen this generation.
	Observed() bool
	// PodHash returns the controller's hash of the template, or nothing if it has made no revision of it yet.
	PodHash(Revisions) string
	// Progress says how far the template's pods have come.
	Progress() *pb.Observation
	// ProgressDeadline is zero for a kind that has none.
	ProgressDeadline() time.Duration
	// CheckPause returns why tasks cannot run at this pause.
	CheckPause(v1alpha1.Phase) error

	Strategy() Strategy
	SetStrategy(Strategy)
	// Pin returns the strategy that keeps every old pod, if this one of the user's needs replacing.
	Pin(user Strategy) (Strategy, bool)
}

// Builtin wraps a Deployment, StatefulSet or DaemonSet, and returns nil for anything else.
func Builtin(obj client.Object) Workload {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return deployment{o}
	case *appsv1.StatefulSet:
		return statefulSet{o}
	case *appsv1.DaemonSet:
		return daemonSet{o}
	}
	return nil
}

// ParseKind reads a kind as kubectl does: in any case, plural or short, with or without its group.
func ParseKind(typed string) (string, error) {
	name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(typed)), ".")
	switch name {
	case "deployment", "deployments", "deploy":
		return KindDeployment, nil
	case "statefulset", "statefulsets", "sts":
		return KindStatefulSet, nil
	case "daemonset", "daemonsets", "ds":
		return KindDaemonSet, nil
	case "rollout", "rollouts", "ro":
		return KindRollout, nil
	case "app", "apps", "bkapp":
		return KindApp, nil
	}
	return "", fmt.Errorf("%q is not a kind of workload: use deployment, statefulset, daemonset, rollout or app", typed)
}

// Key names a workload.
type Key struct {
	Namespace, Kind, Name string
}

// KeyOf returns the workload's key.
func KeyOf(w Workload) Key {
	return Key{Namespace: w.Object().GetNamespace(), Kind: w.Kind(), Name: w.Object().GetName()}
}

// ObjectKey returns the key without its kind.
func (k Key) ObjectKey() client.ObjectKey {
	return client.ObjectKey{Namespace: k.Namespace, Name: k.Name}
}

// String returns kind/name as kubectl writes it.
func (k Key) String() string { return strings.ToLower(k.Kind) + "/" + k.Name }

// WaitingForPods is the usual reason for a workload not to be live.
const WaitingForPods = "every replica to be updated and available"

func noPauses(kind string, phase v1alpha1.Phase) error {
	return fmt.Errorf("%s%s needs an Argo Rollout: a %s has no pauses", v1alpha1.Prefix, phase, kind)
}
