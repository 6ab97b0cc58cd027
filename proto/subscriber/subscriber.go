// Package subscriber reads Bookend's events durably and in order.
package subscriber

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// Options describe a subscription.
type Options struct {
	// Name identifies it: NATS remembers under this name how far it has come. Programs that share a name share the events.
	Name string
	// Filters are subjects, such as subject.Subject.Filter returns. With none, it takes every event.
	Filters []string
	// Since is where a new subscription starts. Zero is the oldest event that the stream has.
	Since time.Time
	// Provided is for a NATS user that is limited to some namespaces, and so may not make a consumer.
	// Name is then subject.SubscriberConsumer's, and Filters and Since have no effect.
	Provided bool
	// OnError hears of each error that Subscribe rides out.
	OnError func(error)
}

// Message is one delivery of an event.
type Message struct {
	event.Event
	// Body is the CloudEvent as it was published, with any fields that this version does not know.
	Body []byte
}

// Handler takes one event. If it returns an error it gets the same event again, after a pause, and no later one before.
type Handler func(context.Context, Message) error

const (
	ackWait    = 10 * time.Second
	firstPause = 100 * time.Millisecond
	maxPause   = 30 * time.Second
)

// Subscribe calls handle for each event, at least once, until ctx ends. It returns an error only if it cannot start.
func Subscribe(ctx context.Context, js jetstream.JetStream, o Options, handle Handler) error {
	if o.Name == "" || strings.HasPrefix(o.Name, "bookend_") && !o.Provided {
		return errors.New("a subscription needs a name, and one that does not start with bookend_")
	}
	if o.OnError == nil {
		o.OnError = func(error) {}
	}
	consumer, err := o.consumer(ctx, js)
	if err != nil {
		return err
	}
	for {
		if err := o.consume(ctx, consumer, handle); ctx.Err() == nil {
			o.OnError(err)
		}
		// The consumer is made again, because it is gone if the stream was lost.
		if !pause(ctx, firstPause) ||
			!o.persist(ctx, func() (err error) { consumer, err = o.consumer(ctx, js); return err }) {
			return nil
		}
	}
}

func (o Options) consumer(ctx context.Context, js jetstream.JetStream) (jetstream.Consumer, error) {
	// With one event out at a time, the order holds through redeliveries too.
	config := jetstream.ConsumerConfig{Durable: o.Name, FilterSubjects: o.Filters, AckWait: ackWait, MaxAckPending: 1}
	switch existing, err := js.Consumer(ctx, subject.Stream, o.Name); {
	case err == nil && o.Provided:
		return existing, nil
	case err == nil:
		kept := existing.CachedInfo().Config
		config.DeliverPolicy, config.OptStartTime = kept.DeliverPolicy, kept.OptStartTime
	case !errors.Is(err, jetstream.ErrConsumerNotFound) || o.Provided:
		return nil, fmt.Errorf("subscribe as %s: %w", o.Name, err)
	case !o.Since.IsZero():
		config.DeliverPolicy, config.OptStartTime = jetstream.DeliverByStartTimePolicy, &o.Since
	}
	consumer, err := js.CreateOrUpdateConsumer(ctx, subject.Stream, config)
	if err != nil {
		return nil, fmt.Errorf("subscribe as %s: %w", o.Name, err)
	}
	return consumer, nil
}

func (o Options) consume(ctx context.Context, consumer jetstream.Consumer, handle Handler) error {
	messages, err := consumer.Messages(jetstream.PullExpiry(10*time.Second), jetstream.PullHeartbeat(2*time.Second))
	if err != nil {
		return err
	}
	defer messages.Stop()
	for {
		msg, err := messages.Next(jetstream.NextContext(ctx))
		if err == nil {
			err = o.deliver(ctx, msg, handle)
		}
		if err != nil {
			return err
		}
	}
}

func (o Options) deliver(ctx context.Context, msg jetstream.Msg, handle Handler) error {
	e, err := event.Decode(msg.Data())
	if err == nil && e.Subject.String() != msg.Subject() {
		// Permissions vouch only for the subject that it came on.
		err = errors.New("the event names another subject")
	}
	if err != nil {
		o.OnError(fmt.Errorf("passed over a message on %s: %w", msg.Subject(), err))
		return msg.Term()
	}
	handling, done := context.WithCancel(ctx)
	defer done()
	go func() {
		for pause(handling, ackWait/3) {
			// If it is lost, the event comes once more.
			_ = msg.InProgress()
		}
	}()
	if !o.persist(ctx, func() error { return handle(ctx, Message{Event: e, Body: msg.Data()}) }) {
		return errors.Join(ctx.Err(), msg.Nak())
	}
	// A program that stops now does not get this event again.
	confirming, cancel := context.WithTimeout(context.WithoutCancel(ctx), ackWait)
	defer cancel()
	return msg.DoubleAck(confirming)
}

// persist reports whether the call worked before ctx ended.
func (o Options) persist(ctx context.Context, call func() error) bool {
	for wait := firstPause; ctx.Err() == nil; wait = min(2*wait, maxPause) {
		err := call()
		if err == nil {
			return true
		}
		if ctx.Err() == nil {
			o.OnError(err)
		}
		pause(ctx, wait)
	}
	return false
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
