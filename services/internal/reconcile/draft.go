package reconcile

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/outbox"
)

// draft is a Release with decisions that are not stored yet. Nothing may act on them until they are.
type draft struct {
	*v1alpha1.Release
	events []event.Event
	// urgent is set once it has a change that must not wait.
	urgent bool
}

func newDraft(rel *v1alpha1.Release) *draft { return &draft{Release: rel.DeepCopy()} }

func (d *draft) apply(fact *pb.Fact) []event.Event {
	ended, order := d.Status.Ended, d.Status.Order
	events := decide.Apply(d.Release, fact, time.Now())
	d.events = append(d.events, events...)
	d.urgent = d.urgent || d.Status.Ended != ended || d.Status.Order != order ||
		slices.ContainsFunc(events, func(e event.Event) bool { return !informs(e, d.Release) })
	return events
}

// commit stores the new state and its events in one write. Its resourceVersion fences a deposed leader.
func (p *pass) commit(ctx context.Context, d *draft) error {
	if !d.urgent && len(d.events) == 0 {
		return nil
	}
	d.Status.Outbox = p.unpublished(d.Release)
	if err := outbox.Add(d.Release, d.events); err != nil {
		return err
	}
	if err := p.Client.Status().Update(ctx, d.Release); err != nil {
		return errors.Join(fmt.Errorf("store Release %s: %w", d.Name, err), p.catchUp(ctx, d.Release, err))
	}
	if d.urgent && len(d.events) > 0 {
		p.pace.count()
	}
	p.stored(d.Release)
	if len(d.Status.Outbox) == 0 {
		delete(p.memo.published, d.UID)
	}
	for _, e := range d.events {
		slog.Log(ctx, logLevel(e), string(e.Type()), "namespace", p.key.Namespace, "workload", p.key.String(),
			"release", e.Data.GetRelease().GetNumber(), "message", e.Data.GetMessage())
		p.Decided(e)
		p.announce(e)
	}
	return nil
}

func logLevel(e event.Event) slog.Level {
	switch e.Type() {
	case subject.ReleaseStarted, subject.ReleaseSucceeded, subject.ReleaseFailed, subject.ReleaseActed, subject.ReleaseSlipped:
		return slog.LevelInfo
	}
	return slog.LevelDebug
}

// stored puts a Release that the API server returned in place of the one in history.
func (p *pass) stored(rel *v1alpha1.Release) {
	p.Inventory.Wrote(rel)
	if at := slices.IndexFunc(p.history, func(r *v1alpha1.Release) bool { return r.Name == rel.Name }); at >= 0 {
		p.history[at] = rel
	} else {
		p.history = append(p.history, rel)
	}
}

// catchUp reads a Release afresh if a write failed because the cache was behind.
func (p *pass) catchUp(ctx context.Context, rel *v1alpha1.Release, cause error) error {
	if !apierrors.IsConflict(cause) && !apierrors.IsAlreadyExists(cause) && !apierrors.IsNotFound(cause) {
		return nil
	}
	_, err := p.reread(ctx, rel)
	return err
}

// reread reports whether the API server has something newer than rel.
func (p *pass) reread(ctx context.Context, rel *v1alpha1.Release) (bool, error) {
	live := &v1alpha1.Release{}
	if err := p.Inventory.Live.Get(ctx, client.ObjectKeyFromObject(rel), live); err != nil {
		if apierrors.IsNotFound(err) {
			p.Inventory.Forget(rel)
		}
		return false, client.IgnoreNotFound(err)
	}
	p.Inventory.Wrote(live)
	return live.ResourceVersion != rel.ResourceVersion, nil
}
