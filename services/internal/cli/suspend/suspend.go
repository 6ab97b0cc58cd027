// Package suspend turns Bookend off and on with only a kubeconfig. It needs neither service, nor NATS.
package suspend

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
	"github.com/bookend-dev/bookend/services/internal/workload/patch"
)

const (
	// settle is how long an API server may take to learn that a webhook was turned off or on.
	settle    = time.Second
	maxRounds = 30
)

// All turns the webhooks off, ends every release, restores every strategy and status, and lifts every gate.
func All(ctx context.Context, c client.Client, by v1alpha1.Action, progress io.Writer) error {
	annotation, err := json.Marshal(by)
	if err != nil {
		return err
	}
	if err := setSuspension(ctx, c, string(annotation)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("turn the webhooks off: %w", err)
	}
	// A running watcher does the same work, so conflicts are usual. It is done when a round finds nothing to do.
	for round := range maxRounds {
		s := sweep{client: c, annotation: string(annotation), progress: progress}
		err = errors.Join(s.releases(ctx), s.workloads(ctx), s.replicaSets(ctx), s.pods(ctx))
		if err == nil && !s.found && round > 0 {
			return nil
		}
		if !pause.For(ctx, settle) {
			return ctx.Err()
		}
	}
	return errors.Join(errors.New("the webhooks are off, but some holds remain"), err)
}

// Resume turns the webhooks on again, and returns once the API server calls them. The watcher adopts what runs.
func Resume(ctx context.Context, c client.Client) error {
	defer pause.For(ctx, settle)
	return setSuspension(ctx, c, "")
}

// setSuspension takes the annotation that says who has suspended Bookend, or nothing to resume it.
func setSuspension(ctx context.Context, c client.Client, annotation string) error {
	setConditions := func(config *webhooks.Config) { webhooks.SetSuspended(config, annotation != "") }
	err := webhooks.Edit(ctx, c, webhooks.Mutating, func(config *webhooks.Config) {
		setConditions(config)
		delete(config.Annotations, v1alpha1.SuspendedAnnotation)
		if annotation != "" {
			metav1.SetMetaDataAnnotation(&config.ObjectMeta, v1alpha1.SuspendedAnnotation, annotation)
		}
	})
	return cmp.Or(client.IgnoreNotFound(webhooks.Edit(ctx, c, webhooks.Validating, setConditions)), err)
}

type sweep struct {
	client     client.Client
	annotation string
	progress   io.Writer
	found      bool
}

// releases leaves the events in the outboxes, for a watcher to publish when there is one.
func (s *sweep) releases(ctx context.Context) error {
	var list v1alpha1.ReleaseList
	if err := s.client.List(ctx, &list); err != nil && !lookup.Absent(err) {
		return fmt.Errorf("list Releases: %w", err)
	}
	var errs []error
	for i := range list.Items {
		errs = append(errs, client.IgnoreNotFound(s.release(ctx, &list.Items[i])))
	}
	return errors.Join(errs...)
}

func (s *sweep) release(ctx context.Context, rel *v1alpha1.Release) error {
	if rel.Status.Ended == "" && rel.Status.State != "" && workload.Unreadable(rel) == nil {
		s.found = true
		for _, fact := range decide.Suspension(rel, s.annotation) {
			if err := outbox.Add(rel, decide.Apply(rel, fact, time.Now())); err != nil {
				return err
			}
		}
		if err := s.client.Status().Update(ctx, rel); err != nil {
			return fmt.Errorf("end Release %s: %w", rel.Name, err)
		}
	}
	// With no watcher, a finalizer would keep its namespace from being deleted.
	if next := rel.DeepCopy(); controllerutil.RemoveFinalizer(next, v1alpha1.Finalizer) {
		s.found = true
		return s.client.Patch(ctx, next, client.MergeFrom(rel))
	}
	return nil
}

func (s *sweep) workloads(ctx context.Context) error {
	all, err := lookup.List(ctx, s.client)
	errs := []error{err}
	for _, w := range all {
		isAnnotated := hold.NeedsWrite(w, hold.Annotations{})
		if !isAnnotated && w.StatusOverride().Reason == "" {
			continue
		}
		s.found = true
		if !isAnnotated {
			errs = append(errs,
				client.IgnoreNotFound(patch.OverrideStatus(ctx, s.client, w, workload.StatusOverride{}, time.Now())))
			continue
		}
		err := patch.Annotate(ctx, s.client, w, hold.Annotations{})
		if err == nil && hold.HasPin(w) {
			fmt.Fprintf(s.progress, "restored the strategy of %s in %s\n", workload.KeyOf(w), w.Object().GetNamespace())
		}
		errs = append(errs, client.IgnoreNotFound(err))
	}
	return errors.Join(errs...)
}

// replicaSets takes off the annotations that a controller has copied, since `kubectl rollout undo` copies them back.
func (s *sweep) replicaSets(ctx context.Context) error {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("ReplicaSetList"))
	if err := s.client.List(ctx, &list); err != nil {
		return fmt.Errorf("list ReplicaSets: %w", err)
	}
	var errs []error
	for i := range list.Items {
		rs := &list.Items[i]
		next := rs.DeepCopy()
		hold.Annotations{}.Set(next)
		if len(next.Annotations) < len(rs.Annotations) {
			s.found = true
			errs = append(errs, client.IgnoreNotFound(s.client.Patch(ctx, next, client.MergeFrom(rs))))
		}
	}
	return errors.Join(errs...)
}

func (s *sweep) pods(ctx context.Context) error {
	var list corev1.PodList
	if err := s.client.List(ctx, &list, client.MatchingFields{"status.phase": string(corev1.PodPending)}); err != nil {
		return fmt.Errorf("list pods: %w", err)
	}
	var errs []error
	for i := range list.Items {
		if pod := &list.Items[i]; hold.Gated(pod) {
			s.found = true
			err := patch.Ungate(ctx, s.client, pod)
			if err == nil {
				fmt.Fprintf(s.progress, "lifted the gate of pod %s in %s\n", pod.Name, pod.Namespace)
			}
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
