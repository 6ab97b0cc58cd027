package store

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
)

// clearAfter returns how long published events stay in a Release. While it is under way, the next decision's write
// usually removes them.
func clearAfter(rel *v1alpha1.Release) time.Duration {
	if rel.Status.State.Finished() {
		return 5 * time.Second
	}
	return 30 * time.Second
}

// unpublished returns the entries of the outbox that have an event to publish.
func (l *Ledger) unpublished(rel *v1alpha1.Release) []v1alpha1.OutboxEntry {
	return outbox.After(rel.Status.Outbox, l.memo.published[rel.UID])
}

func (l *Ledger) hasUnpublished(rel *v1alpha1.Release) bool { return len(l.unpublished(rel)) > 0 }

// allPublished reports whether every stored event is in the stream.
func (l *Ledger) allPublished() bool { return !slices.ContainsFunc(l.History, l.hasUnpublished) }

// Publish sends the stored events in order, and later takes them out of their Releases.
func (l Publisher) Publish(ctx context.Context) error {
	l.leaveLine()
	for _, rel := range l.History {
		for _, entry := range l.unpublished(rel) {
			sent, err := l.publishEntry(ctx, rel, entry)
			if err != nil {
				return err
			}
			if !sent {
				return l.clearOutboxes(ctx)
			}
		}
	}
	return l.clearOutboxes(ctx)
}

// publishEntry reports whether all of the entry's events are out. Each waits for the one before it: sent together,
// they could reach the stream out of order when its leader changes.
func (l Publisher) publishEntry(
	ctx context.Context, rel *v1alpha1.Release, entry v1alpha1.OutboxEntry,
) (sent bool, err error) {
	epoch := l.Stream.Epoch()
	if epoch == "" {
		// Every workload is queued when the stream is back.
		return false, nil
	}
	if rel.Status.Stream != epoch && rel == l.History.Head() && len(decide.OutstandingAttempts(rel)) > 0 {
		// The stream came back during this session, and may have lost its data. The next session checks that first.
		return false, nil
	}
	if outbox.StreamLost(&rel.Status, epoch) {
		if entry, err = outbox.WithoutPools(entry); err != nil {
			return false, err
		}
	}
	messages, err := outbox.Unpack(entry)
	for _, m := range messages {
		if m.Sequence <= l.memo.published[rel.UID] {
			continue
		}
		if l.Stream.Epoch() != epoch || !l.hasTurn(m) {
			return false, nil
		}
		if err := l.Stream.Publish(ctx, m); err != nil {
			return false, err
		}
		l.notePublished(rel, m)
	}
	return err == nil, err
}

func (l Publisher) notePublished(rel *v1alpha1.Release, m outbox.Message) {
	if l.memo.published == nil {
		l.memo.published = map[types.UID]int64{}
	}
	l.memo.published[rel.UID], l.memo.publishedAt = m.Sequence, l.Clock.Now()
}

func (l Publisher) clearOutboxes(ctx context.Context) error {
	for _, rel := range l.History {
		writeIsComing := l.memo.deferred != nil && l.memo.deferred.UID == rel.UID
		if len(rel.Status.Outbox) == 0 || l.hasUnpublished(rel) || writeIsComing {
			continue
		}
		if l.WaitsUntil(l.memo.publishedAt.Add(clearAfter(rel))) {
			return nil
		}
		d := l.newDraft(rel)
		d.urgent = true
		if err := l.Commit(ctx, d); err != nil {
			return err
		}
	}
	return nil
}
