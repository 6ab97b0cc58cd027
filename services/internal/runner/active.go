package runner

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// active is an attempt that this runner has in hand.
type active struct {
	*request
	ctx    context.Context //nolint:containedctx // It is the attempt's own.
	cancel context.CancelCauseFunc
	// unwanted hears of a cancellation that holds only until the attempt has started.
	unwanted chan struct{}
	// latest is the delivery to acknowledge, which a redelivery replaces.
	latest     atomic.Pointer[request]
	reconnects uint64
}

func (a *active) message() jetstream.Msg { return a.latest.Load().msg }

// heed takes a cancellation, which may be nil.
func (a *active) heed(cancellation *event.Event) {
	switch {
	case cancellation == nil:
	case !cancellation.Data.GetRequest().GetUnlessStarted():
		a.cancel(attempt.ErrCancelled)
	default:
		pause.Wake(a.unwanted)
	}
}

// registry is the attempts in hand, by id.
type registry struct {
	conn     *nats.Conn
	mu       sync.Mutex
	attempts map[string]*active
}

// add reports whether the attempt is new to this runner.
func (g *registry) add(ctx context.Context, r *request) (*active, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a, known := g.attempts[r.Subject.RunID()]
	switch {
	case !known:
		a = &active{request: r, reconnects: g.conn.Stats().Reconnects, unwanted: make(chan struct{}, 1)}
		a.ctx, a.cancel = context.WithCancelCause(ctx)
		g.attempts[r.Subject.RunID()] = a
	case r.ID == a.latest.Load().ID && r.meta.Sequence.Stream != a.latest.Load().meta.Sequence.Stream:
		// A second copy of the same event. If this is lost it comes again.
		_ = r.msg.Ack()
		return a, false
	}
	a.latest.Store(r)
	return a, !known
}

func (g *registry) remove(a *active) {
	a.cancel(nil)
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.attempts, a.Subject.RunID())
}

func (g *registry) count() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.attempts)
}

// onCancelled hears task.cancelled as it is published.
func (g *registry) onCancelled(msg *nats.Msg) {
	e, err := bus.Decode(msg.Subject, msg.Data)
	if err != nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if a := g.attempts[e.Subject.RunID()]; a != nil {
		a.heed(&e)
	}
}

// heartbeats keep the request from going to another runner, until stop is called.
func (p *pool) heartbeats(a *active) (stop func()) {
	ctx, stop := context.WithCancel(context.WithoutCancel(a.ctx))
	go func() {
		ticker := time.NewTicker(p.ackWait / 4)
		defer ticker.Stop()
		for seen := a.reconnects; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			// While NATS is away there is nobody to tell.
			_ = a.message().InProgress()
			if now := p.bus.NATS.Stats().Reconnects; now != seen {
				// A cancellation may have passed while the connection was down.
				if cancellation, err := p.cancellation(ctx, a); err == nil {
					seen = now
					a.heed(cancellation)
				}
			}
		}
	}()
	return stop
}
