package history

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
)

// Source is somewhere to read events from, oldest first.
type Source interface {
	Read(ctx context.Context, q Query, each func(Record) error) error
}

// Stream reads the BOOKEND stream, and changes nothing in it.
type Stream struct {
	Conn *bus.Conn
	// Malformed hears of each message that is passed over.
	Malformed func(error)
}

// Read implements Source. The server finds a workload's events by subject, however long the stream is.
func (s Stream) Read(ctx context.Context, q Query, each func(Record) error) error {
	return s.read(ctx, q, stretch{}, each)
}

// stretch is the part of the stream to read.
type stretch struct {
	// after is a position, or 0 to start where the query does.
	after uint64
	// endless has it wait for new events.
	endless bool
}

func (s Stream) read(ctx context.Context, q Query, part stretch, each func(Record) error) error {
	config := jetstream.OrderedConsumerConfig{FilterSubjects: []string{q.Filter()}, InactiveThreshold: 30 * time.Second}
	if part.after > 0 {
		config.DeliverPolicy, config.OptStartSeq = jetstream.DeliverByStartSequencePolicy, part.after+1
	} else if !q.Since.IsZero() {
		// An event is stored after it happens, so none is missed but by the difference between the clocks.
		config.DeliverPolicy, config.OptStartTime = jetstream.DeliverByStartTimePolicy, new(q.Since.Add(-time.Minute))
	}
	if _, err := s.Conn.Stream(ctx); err != nil {
		return err
	}
	consumer, err := s.Conn.JS.OrderedConsumer(ctx, subject.Stream, config)
	if err != nil {
		return fmt.Errorf("read stream %s: %w", subject.Stream, err)
	}
	info := consumer.CachedInfo()
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		// It expires by itself, but a stream takes only so many consumers.
		_ = s.Conn.JS.DeleteConsumer(ctx, subject.Stream, consumer.CachedInfo().Name)
	}()
	if info.NumPending == 0 && !part.endless {
		return nil
	}
	messages, err := consumer.Messages()
	if err != nil {
		return fmt.Errorf("read stream %s: %w", subject.Stream, err)
	}
	defer messages.Stop()
	for left := info.NumPending; left > 0 || part.endless; left-- {
		msg, err := messages.Next(jetstream.NextContext(ctx))
		var meta *jetstream.MsgMetadata
		if err == nil {
			meta, err = msg.Metadata()
		}
		if err != nil {
			return fmt.Errorf("read stream %s: %w", subject.Stream, err)
		}
		if r, ok := s.record(msg.Subject(), msg.Data()); ok && q.Matches(r.Event) {
			r.Position = meta.Sequence.Stream
			if err := each(r); err != nil {
				return err
			}
		}
		if meta.NumPending == 0 && !part.endless {
			break
		}
	}
	return nil
}

func (s Stream) record(on string, data []byte) (Record, bool) {
	e, err := bus.Decode(on, data)
	if err != nil {
		s.Malformed(fmt.Errorf("passed over a message on %s: %w", on, err))
	}
	return Record{Event: e, Raw: data}, err == nil
}
