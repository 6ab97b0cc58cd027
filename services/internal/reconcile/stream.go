package reconcile

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/bus"
	"github.com/bookend-dev/bookend/services/internal/pause"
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
		if !pause.For(ctx, streamRetry) {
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
