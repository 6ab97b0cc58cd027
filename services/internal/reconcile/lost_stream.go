package reconcile

import (
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/outbox"
)

// recoverFromLostStream tells the release when its attempts were requested in a stream that no longer exists.
func (p *pass) recoverFromLostStream(d *draft) error {
	now := p.epoch.get()
	if len(decide.OutstandingAttempts(d.Release)) == 0 && len(d.Status.Outbox) == 0 {
		d.Status.Stream = now
	}
	if now == "" || d.Status.Stream == "" || d.Status.Stream == now {
		return nil
	}
	for i, entry := range d.Status.Outbox {
		var err error
		if d.Status.Outbox[i], err = defused(entry); err != nil {
			return err
		}
	}
	d.Status.Stream, d.urgent = now, true
	d.apply(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
	return nil
}

// noteStream records where requests go, before the first is sent.
func (p *pass) noteStream(d *draft) {
	if now := p.epoch.get(); d.Status.Stream == "" && now != "" && len(decide.OutstandingAttempts(d.Release)) > 0 {
		d.Status.Stream, d.urgent = now, true
	}
}

// defused keeps requests out of the runners' way: the lost stream may have delivered them, and their claims are gone.
func defused(entry v1alpha1.OutboxEntry) (v1alpha1.OutboxEntry, error) {
	messages, err := outbox.Unpack(entry)
	if err != nil {
		return entry, err
	}
	events := make([]event.Event, len(messages))
	for i, m := range messages {
		if events[i], err = event.Decode(m.Body); err != nil {
			return entry, err
		}
		if events[i].Type() == subject.TaskRequested {
			events[i].Subject = decide.Defuse(events[i].Subject)
		}
	}
	return outbox.Pack(events)
}
