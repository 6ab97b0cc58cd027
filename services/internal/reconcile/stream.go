package reconcile

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/bus"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/outbox"
)

const (
	reportAckWait = 10 * time.Second
	streamRetry   = 250 * time.Millisecond
)

// epoch identifies the stream. It is unknown from a disconnection until the stream has been checked again.
type epoch struct {
	mu         sync.Mutex
	id         string
	conn       *nats.Conn
	reconnects uint64
}

func (e *epoch) get() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.id == "" || !e.conn.IsConnected() || e.conn.Stats().Reconnects != e.reconnects {
		return ""
	}
	return e.id
}

func (e *epoch) set(id string, conn *nats.Conn, reconnects uint64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.id, e.conn, e.reconnects = id, conn, reconnects
}

// keepStream sets up the stream and reads runners' reports from it, and starts over whenever either may be gone.
func (e *Engine) keepStream(ctx context.Context) {
	var last string
	for {
		err := e.consume(ctx)
		if ctx.Err() == nil && err.Error() != last {
			last = err.Error()
			slog.Warn("the stream is out of reach; events wait in their Releases", "error", err)
		}
		if !bus.Pause(ctx, streamRetry) {
			return
		}
	}
}

func (e *Engine) consume(ctx context.Context) error {
	lost := e.Bus.NATS.StatusChanged(nats.RECONNECTING, nats.DISCONNECTED)
	defer e.Bus.NATS.RemoveStatusListener(lost)
	reconnects := e.Bus.NATS.Stats().Reconnects
	id, err := e.Bus.EnsureStream(ctx, e.Stream)
	if err != nil {
		return err
	}
	config := jetstream.ConsumerConfig{Durable: subject.WatcherConsumer(e.Cluster), AckWait: reportAckWait, MaxAckPending: 4096}
	for _, t := range []subject.Type{subject.TaskStarted, subject.TaskWaiting, subject.TaskSucceeded, subject.TaskFailed} {
		config.FilterSubjects = append(config.FilterSubjects, subject.Subject{Cluster: e.Cluster, Type: t}.Filter())
	}
	consumer, err := e.Bus.EnsureConsumer(ctx, config)
	if err != nil {
		return err
	}
	failed := make(chan error, 1)
	consuming, err := consumer.Consume(e.receive, jetstream.PullExpiry(10*time.Second), jetstream.PullHeartbeat(2*time.Second),
		jetstream.ConsumeErrHandler(func(_ jetstream.ConsumeContext, err error) {
			select {
			case failed <- err:
			default:
			}
		}))
	if err != nil {
		return err
	}
	defer consuming.Stop()

	e.epoch.set(id, e.Bus.NATS, reconnects)
	defer e.epoch.set("", nil, 0)
	e.enqueueAll(ctx, "")
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-lost:
		return bus.ErrDisconnected
	case <-consuming.Closed():
		return errors.New("the consumer was closed")
	case err := <-failed:
		return err
	}
}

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
