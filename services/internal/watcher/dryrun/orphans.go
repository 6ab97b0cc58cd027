package dryrun

import (
	"context"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// hasOrphans reports whether a workload that is yet to be created would find pods to adopt.
func (r *Run) hasOrphans(ctx context.Context, w workload.Workload) (bool, error) {
	if w.Object().GetUID() != "" || w.Template() == nil {
		return false, nil
	}
	var sets appsv1.ReplicaSetList
	err := r.Cluster.List(ctx, &sets, client.InNamespace(w.Object().GetNamespace()))
	return slices.ContainsFunc(sets.Items, func(rs appsv1.ReplicaSet) bool {
		// Its selector is the workload's, and one more label with the template's hash.
		same := rs.Spec.Selector.DeepCopy()
		if same != nil {
			maps.DeleteFunc(same.MatchLabels, func(key, _ string) bool { return strings.HasSuffix(key, "pod-template-hash") })
		}
		selector, _ := metav1.LabelSelectorAsSelector(same)
		return metav1.GetControllerOf(&rs) == nil && ptr.Deref(rs.Spec.Replicas, 0) > 0 &&
			selector != nil && selector.Matches(labels.Set(w.Template().Labels))
	}), err
}
