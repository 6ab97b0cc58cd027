package cache

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// The cache's indexes.
const (
	byOwner    = "owner"
	byWorkload = "workload"
	byReferent = "referent"
	bySubject  = "subject"
)

// Index returns the index that the inventory needs on objects of this type. Its name is empty if it needs none.
func Index(obj client.Object) (string, client.IndexerFunc) {
	switch obj.(type) {
	case *corev1.Pod, *appsv1.ReplicaSet, *appsv1.ControllerRevision, *metav1.PartialObjectMetadata:
		return byOwner, func(o client.Object) []string {
			owner := metav1.GetControllerOfNoCopy(o)
			switch pod, isPod := o.(*corev1.Pod); {
			case isPod && owner != nil:
				name, _ := NamesOf(pod)
				return []string{string(owner.UID), namesakes(pod.Namespace, name)}
			case owner != nil:
				return []string{string(owner.UID)}
			case isPod && pod.Labels[appsv1.ControllerRevisionHashLabelKey] == "":
				return nil
			}
			return []string{orphans(o.GetNamespace())}
		}
	case *corev1.Event:
		return bySubject, func(o client.Object) []string {
			if e, _ := o.(*corev1.Event); e.InvolvedObject.UID != "" {
				return []string{string(e.InvolvedObject.UID)}
			}
			return nil
		}
	case *v1alpha1.Release:
		return byWorkload, func(o client.Object) []string {
			rel, _ := o.(*v1alpha1.Release)
			return releaseKeys(rel)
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

// active stands in the index by workload for the Releases that are not at rest.
const active = "active"

func releaseKeys(rel *v1alpha1.Release) []string {
	keys := append(waitKeys(rel), release.KeyOf(rel).String())
	if !atRest(rel) {
		keys = append(keys, active)
	}
	return keys
}

// atRest reports whether a Release is of interest to nobody but its own workload.
// While it has an owner, the garbage collector says when that workload is gone.
func atRest(rel *v1alpha1.Release) bool {
	isKept := rel.DeletionTimestamp == nil && len(rel.OwnerReferences) > 0
	isOver := rel.Status.Ended == decide.EndSuperseded && decide.Idle(rel) && len(rel.Status.Outbox) == 0
	return isKept && isOver && len(waitKeys(rel)) == 0
}

// waitKeys have the index by workload find a Release by what it holds or waits for.
func waitKeys(rel *v1alpha1.Release) (keys []string) {
	for _, claim := range lock.ClaimsOf(rel) {
		keys = append(keys, claiming(claim.Lock))
	}
	for i := range rel.Status.Tasks {
		if wait := rel.Status.Tasks[i].Wait; wait != nil {
			for _, other := range wait.Workloads {
				keys = append(keys, awaiting(workload.Key{Kind: other.Kind, Name: other.Name}))
			}
		}
	}
	return keys
}

func claiming(lock string) string      { return "claims " + lock }
func awaiting(key workload.Key) string { return "awaits " + key.String() }

func ownedBy(uid types.UID) client.ListOption { return client.MatchingFields{byOwner: string(uid)} }

// namesakes stands in the index by owner for the pods of every workload of one name. Their owner may be gone.
func namesakes(namespace, name string) string { return namespace + "/" + name }

// orphans is the owner index's key for the revisions and pods that a deleted workload has left with no owner.
func orphans(namespace string) string { return "orphans of " + namespace }

// NamesOf returns the name of a pod's workload and its template's hash, as far as the pod itself shows them.
func NamesOf(pod *corev1.Pod) (workload, hash string) {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil {
		return "", pod.Labels[appsv1.ControllerRevisionHashLabelKey]
	}
	if at := strings.LastIndex(owner.Name, "-"); isReplicaSet(owner) && at > 0 {
		return owner.Name[:at], owner.Name[at+1:]
	}
	return owner.Name, pod.Labels[appsv1.ControllerRevisionHashLabelKey]
}
