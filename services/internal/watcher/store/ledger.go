package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Ledger is the Releases of one workload or app during a session. Its History follows each write.
type Ledger struct {
	*Session
	History release.History
}

// Ledger returns the ledger of one workload or app. After a delete and a create, two of them have the same key.
func (s *Session) Ledger(history release.History) *Ledger {
	s.head = history.Head()
	return &Ledger{Session: s, History: slices.Clone(history)}
}

// Create stores the next Release, which has not begun.
func (l *Ledger) Create(ctx context.Context, spec v1alpha1.ReleaseSpec, owner metav1.OwnerReference) error {
	spec.Workload, spec.Number = v1alpha1.WorkloadRef{Kind: l.Key.Kind, Name: l.Key.Name, UID: owner.UID}, 1
	if head := l.History.Head(); head != nil {
		spec.Number = head.Spec.Number + 1
	}
	rel := &v1alpha1.Release{Spec: spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: l.Key.Namespace, Name: decide.ReleaseName(spec.Workload, spec.Number),
		Finalizers: []string{v1alpha1.Finalizer}, OwnerReferences: []metav1.OwnerReference{owner},
	}}
	return l.afterWrite(ctx, "create", rel, l.Cluster.CreateRelease(ctx, rel))
}

// afterWrite puts a Release that the API server returned into the history.
// If the write failed because the cache was behind, it reads the Release afresh for the next session.
func (l *Ledger) afterWrite(ctx context.Context, verb string, rel *v1alpha1.Release, err error) error {
	if err != nil {
		var readErr error
		if CacheWasBehind(err) {
			_, readErr = l.reread(ctx, rel)
		}
		return errors.Join(fmt.Errorf("%s Release %s: %w", verb, rel.Name, err), readErr)
	}
	l.Inventory.Releases.Wrote(rel)
	if at := slices.IndexFunc(l.History, func(r *v1alpha1.Release) bool { return r.Name == rel.Name }); at >= 0 {
		l.History[at] = rel
	} else {
		l.History = append(l.History, rel)
	}
	l.head = l.History.Head()
	return nil
}

// CacheWasBehind reports whether a write failed because it was made from an old read.
func CacheWasBehind(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err)
}

// reread reports whether the API server has something newer than rel.
func (s *Session) reread(ctx context.Context, rel *v1alpha1.Release) (bool, error) {
	live := &v1alpha1.Release{}
	if err := s.Inventory.Live.Get(ctx, client.ObjectKeyFromObject(rel), live); err != nil {
		if apierrors.IsNotFound(err) {
			s.Inventory.Releases.Forget(rel)
		}
		return false, client.IgnoreNotFound(err)
	}
	s.Inventory.Releases.Wrote(live)
	return live.ResourceVersion != rel.ResourceVersion, nil
}

// Each of these has one job on a ledger.
type (
	// Decider offers a release its facts.
	Decider struct{ *Ledger }
	// preparer gives a due task what it needs to start: its lock, its pod, or the objects that it waits for.
	preparer struct{ *Ledger }
	// Publisher sends the stored events to NATS.
	Publisher struct{ *Ledger }
	// Announcer writes the Kubernetes Events that `kubectl describe` shows.
	Announcer struct{ *Ledger }
	// Retirer ends the releases of what is deleted, or is no longer managed.
	Retirer struct{ *Ledger }
)
