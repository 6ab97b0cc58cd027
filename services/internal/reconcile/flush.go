package reconcile

import (
	"context"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
)

const (
	// clearAfter leaves time for the next decision's write to empty the outbox at no cost.
	clearAfter    = 5 * time.Second
	defaultJobTTL = 24 * time.Hour
)

func (p *pass) unpublished(rel *v1alpha1.Release) []v1alpha1.OutboxEntry {
	at := slices.IndexFunc(rel.Status.Outbox, func(e v1alpha1.OutboxEntry) bool { return e.Sequence > p.memo.published[rel.UID] })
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
	var ended []event.Event
	var err error
	for _, rel := range p.history {
		var sent bool
		if sent, err = p.publish(ctx, rel, &ended); !sent {
			break
		}
	}
	for _, e := range ended {
		if ttlErr := p.letJobExpire(ctx, e); err == nil {
			err = ttlErr
		}
	}
	if err != nil {
		return err
	}
	return p.clearOutboxes(ctx)
}

// publish reports whether all of the release's events are out. It adds to ended those that record the end of a Job.
func (p *pass) publish(ctx context.Context, rel *v1alpha1.Release, ended *[]event.Event) (bool, error) {
	for _, entry := range p.unpublished(rel) {
		stream := p.epoch.get()
		if stream == "" {
			// Every workload is queued when the stream is back.
			return false, nil
		}
		s, err := subject.Parse(entry.Subject)
		if err == nil && s.Type == subject.TaskRequested && rel.Status.Stream != stream {
			if rel == p.history.Head() && len(decide.OutstandingAttempts(rel)) > 0 {
				// The stream came back during this pass. The next one deals with that.
				return false, nil
			}
			if rel.Status.Stream != "" {
				entry, err = defused(entry)
			}
		}
		if err == nil {
			err = p.Bus.Publish(ctx, entry.Subject, entry.ID, []byte(entry.Body))
		}
		if err != nil {
			return false, err
		}
		p.memo.published[rel.UID], p.memo.publishedAt = entry.Sequence, time.Now()
		if s.Type == subject.TaskRecorded {
			if e, err := event.Decode([]byte(entry.Body)); err == nil && endsJob(e) {
				*ended = append(*ended, e)
			}
		}
	}
	return true, nil
}

func endsJob(e event.Event) bool {
	return e.Data.GetResult() != nil && e.Data.GetRun().GetExecutor() == string(v1alpha1.ExecutorJob)
}

// letJobExpire comes only after the result is recorded: until then the Job is what keeps the attempt from running again.
// A Job that misses it goes with its Release.
func (p *pass) letJobExpire(ctx context.Context, e event.Event) error {
	ttl := int32(defaultJobTTL.Seconds())
	if p.current {
		planned, err := p.plan(ctx)
		if err != nil {
			return err
		}
		if def, found := planned.Definition(v1alpha1.Phase(e.Data.GetRun().GetPhase()), e.Data.GetRun().GetTask()); found && def.Job != nil && def.Job.TTLSecondsAfterFinished != nil {
			ttl = *def.Job.TTLSecondsAfterFinished
		}
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: e.Data.GetRun().GetId()}}
	change := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"ttlSecondsAfterFinished":%d}}`, ttl))
	if err := p.Client.Patch(ctx, job, change); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("set the TTL of Job %s: %w", job.Name, err)
	}
	return nil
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
