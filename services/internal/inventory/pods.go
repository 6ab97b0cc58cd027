package inventory

import (
	"context"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

const kindReplicaSet = "ReplicaSet"

// Pod is a workload's pod, with the hash of the template on whose release it depends.
type Pod struct {
	*corev1.Pod
	Hash string
}

// Owner is the workload and the revision that an object belongs to.
type Owner struct {
	workload.Key
	UID  types.UID
	Hash string
}

// Revisions returns the workload's ReplicaSets or ControllerRevisions.
func (i *Inventory) Revisions(ctx context.Context, w workload.Workload) (workload.Revisions, error) {
	if w.Kind() == workload.KindDeployment || w.Kind() == workload.KindRollout {
		return i.replicaSets(ctx, w.Object().GetUID())
	}
	var list appsv1.ControllerRevisionList
	if err := i.cache.List(ctx, &list, ownedBy(w.Object().GetUID())); err != nil {
		return nil, fmt.Errorf("list ControllerRevisions: %w", err)
	}
	revisions := make(workload.Revisions, len(list.Items))
	for n := range list.Items {
		revisions[n] = revisionOf(&list.Items[n])
	}
	return revisions, nil
}

func (i *Inventory) replicaSets(ctx context.Context, owner types.UID) (workload.Revisions, error) {
	var list appsv1.ReplicaSetList
	if err := i.cache.List(ctx, &list, ownedBy(owner)); err != nil {
		return nil, fmt.Errorf("list ReplicaSets: %w", err)
	}
	revisions := make(workload.Revisions, len(list.Items))
	for n := range list.Items {
		revisions[n] = revisionOf(&list.Items[n])
	}
	return revisions, nil
}

func ownedBy(uid types.UID) client.ListOption { return client.MatchingFields{byOwner: string(uid)} }

// Pods returns the workload's pods that have not ended. An Experiment's count as pods of the canary that it tries out.
func (i *Inventory) Pods(ctx context.Context, w workload.Workload, revisions workload.Revisions) ([]Pod, error) {
	hashes := map[types.UID]string{w.Object().GetUID(): ""}
	for _, r := range revisions {
		hashes[r.UID] = r.Hash
	}
	if w.Kind() == workload.KindRollout {
		experiments, err := argo.ListExperiments(ctx, i.cache, ownedBy(w.Object().GetUID()))
		if err != nil {
			return nil, err
		}
		for _, e := range experiments {
			sets, err := i.replicaSets(ctx, e.UID)
			if err != nil {
				return nil, err
			}
			for _, rs := range sets {
				hashes[rs.UID] = e.Labels[argo.HashLabel]
			}
		}
	}
	var pods []Pod
	for owner, hash := range hashes {
		var list corev1.PodList
		if err := i.cache.List(ctx, &list, ownedBy(owner)); err != nil {
			return nil, fmt.Errorf("list pods: %w", err)
		}
		for n := range list.Items {
			pod := Pod{Pod: &list.Items[n], Hash: hash}
			if hash == "" {
				pod.Hash = pod.Labels[appsv1.ControllerRevisionHashLabelKey]
			}
			if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
				pods = append(pods, pod)
			}
		}
	}
	return pods, nil
}

// OwnerOf follows an object's controllers up to a workload, and returns nil if they lead to none.
// With live set it asks the API server for a link that the cache lacks; without, such a link leads to none.
func (i *Inventory) OwnerOf(ctx context.Context, obj client.Object, live bool) (*Owner, error) {
	namespace, hash := obj.GetNamespace(), obj.GetLabels()[appsv1.ControllerRevisionHashLabelKey]
	for range 3 {
		ref := metav1.GetControllerOfNoCopy(obj)
		if ref == nil {
			break
		}
		var next client.Object
		switch {
		case ref.Kind == kindReplicaSet && ref.APIVersion == appsv1.SchemeGroupVersion.String():
			next = &appsv1.ReplicaSet{}
		case ref.Kind == argo.KindExperiment && strings.HasPrefix(ref.APIVersion, argo.Group) && i.rolloutsReadable(ctx, live):
			next = argo.NewExperiment()
		case kinds.New(ref.Kind).Kind() == ref.Kind && ref.APIVersion == kinds.APIVersion(ref.Kind):
			return &Owner{Key: workload.Key{Namespace: namespace, Kind: ref.Kind, Name: ref.Name}, UID: ref.UID, Hash: hash}, nil
		default:
			return nil, nil
		}
		if found, err := i.link(ctx, namespace, ref, next, live); !found {
			return nil, err
		}
		obj, hash = next, next.GetAnnotations()[slimHash]
		if ref.Kind == argo.KindExperiment {
			hash = next.GetLabels()[argo.HashLabel]
		}
	}
	return nil, nil
}

func (i *Inventory) rolloutsReadable(ctx context.Context, live bool) bool {
	return i.HasRollouts() || live && i.StartRollouts(ctx) == nil
}

func (i *Inventory) link(ctx context.Context, namespace string, ref *metav1.OwnerReference, into client.Object, live bool) (bool, error) {
	key := client.ObjectKey{Namespace: namespace, Name: ref.Name}
	err := i.cache.Get(ctx, key, into)
	if err == nil && into.GetUID() == ref.UID {
		return true, nil
	}
	if !live {
		return false, nil
	}
	// What the cache gave shares its maps with the cache, so it must not be decoded into.
	if rs, ok := into.(*appsv1.ReplicaSet); ok {
		*rs = appsv1.ReplicaSet{}
	} else if e, ok := into.(*metav1.PartialObjectMetadata); ok {
		*e = *argo.NewExperiment()
	}
	if err = i.Live.Get(ctx, key, into); err == nil && into.GetUID() != ref.UID {
		err = apierrors.NewResourceExpired("it was replaced")
	}
	if err != nil {
		return false, fmt.Errorf("read %s %s: %w", ref.Kind, ref.Name, err)
	}
	_, err = slim(into)
	return err == nil, err
}
