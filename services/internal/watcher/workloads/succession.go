package workloads

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// referentRetry is how often a missing referent is looked for. Only those that are workloads are watched.
const referentRetry = 10 * time.Second

// currentRelease returns the release to work on, after starting one if the template is new. It is nil if there is none.
func (r *reconcile) currentRelease(ctx context.Context) (*store.Draft, error) {
	if r.cached.Digest == "" {
		r.WakeIn(referentRetry)
	}
	switch lifecycle.Next(r.view()) {
	case lifecycle.Continue:
		return r.Draft(), nil
	case lifecycle.Start:
		if created, err := r.createNext(ctx); !created {
			return nil, err
		}
		fallthrough
	case lifecycle.Begin:
		return r.Begin(lifecycle.Beginning(r.view(), r.plan, r.Settings)), nil
	case lifecycle.Wait:
	}
	return nil, nil
}

// createNext ends the latest release and creates the next one's Release.
func (r *reconcile) createNext(ctx context.Context) (created bool, err error) {
	// A cache that is behind another leader's Releases would show an earlier template as a new one.
	if live, err := r.liveIfUnchanged(ctx); live == nil {
		return false, err
	}
	if len(r.History) > 0 {
		if err := r.Supersede(ctx, r.Draft(), "a newer template replaced it"); err != nil {
			return false, err
		}
	}
	obj := r.cached.Workload.Object()
	evidence := lifecycle.AdoptionEvidence{
		Watched: r.watched.sawCreation(obj),
		Neighbours: func() (all []v1alpha1.Release) {
			all, err = r.Inventory.Releases.Active(ctx, r.Key.Namespace)
			return all
		},
	}
	if r.scope.Webhooks != nil {
		evidence.WebhooksSince = r.scope.Webhooks.CreationTimestamp.Time
	}
	spec := v1alpha1.ReleaseSpec{
		Template: workload.Describe(r.cached.Workload.Template()), Adopted: lifecycle.Adopts(r.view(), evidence),
	}
	if err != nil {
		return false, err
	}
	apiVersion, kind := kinds.Named(r.Key.Kind).ToAPIVersionAndKind()
	err = r.Create(ctx, spec, metav1.OwnerReference{
		APIVersion: apiVersion, Kind: kind, Name: r.Key.Name, UID: obj.GetUID(),
	})
	return err == nil, err
}

// liveIfUnchanged returns the workload as the API server has it, or nil if that is not the cached one or its template.
func (r *reconcile) liveIfUnchanged(ctx context.Context) (workload.Workload, error) {
	live, err := r.Inventory.Workload(ctx, r.Key, cache.Live)
	if live == nil || err != nil {
		return nil, err
	}
	if live.Object().GetUID() != r.cached.Workload.Object().GetUID() ||
		workload.Digest(live.Template()) != r.cached.Digest {
		return nil, nil
	}
	return live, nil
}

// showRefusal has the workload say why it has no Release, if the API server has refused that, as for a quota.
func (r *reconcile) showRefusal(ctx context.Context, err error) error {
	refusal, isAnswer := errors.AsType[*apierrors.StatusError](err)
	isRefusal := isAnswer && (apierrors.IsForbidden(refusal) || apierrors.IsInvalid(refusal) ||
		apierrors.IsBadRequest(refusal))
	if !isRefusal || r.scope.Namespace.DeletionTimestamp != nil {
		return nil
	}
	w := r.cached.Workload
	have := hold.AnnotationsOf(w.Object())
	want := have.WithRefusal(refusal)
	r.Recorder.Event(w.Object(), corev1.EventTypeWarning, "ReleaseRefused", text.Line(want.Reason))
	switch {
	case have.Status == "" || r.memo.patched != "":
		// With no status it is to be adopted, which an annotation would prevent.
		return nil
	case want != have:
		return r.annotate(ctx, want)
	}
	return r.keepServing(ctx, r.view())
}
