package runner

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

const (
	natsRetry = 250 * time.Millisecond
	// fetchWait bounds how long a pull that the server has forgotten goes unnoticed.
	fetchWait = 5 * time.Second
)

// pool takes the requests of one pool.
type pool struct {
	*runner
	name  string
	slots chan struct{}
	// consuming is set once the pool's consumer has been reached.
	consuming atomic.Bool
}

// serve takes requests until ctx ends. Their attempts run under work.
func (p *pool) serve(ctx, work context.Context, attempts *sync.WaitGroup) {
	var last string
	for {
		err := p.fetch(ctx, work, attempts)
		if ctx.Err() == nil && err.Error() != last {
			last = err.Error()
			slog.Warn("cannot take requests", "pool", p.name, "error", err)
		}
		if !pause.For(ctx, natsRetry) {
			return
		}
	}
}

// fetch asks for one request only when it has a slot for it, so that no runner sits on work that another could do.
func (p *pool) fetch(ctx, work context.Context, attempts *sync.WaitGroup) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	lost := p.bus.NATS.StatusChanged(nats.RECONNECTING)
	defer p.bus.NATS.RemoveStatusListener(lost)
	go func() {
		select {
		case <-lost:
			cancel(bus.ErrDisconnected)
		case <-ctx.Done():
		}
	}()
	consumer, err := p.bus.EnsureConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       subject.RunnerConsumer(p.cluster, p.name),
		FilterSubject: subject.PoolFilter(p.cluster, p.name, subject.TaskRequested),
		// A running Job keeps its request unacknowledged, and must not keep the next one back.
		AckWait: p.ackWait, MaxAckPending: -1,
	})
	if err != nil {
		return err
	}
	if !p.consuming.Swap(true) {
		slog.Info("taking requests", "pool", p.name)
	}
	for {
		select {
		case p.slots <- struct{}{}:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		free := sync.OnceFunc(func() { <-p.slots })
		msg, err := next(ctx, consumer)
		if msg != nil {
			attempts.Go(func() {
				defer free()
				p.handle(work, msg, free)
			})
			continue
		}
		free()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil && !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
}

func next(ctx context.Context, consumer jetstream.Consumer) (jetstream.Msg, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchWait)
	defer cancel()
	return consumer.Next(jetstream.FetchContext(ctx))
}
