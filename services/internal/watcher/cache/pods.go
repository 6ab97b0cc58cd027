package cache

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Pods reads the pods of workloads, and finds the workload of a pod.
type Pods struct{ *Objects }

// podOwner is an object that owns pods, with the hash that they count under. With no hash, each pod's label has it.
type podOwner struct {
	uid  types.UID
	hash string
}

// Of returns the workload's pods that have not ended. An experiment's count as pods of the revision that it tries out.
func (i *Pods) Of(ctx context.Context, v release.View) ([]release.Pod, error) {
	owners, err := i.experimentSets(ctx, v.Workload)
	if err != nil {
		return nil, err
	}
	owners = append(owners, podOwner{uid: v.Workload.Object().GetUID()})
	for _, r := range v.Revisions {
		owners = append(owners, podOwner{r.UID, r.Hash})
	}
	var pods []release.Pod
	for _, owner := range owners {
		owned, err := i.activePods(ctx, string(owner.uid))
		if err != nil {
			return nil, err
		}
		for _, pod := range owned {
			pods = append(pods, release.Pod{
				Pod: pod, Hash: cmp.Or(owner.hash, pod.Labels[appsv1.ControllerRevisionHashLabelKey]),
				Node: pod.Spec.NodeName,
			})
		}
	}
	return pods, nil
}

// activePods returns the pods that have not ended, under one key of the owner index.
func (i *Pods) activePods(ctx context.Context, entry string) (pods []*corev1.Pod, _ error) {
	var list corev1.PodList
	if err := i.Source.List(ctx, &list, client.MatchingFields{byOwner: entry}); err != nil {
		return nil, fmt.Errorf("list pods: %w", err)
	}
	for n := range list.Items {
		if pod := &list.Items[n]; !ended(pod) {
			pods = append(pods, pod)
		}
	}
	return pods, nil
}

func ended(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// Leaving returns the pods of the workload's name that are being deleted, or will be because their owner is gone.
func (i *Pods) Leaving(ctx context.Context, v release.View) (pods []release.Pod, _ error) {
	key := workload.KeyOf(v.Workload)
	named, err := i.activePods(ctx, namesakes(key.Namespace, key.Name))
	if err != nil {
		return nil, err
	}
	for _, pod := range named {
		switch leaves, err := i.leaves(ctx, v, pod); {
		case err != nil:
			return nil, err
		case leaves:
			_, hash := NamesOf(pod)
			pods = append(pods, release.Pod{Pod: pod, Hash: hash})
		}
	}
	return pods, nil
}

// FromAPIServer returns the pods of a Deployment that have not ended, as the API server has them.
// Their hashes are left out.
func (i *Pods) FromAPIServer(ctx context.Context, w workload.Workload) (pods []release.Pod, _ error) {
	var list corev1.PodList
	selector, err := metav1.LabelSelectorAsSelector(w.Selector())
	if err == nil {
		err = i.Live.List(ctx, &list, client.InNamespace(w.Object().GetNamespace()),
			client.MatchingLabelsSelector{Selector: selector})
	}
	for n := range list.Items {
		pod := &list.Items[n]
		if name, _ := NamesOf(pod); name == w.Object().GetName() && !ended(pod) {
			pods = append(pods, release.Pod{Pod: pod})
		}
	}
	return pods, err
}

// leaves is false for a running pod of the workload, of a namesake of another kind, and of an orphaned ReplicaSet.
func (i *Pods) leaves(ctx context.Context, v release.View, pod *corev1.Pod) (bool, error) {
	controller := metav1.GetControllerOfNoCopy(pod).UID
	isOwn := slices.ContainsFunc(v.Revisions, func(r workload.Revision) bool { return r.UID == controller })
	if deleted := pod.DeletionTimestamp != nil; deleted || isOwn {
		return deleted, nil
	}
	owner, err := i.OwnerOf(ctx, pod, Live)
	if apierrors.IsNotFound(err) || apierrors.IsResourceExpired(err) {
		return true, nil
	}
	return owner != nil && owner.Key == workload.KeyOf(v.Workload) && owner.UID != v.Workload.Object().GetUID(), err
}

// experimentSets returns the ReplicaSets of the workload's experiments.
func (i *Pods) experimentSets(ctx context.Context, w workload.Workload) ([]podOwner, error) {
	experiments := kinds.Named(w.Kind()).Experiments
	if experiments == nil {
		return nil, nil
	}
	list := experiments.NewList()
	if err := i.Source.List(ctx, list, ownedBy(w.Object().GetUID())); err != nil {
		return nil, fmt.Errorf("list %ss: %w", experiments.Kind, err)
	}
	var owners []podOwner
	for _, experiment := range list.Items {
		sets, err := i.revisions(ctx, workload.ReplicaSets, &experiment)
		if err != nil {
			return nil, err
		}
		for _, rs := range sets {
			owners = append(owners, podOwner{rs.UID, experiment.Labels[experiments.HashLabel]})
		}
	}
	return owners, nil
}

// Warnings returns the Events that may say why the workload's pods are not ready. The view has its pods.
func (i *Pods) Warnings(ctx context.Context, v release.View) ([]corev1.Event, error) {
	podHash, obj := v.PodHash(), v.Workload.Object()
	revision, _ := v.Revisions.Find(podHash)
	about := []types.UID{obj.GetUID(), revision.UID}
	for _, pod := range v.Pods {
		if !pod.Ready() {
			about = append(about, pod.UID)
		}
	}
	var warnings []corev1.Event
	for _, uid := range about {
		var list corev1.EventList
		ofSubject := client.MatchingFields{bySubject: string(uid)}
		if err := i.Source.List(ctx, &list, client.InNamespace(obj.GetNamespace()), ofSubject); err != nil {
			return nil, fmt.Errorf("list Events: %w", err)
		}
		warnings = append(warnings, list.Items...)
	}
	return warnings, nil
}
