package cache

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// The cache's indexes.
const (
	byOwner    = "owner"
	byWorkload = "workload"
	byReferent = "referent"
)

// Index returns the index that the inventory needs on objects of this type. Its name is empty if it needs none.
func Index(obj client.Object) (string, client.IndexerFunc) {
	switch obj.(type) {
	case *corev1.Pod, *appsv1.ReplicaSet, *appsv1.ControllerRevision, *metav1.PartialObjectMetadata:
		return byOwner, func(o client.Object) []string {
			if owner := metav1.GetControllerOfNoCopy(o); owner != nil {
				return []string{string(owner.UID)}
			}
			return nil
		}
	case *v1alpha1.Release:
		return byWorkload, func(o client.Object) []string {
			rel, _ := o.(*v1alpha1.Release)
			return []string{release.KeyOf(rel).String()}
		}
	}
	if kinds.Wrap(obj) == nil {
		return "", nil
	}
	return byReferent, func(o client.Object) []string {
		if key, refers := workload.ReferredKey(kinds.Wrap(o)); refers {
			return []string{key.String()}
		}
		return nil
	}
}

func ownedBy(uid types.UID) client.ListOption { return client.MatchingFields{byOwner: string(uid)} }
