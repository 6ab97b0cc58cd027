package store

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

const (
	// parkAfter is how long a namespace that is being deleted waits for NATS.
	parkAfter = 5 * time.Second
	// parkingTakes is far longer than the two writes that park a Release.
	parkingTakes = time.Minute
	// parkedStream is the epoch of no stream, so that a parked request goes to no runner.
	parkedStream = "parked"
)

// parkIfDue lets a namespace be deleted while NATS is away. It moves the unpublished events into a Release in the
// watcher's own namespace, and reports whether it did. That Release is published and removed like any other of a
// deleted workload.
func (l Retirer) parkIfDue(ctx context.Context, ns *corev1.Namespace) (bool, error) {
	head := l.History.Head()
	if ns.DeletionTimestamp == nil || ns.Name == l.Namespace || head.Status.Ended == "" || !decide.Idle(head) {
		return false, nil
	}
	if l.WaitsUntil(ns.DeletionTimestamp.Add(parkAfter)) {
		return false, nil
	}
	parked := &v1alpha1.Release{Spec: head.Spec}
	parked.Namespace, parked.Name, parked.Finalizers = l.Namespace, head.Name, []string{v1alpha1.Finalizer}
	parked.Spec.Actions = nil
	err := l.Cluster.CreateRelease(ctx, parked)
	if apierrors.IsAlreadyExists(err) {
		err = l.Inventory.Live.Get(ctx, client.ObjectKeyFromObject(parked), parked)
	}
	if err == nil {
		parked.Status = *head.Status.DeepCopy()
		parked.Status.Stream, parked.Status.Outbox, parked.Status.Answers = parkedStream, nil, nil
		parked.Status.Message = "its namespace " + ns.Name + " was deleted, and its last events wait for NATS"
		for _, rel := range l.History {
			parked.Status.Outbox = append(parked.Status.Outbox, l.unpublished(rel)...)
		}
		err = l.Cluster.UpdateStatus(ctx, parked)
	}
	if err != nil {
		return false, fmt.Errorf("keep the events of Release %s: %w", head.Name, err)
	}
	return true, nil
}

// isBeingParked reports whether the ledger's Release has yet to get its events from another session.
func (l Retirer) isBeingParked() bool {
	head := l.History.Head()
	return l.Key.Namespace == l.Namespace && !release.Begun(head) &&
		l.WaitsUntil(head.CreationTimestamp.Add(parkingTakes))
}
