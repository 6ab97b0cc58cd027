package runner

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
)

// claimState is what a delivery of a request allows this runner to do.
type claimState int

const (
	// finished: there is nothing to do, now or later.
	finished claimState = iota
	// won: the claim is this runner's, so it alone may start the attempt.
	won
	// adopt: another runner claimed a Job, which any runner can follow.
	adopt
	// unsure: another runner claimed it, and may be alive.
	unsure
	// orphaned: another runner claimed it, and has been silent for a whole ack wait.
	orphaned
)

// request is one delivery of task.requested.
type request struct {
	event.Event
	msg  jetstream.Msg
	meta *jetstream.MsgMetadata
}

func readRequest(msg jetstream.Msg) (*request, error) {
	e, err := bus.Decode(msg.Subject(), msg.Data())
	if err != nil {
		return nil, err
	}
	if e.Data.GetRequest().GetTimeout() == nil || e.Data.GetRequest().GetStartBy() == nil || e.Subject.RunID() == "" ||
		e.Data.GetRun().GetId() != e.Subject.RunID() || e.Data.GetWorkload().GetNamespace() != e.Subject.Namespace {
		return nil, errors.New("the request lacks its timeout or start_by, or its run or workload is not the subject's")
	}
	meta, err := msg.Metadata()
	return &request{Event: e, msg: msg, meta: meta}, err
}

func (r *request) isJob() bool { return r.Data.GetRun().GetExecutor() == string(v1alpha1.ExecutorJob) }

// reply returns an event of the runner's about this request.
func (r *request) reply(t subject.Type, data *pb.Event) event.Event {
	data.Workload, data.Release, data.Run = r.Data.GetWorkload(), r.Data.GetRelease(), r.Data.GetRun()
	return event.Event{
		ID: r.Subject.RunID() + "-" + t.Verb(), Subject: r.Subject.As(t), Time: time.Now(), TraceParent: r.TraceParent,
		Data: data,
	}
}

// claim tries to make the attempt this runner's. It also returns when the attempt was claimed.
func (p *pool) claim(ctx context.Context, r *request) (claimState, time.Time, error) {
	delivery := uint32(r.meta.NumDelivered) //nolint:gosec // It grows by one for each ack wait.
	mine := r.reply(subject.TaskStarted, &pb.Event{
		Claim: &pb.Claim{Runner: p.id, RequestSequence: r.meta.Sequence.Stream, Delivery: delivery},
	})
	filter := mine.Subject.String()
	if time.Now().Before(r.Data.GetRequest().GetStartBy().AsTime()) {
		if err := p.bus.PublishFirst(ctx, mine, filter, p.token(r)); !errors.Is(err, bus.ErrExists) {
			return won, mine.Time, err
		}
	}
	found, err := p.bus.Last(ctx, filter)
	if found == nil {
		// It is too late to start. The watcher's own deadline ends it.
		return finished, time.Time{}, err
	}
	claim := found.Data.GetClaim()
	if claim.GetRequestSequence() != r.meta.Sequence.Stream {
		// This is a second copy of the request. The first stays pending for as long as the attempt lasts.
		return finished, found.Time, nil
	}
	if claim.GetRunner() == p.id && claim.GetDelivery() == delivery {
		// An earlier try got through, and its answer did not.
		return won, found.Time, nil
	}
	switch result, err := p.bus.Last(ctx, r.Subject.ResultFilter()); {
	case result != nil || err != nil:
		return finished, found.Time, err
	case r.isJob():
		return adopt, found.Time, nil
	case delivery >= claim.GetDelivery()+2:
		// One redelivery may come from a NATS restart. The claimant's heartbeats would have prevented a second.
		return orphaned, found.Time, nil
	}
	return unsure, found.Time, nil
}
