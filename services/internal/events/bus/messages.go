package bus

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// requestTimeout bounds each call, so that a stream with no leader costs little.
const requestTimeout = 3 * time.Second

var malformed = promauto.NewCounter(prometheus.CounterOpts{
	Name: "bookend_malformed_messages_total", Help: "Messages that were set aside because they could not be read.",
})

// ErrExists says that the stream already has a message that PublishFirst's filter matches.
var ErrExists = errors.New("the stream has such a message already")

// Publish stores an encoded event in the stream. NATS drops a repeat of a recent id.
func (c *Conn) Publish(ctx context.Context, subj, id string, body []byte, opts ...jetstream.PublishOpt) error {
	if err := c.Up(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	msg := &nats.Msg{Subject: subj, Data: body, Header: nats.Header{"Content-Type": {event.ContentType}}}
	if _, err := c.JS.PublishMsg(ctx, msg, append(opts, jetstream.WithMsgID(id))...); err != nil {
		return fmt.Errorf("publish %s: %w", subj, err)
	}
	return nil
}

// PublishFirst stores the event only if nothing in the stream matches the filter. Every rival must use the same filter.
//
// token must be this writer's own. A replicated stream looks for duplicates before it compares, so rivals that shared
// a message id would each be told that they had won.
func (c *Conn) PublishFirst(ctx context.Context, e event.Event, filter, token string) error {
	body, err := e.Encode()
	if err != nil {
		return err
	}
	err = c.Publish(ctx, e.Subject.String(), e.ID+"/"+token, body, jetstream.WithExpectLastSequenceForSubject(0, filter))
	// The other code for a mismatch, 10164, says only that a rival's write is in flight. It may yet fail.
	if api, ok := errors.AsType[*jetstream.APIError](err); ok &&
		api.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence {
		return ErrExists
	}
	return err
}

// Last returns the last event that matches the filter, or nil. The stream's leader answers, so no write is missed.
func (c *Conn) Last(ctx context.Context, filter string) (*event.Event, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.Stream(ctx)
	if err != nil {
		return nil, err
	}
	msg, err := stream.GetLastMsgForSubject(ctx, filter)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", filter, err)
	}
	e, err := Decode(msg.Subject, msg.Data)
	if err != nil {
		slog.Warn("passed over a malformed message", "subject", msg.Subject, "streamSequence", msg.Sequence, "error", err)
		return nil, nil
	}
	return &e, nil
}

// Decode reads a message. Permissions cover only the NATS subject, so the event must name the one that it came on.
func Decode(subj string, body []byte) (event.Event, error) {
	e, err := event.Decode(body)
	if err == nil && e.Subject.String() != subj {
		err = fmt.Errorf("the event names another subject, %.300q", e.Subject)
	}
	return e, err
}

// SetAside counts a message that cannot be used and ends its delivery.
// It stays in the stream, where the log points to it.
func SetAside(msg jetstream.Msg, why error) {
	malformed.Inc()
	var sequence uint64
	if meta, err := msg.Metadata(); err == nil {
		sequence = meta.Sequence.Stream
	}
	slog.Warn("set aside a malformed message", "subject", msg.Subject(), "streamSequence", sequence, "error", why)
	// If this is lost, the message comes again and is set aside then.
	_ = msg.Term()
}

// Stream returns the BOOKEND stream.
func (c *Conn) Stream(ctx context.Context) (jetstream.Stream, error) {
	if err := c.Up(); err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stream == nil {
		stream, err := c.JS.Stream(ctx, subject.Stream)
		if err != nil {
			return nil, fmt.Errorf("find stream %s: %w", subject.Stream, err)
		}
		c.stream = stream
	}
	return c.stream, nil
}
