// Package kinds is the registry of the kinds of workload.
package kinds

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/argo"
	"github.com/bookend-dev/bookend/services/internal/workload/builtin"
)

// All has one line for each kind.
var All = []*workload.Kind{
	builtin.Deployment,
	builtin.StatefulSet,
	builtin.DaemonSet,
	argo.Rollout,
}

// Named returns the kind that has this name, or nil.
func Named(name string) *workload.Kind {
	for _, k := range All {
		if k.Kind == name {
			return k
		}
	}
	return nil
}

// OfOwner returns the kind that an owner reference is of, or nil.
// With experiment set, the owner is one of that kind's experiments.
func OfOwner(ref *metav1.OwnerReference) (kind *workload.Kind, experiment bool) {
	if ref == nil {
		return nil, false
	}
	owner := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
	for _, k := range All {
		experiment := k.Experiments != nil && k.Experiments.GroupVersionKind == owner
		if experiment || k.GroupVersionKind == owner {
			return k, experiment
		}
	}
	return nil, false
}

// Wrap returns the object as a workload, or nil if it is none.
func Wrap(obj workload.Object) workload.Workload {
	for _, k := range All {
		if w := k.Wrap(obj); w != nil {
			return w
		}
	}
	return nil
}

// Parse reads the kind of a workload or an app as kubectl does: in any case, plural or short, with or without its
// group.
func Parse(typed string) (string, error) {
	name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(typed)), ".")
	var known []string
	for _, k := range All {
		singular := strings.ToLower(k.Kind)
		if name == singular || name == k.Resource || name == k.ShortName {
			return k.Kind, nil
		}
		known = append(known, singular)
	}
	if name == "app" || name == "apps" || name == "bkapp" {
		return workload.KindApp, nil
	}
	return "", fmt.Errorf("%q is not a kind of workload: use %s or app", typed, strings.Join(known, ", "))
}
