package engine

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

const (
	reportAckWait = 10 * time.Second
	streamRetry   = 250 * time.Millisecond
)

// JetStream is the store.Stream on a NATS connection.
type JetStream struct {
	*bus.Conn
	Options     bus.StreamOptions
	Subscribers Subscribers

	checked atomic.Pointer[checkedStream]
	// failing is nil while events are being stored.
	failing atomic.Pointer[failure]
}

// checkedStream is the stream's epoch, and how often the connection had been lost when that was read.
type checkedStream struct {
	epoch      string
	reconnects uint64
}

// Epoch is empty from a disconnection until the stream has been checked again.
func (j *JetStream) Epoch() string {
	checked := j.checked.Load()
	if checked == nil || !j.NATS.IsConnected() || j.NATS.Stats().Reconnects != checked.reconnects {
		return ""
	}
	return checked.epoch
}

// Publish implements store.Stream.
func (j *JetStream) Publish(ctx context.Context, m outbox.Message) error {
	err := j.Conn.Publish(ctx, m.Subject, m.ID, m.Body)
	if ctx.Err() == nil {
		j.note(err)
	}
	return err
}

// troubleAfter is how long NATS may fail before releases say so. An election of its leader takes less.
const troubleAfter = 3 * time.Second

type failure struct {
	since   time.Time
	message string
}

// note takes the outcome of a call. Its message leaves out what differs from one release or try to the next.
func (j *JetStream) note(err error) {
	if err == nil {
		j.failing.Store(nil)
		return
	}
	next := failure{since: time.Now(), message: "the watcher cannot reach NATS"}
	if refusal, isAnswer := errors.AsType[*jetstream.APIError](err); isAnswer {
		next.message = text.Message("NATS refuses to store events: " + refusal.Description)
	} else if j.NATS.IsConnected() {
		next.message = "NATS does not answer for the stream " + subject.Stream
	}
	next.since = ptr.Deref(j.failing.Load(), next).since
	j.failing.Store(&next)
}

// Trouble implements store.Stream.
func (j *JetStream) Trouble() string {
	if f := j.failing.Load(); f != nil && time.Since(f.since) >= troubleAfter {
		return f.message
	}
	return ""
}

// Feed sets up the stream and gives the runners' reports to the engine. It starts over whenever either may be gone.
func (j *JetStream) Feed(ctx context.Context, e *Engine) {
	var told string
	for lasts := true; lasts; lasts = pause.For(ctx, streamRetry) {
		err := j.consume(ctx, e)
		j.note(err)
		if trouble := j.Trouble(); trouble != told && ctx.Err() == nil {
			told = trouble
			if trouble != "" {
				slog.Warn("the stream is out of reach; events wait in their Releases", "error", err)
				e.EnqueueAll(ctx, "")
			}
		}
	}
}

func (j *JetStream) consume(ctx context.Context, e *Engine) error {
	lost := j.NATS.StatusChanged(nats.RECONNECTING, nats.DISCONNECTED)
	defer j.NATS.RemoveStatusListener(lost)
	reconnects := j.NATS.Stats().Reconnects
	epoch, err := j.EnsureStream(ctx, j.Options)
	if err != nil {
		return err
	}
	consumer, err := j.EnsureConsumer(ctx, reportsConsumer(e.Settings.Cluster))
	if err != nil {
		return err
	}
	failed := make(chan error, 1)
	onError := jetstream.ConsumeErrHandler(func(_ jetstream.ConsumeContext, err error) {
		select {
		case failed <- err:
		default:
		}
	})
	consuming, err := consumer.Consume(e.receiveMessage,
		jetstream.PullExpiry(10*time.Second), jetstream.PullHeartbeat(2*time.Second), onError)
	if err != nil {
		return err
	}
	defer consuming.Stop()

	j.checked.Store(&checkedStream{epoch: epoch, reconnects: reconnects})
	defer j.checked.Store(nil)
	j.note(nil)
	e.EnqueueAll(ctx, "")
	providing, stopProviding := context.WithCancel(ctx)
	defer stopProviding()
	go j.keepTryingToProvide(providing, e.Settings.Cluster)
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

func reportsConsumer(cluster string) jetstream.ConsumerConfig {
	config := jetstream.ConsumerConfig{
		Durable: subject.WatcherConsumer(cluster), AckWait: reportAckWait, MaxAckPending: 4096,
	}
	for _, t := range []subject.Type{subject.TaskStarted, subject.TaskWaiting, subject.TaskSucceeded, subject.TaskFailed} {
		config.FilterSubjects = append(config.FilterSubjects, subject.Subject{Cluster: cluster, Type: t}.Filter())
	}
	return config
}

func (e *Engine) receiveMessage(msg jetstream.Msg) {
	received, decodeErr := bus.Decode(msg.Subject(), msg.Data())
	metadata, err := msg.Metadata()
	if err = errors.Join(decodeErr, err); err == nil {
		err = e.ReceiveEvent(received, metadata.Sequence.Stream, msg.Ack)
	}
	if err != nil {
		bus.SetAside(msg, err)
	}
}
