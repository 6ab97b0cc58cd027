package simulator

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
)

// ackWait is how long NATS waits before it delivers a message again.
const ackWait = 10 * time.Second

var errNoAnswer = errors.New("NATS did not answer")

// consumer is who takes a message.
type consumer int

const (
	nobody consumer = iota
	watchers
	runners
)

type message struct {
	event.Event
	sequence uint64
	to       consumer
	// due is set while it waits for a delivery, and acked once it needs none any more.
	due, acked bool
}

// natsServer has one stream.
type natsServer struct {
	*world
	epoch    int
	messages []*message
	// pending are the messages that a consumer has yet to acknowledge.
	pending []*message
	// everything has the events of every stream that there has been.
	everything []event.Event

	down bool
	// losesAnswer has the next publish of the watcher's stored, but not answered.
	losesAnswer bool
}

func (n *natsServer) publish(e event.Event) {
	// NATS drops a repeat only for two minutes.
	for _, m := range slices.Backward(n.messages) {
		if n.now.Sub(m.Time) > 2*time.Minute {
			break
		}
		if m.ID == e.ID {
			return
		}
	}
	m := &message{Event: e, sequence: uint64(len(n.everything) + 1), due: true}
	switch e.Type() {
	case subject.TaskStarted, subject.TaskSucceeded, subject.TaskFailed:
		m.to = watchers
	case subject.TaskRequested, subject.TaskCancelled:
		if e.Subject.Pool() == v1alpha1.DefaultPool {
			m.to = runners
		}
	default:
	}
	n.messages, n.everything = append(n.messages, m), append(n.everything, e)
	if m.to != nobody {
		n.pending = append(n.pending, m)
	}
	if n.log != nil {
		n.logf("  %s #%d %s %s", e.Subject.Name, e.Data.GetRelease().GetNumber(), e.Type(), history.Summary(e))
	}
	n.checker.Published(e)
}

// last returns the last event about an attempt that has one of these types, or nil.
func (n *natsServer) last(runID string, types ...subject.Type) *event.Event {
	for _, m := range slices.Backward(n.messages) {
		if slices.Contains(types, m.Type()) && m.Subject.RunID() == runID {
			return &m.Event
		}
	}
	return nil
}

// nextFor returns a message that waits for the consumer, or nil.
func (n *natsServer) nextFor(c consumer) *message {
	n.pending = slices.DeleteFunc(n.pending, func(m *message) bool { return m.acked })
	for _, m := range n.pending {
		if m.due && m.to == c && !n.down {
			return m
		}
	}
	return nil
}

// deliver returns the message's acknowledgement. Without that it is delivered again.
func (n *natsServer) deliver(m *message) (ack func() error) {
	m.due = false
	n.after(ackWait, func() { m.due = true })
	return func() error {
		m.acked = m.acked || !n.down
		return nil
	}
}

// loseMessages loses for good the requests and results that nobody has had yet.
func (n *natsServer) loseMessages() {
	for _, m := range n.pending {
		if m.due && m.Type() != subject.TaskStarted && m.Type() != subject.TaskCancelled {
			m.acked = true
			n.messages = slices.DeleteFunc(n.messages, func(other *message) bool { return other == m })
		}
	}
	n.losesAnswer = true
}

func (n *natsServer) loseStream(ctx context.Context) {
	n.epoch, n.messages, n.pending = n.epoch+1, nil, nil
	n.reconnect(ctx)
}

func (n *natsServer) reconnect(ctx context.Context) {
	n.down = false
	if n.watcher.up() {
		n.watcher.engine.EnqueueAll(ctx, "")
	}
}

// stream is NATS as the watcher uses it.
type stream struct{ *watcher }

func (s stream) Epoch() string {
	if s.nats.down {
		return ""
	}
	return strconv.Itoa(s.nats.epoch)
}

func (s stream) Trouble() string {
	if s.nats.down {
		return "the watcher cannot reach NATS"
	}
	return ""
}

func (s stream) Publish(_ context.Context, m outbox.Message) error {
	return s.write(func() error {
		e, err := event.Decode(m.Body)
		if err != nil {
			return err
		}
		s.nats.publish(e)
		if s.nats.losesAnswer {
			s.nats.losesAnswer = false
			return errNoAnswer
		}
		return nil
	})
}

func (s stream) Last(_ context.Context, filter string) (*event.Event, error) {
	want := strings.Split(filter, ".")
	for _, m := range slices.Backward(s.nats.messages) {
		matches := slices.EqualFunc(want, strings.Split(m.Subject.String(), "."), func(want, have string) bool {
			return want == "*" || want == have
		})
		if matches {
			return &m.Event, nil
		}
	}
	return nil, nil
}
