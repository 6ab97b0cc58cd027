package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
)

// recoverFromLostStream tells the release when its attempts were requested in a stream that no longer exists.
func (l Decider) recoverFromLostStream(d *Draft) error {
	epoch := l.Stream.Epoch()
	if len(decide.OutstandingAttempts(d.Release)) == 0 && len(d.Status.Outbox) == 0 {
		d.Status.Stream = epoch
	}
	if !outbox.StreamLost(&d.Status, epoch) {
		return nil
	}
	for i, entry := range d.Status.Outbox {
		var err error
		if d.Status.Outbox[i], err = outbox.WithoutPools(entry); err != nil {
			return err
		}
	}
	d.Status.Stream, d.urgent = epoch, true
	d.Apply(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
	return nil
}

// noteStream records where requests go, before the first is sent.
func (l Decider) noteStream(d *Draft) {
	epoch := l.Stream.Epoch()
	if d.Status.Stream == "" && epoch != "" && len(decide.OutstandingAttempts(d.Release)) > 0 {
		d.Status.Stream, d.urgent = epoch, true
	}
}

// searchAfter is how long a request waits for a runner before the watcher looks whether it is still in the stream.
const searchAfter = 10 * time.Second

// recoverFromPurge tells the release when a request is gone from a stream that is still the same one.
func (l Decider) recoverFromPurge(ctx context.Context, d *Draft) {
	queued, now := decide.QueuedAttempts(d.Release), l.Clock.Now()
	if len(queued) == 0 || l.Stream.Epoch() == "" || !l.allPublished() || d.Decided() {
		l.memo.searchAt = time.Time{}
		return
	}
	l.memo.searchAt = cmp.Or(l.memo.searchAt, now.Add(searchAfter))
	if l.WaitsUntil(l.memo.searchAt) {
		return
	}
	l.memo.searchAt = now.Add(searchAfter)
	l.WakeAt(l.memo.searchAt)
	if slices.ContainsFunc(queued, func(a decide.Outstanding) bool {
		found, err := l.Stream.Last(ctx, a.Subject.String())
		return found == nil && err == nil
	}) {
		d.Apply(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
	}
}
