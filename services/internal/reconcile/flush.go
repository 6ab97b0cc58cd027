package reconcile

import (
	"context"
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/outbox"
)

// clearAfter leaves time for the next decision's write to empty the outbox at no cost.
const clearAfter = 5 * time.Second

// unpublished returns the entries of the outbox that have an event to publish.
func (p *pass) unpublished(rel *v1alpha1.Release) []v1alpha1.OutboxEntry {
	at := slices.IndexFunc(rel.Status.Outbox, func(e v1alpha1.OutboxEntry) bool { return e.Last > p.memo.published[rel.UID] })
	if at < 0 {
		return nil
	}
	return rel.Status.Outbox[at:]
}

// flushed reports whether every stored event is in the stream.
func (p *pass) flushed() bool {
	return !slices.ContainsFunc(p.history, func(rel *v1alpha1.Release) bool { return len(p.unpublished(rel)) > 0 })
}

// flush publishes the stored events in order, and later takes them out of their Releases.
func (p *pass) flush(ctx context.Context) error {
	defer p.letJobsExpire(ctx)
	if err := p.publishAll(ctx); err != nil {
		return err
	}
	return p.clearOutboxes(ctx)
}

func (p *pass) publishAll(ctx context.Context) error {
	for _, rel := range p.history {
		for _, entry := range p.unpublished(rel) {
			if sent, err := p.publish(ctx, rel, entry); !sent {
				return err
			}
		}
	}
	return nil
}

// publish reports whether all of the entry's events are out. Each waits for the one before it: sent together, they could
// reach the stream out of order when its leader changes.
func (p *pass) publish(ctx context.Context, rel *v1alpha1.Release, entry v1alpha1.OutboxEntry) (bool, error) {
	stream := p.epoch.get()
	if stream == "" {
		// Every workload is queued when the stream is back.
		return false, nil
	}
	if rel.Status.Stream != stream && rel == p.history.Head() && len(decide.OutstandingAttempts(rel)) > 0 {
		// The stream came back during this pass. The next one deals with that.
		return false, nil
	}
	var err error
	if rel.Status.Stream != stream && rel.Status.Stream != "" {
		if entry, err = defused(entry); err != nil {
			return false, err
		}
	}
	messages, err := outbox.Unpack(entry)
	for _, m := range messages {
		if m.Sequence <= p.memo.published[rel.UID] {
			continue
		}
		if p.epoch.get() != stream {
			return false, nil
		}
		if err := p.Bus.Publish(ctx, m.Subject, m.ID, m.Body); err != nil {
			return false, err
		}
		p.memo.published[rel.UID], p.memo.publishedAt = m.Sequence, time.Now()
		if s, err := subject.Parse(m.Subject); err == nil && s.Type == subject.TaskRecorded {
			p.noteEndedJob(ctx, m.Body)
		}
	}
	return err == nil, err
}

func (p *pass) clearOutboxes(ctx context.Context) error {
	for _, rel := range p.history {
		if len(rel.Status.Outbox) == 0 || len(p.unpublished(rel)) > 0 || p.memo.draft != nil && p.memo.draft.UID == rel.UID {
			continue
		}
		if p.putOff(p.memo.publishedAt, clearAfter) {
			return nil
		}
		d := newDraft(rel)
		d.urgent = true
		if err := p.commit(ctx, d); err != nil {
			return err
		}
	}
	return nil
}
