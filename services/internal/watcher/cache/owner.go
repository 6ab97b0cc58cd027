package cache

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// maxOwners is the length of the longest chain: from a pod to its ReplicaSet, an experiment and the workload.
const maxOwners = 3

// Owner is the workload and the revision that an object belongs to.
type Owner struct {
	workload.Key
	UID  types.UID
	Hash string
}

// OwnerOf follows an object's controllers up to a workload, and returns nil if they lead to none.
// With Live it asks the API server for a link that the cache lacks. With Cached, such a link leads to none.
func (i *Pods) OwnerOf(ctx context.Context, obj client.Object, f Freshness) (*Owner, error) {
	namespace, hash := obj.GetNamespace(), obj.GetLabels()[appsv1.ControllerRevisionHashLabelKey]
	for range maxOwners {
		ref := metav1.GetControllerOfNoCopy(obj)
		var err error
		switch kind, experiment := kinds.OfOwner(ref); {
		case kind != nil && !experiment:
			key := workload.Key{Namespace: namespace, Kind: ref.Kind, Name: ref.Name}
			return &Owner{Key: key, UID: ref.UID, Hash: hash}, nil
		case experiment && i.canRead(ctx, kind, f):
			obj, err = i.owner(ctx, namespace, ref, f, func() client.Object { return kind.Experiments.New() })
			if obj == nil {
				return nil, err
			}
			hash = obj.GetLabels()[kind.Experiments.HashLabel]
		case isReplicaSet(ref):
			obj, err = i.owner(ctx, namespace, ref, f, func() client.Object { return &appsv1.ReplicaSet{} })
			if obj == nil {
				return nil, err
			}
			hash = obj.GetAnnotations()[slimHash]
		default:
			return nil, nil
		}
	}
	return nil, nil
}

func isReplicaSet(ref *metav1.OwnerReference) bool {
	return ref != nil && ref.Kind == string(workload.ReplicaSets) && ref.APIVersion == appsv1.SchemeGroupVersion.String()
}

func (i *Pods) canRead(ctx context.Context, kind *workload.Kind, f Freshness) bool {
	return i.Source.Watches(kind) || f == Live && i.Source.StartWatching(ctx, kind) == nil
}

// owner reads the object that a reference names. It is nil if the cache lacks it and f is Cached.
func (i *Pods) owner(
	ctx context.Context, namespace string, ref *metav1.OwnerReference, f Freshness, empty func() client.Object,
) (client.Object, error) {
	key, obj := client.ObjectKey{Namespace: namespace, Name: ref.Name}, empty()
	if err := i.Source.Get(ctx, key, obj); err == nil && obj.GetUID() == ref.UID {
		return obj, nil
	}
	if f == Cached {
		return nil, nil
	}
	// What the cache gave shares its maps with the cache, so it must not be decoded into.
	obj = empty()
	err := i.Live.Get(ctx, key, obj)
	if err == nil && obj.GetUID() != ref.UID {
		err = apierrors.NewResourceExpired("it was replaced")
	}
	if err != nil {
		return nil, fmt.Errorf("read %s %s: %w", ref.Kind, ref.Name, err)
	}
	Slim(obj)
	return obj, nil
}
