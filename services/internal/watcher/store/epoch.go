package store

import (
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
