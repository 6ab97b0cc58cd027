package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// Events are in the stream's order.
type Events []event.Event

type eventLog struct {
	created time.Time
	last    uint64
	events  Events
}

func (s *Space) readEvents() error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.T.Context()), 5*time.Second)
	defer cancel()
	js, err := jetstream.New(s.Conn)
	if err != nil {
		return err
	}
	stream, err := js.Stream(ctx, subject.Stream)
	if err != nil {
		return err
	}
	if created := stream.CachedInfo().Created; !created.Equal(s.events.created) {
		s.events = eventLog{created: created}
	}
	for {
		msg, err := stream.GetMsg(ctx, s.events.last+1,
			jetstream.WithGetMsgSubject(subject.Subject{Namespace: s.Name}.Filter()))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		s.events.last = msg.Sequence
		if e, err := event.Decode(msg.Data); err == nil {
			s.events.events = append(s.events.events, e)
		}
	}
}

// Events returns the namespace's events so far.
func (s *Space) Events() Events {
	s.T.Helper()
	s.Await("the stream", s.readEvents)
	return s.events.events
}

// AwaitEvents returns the events of a release once they have these types in this order, with any others between.
func (s *Space) AwaitEvents(w Workload, number int32, types ...subject.Type) Events {
	s.T.Helper()
	var events Events
	s.Await("events", func() error {
		events = s.Events().Of(w).Release(number)
		return events.InOrder(types...)
	})
	return events
}

func (e Events) where(keep func(event.Event) bool) Events {
	return slices.DeleteFunc(slices.Clone(e), func(e event.Event) bool { return !keep(e) })
}

// Of returns one workload's.
func (e Events) Of(w Workload) Events {
	return e.where(func(e event.Event) bool { return e.Subject.Kind+"/"+e.Subject.Name == w.Target() })
}

// Release returns those of the release with this number.
func (e Events) Release(number int32) Events {
	return e.where(func(e event.Event) bool { return e.Data.GetRelease().GetNumber() == number })
}

// Typed returns those of these types.
func (e Events) Typed(types ...subject.Type) Events {
	return e.where(func(e event.Event) bool { return slices.Contains(types, e.Type()) })
}

// Results returns the runners' results.
func (e Events) Results() Events { return e.Typed(subject.TaskSucceeded, subject.TaskFailed) }

// InOrder returns an error unless the types occur in this order.
func (e Events) InOrder(types ...subject.Type) error {
	var seen []subject.Type
	for _, next := range e {
		if seen = append(seen, next.Type()); len(types) > 0 && next.Type() == types[0] {
			types = types[1:]
		}
	}
	if len(types) > 0 {
		return fmt.Errorf("no %s in its place in %v", types[0], seen)
	}
	return nil
}

// Gap returns an error if a workload's sequence misses a number. Repeats are allowed.
func (e Events) Gap() error {
	last := map[string]uint32{}
	for _, next := range e {
		uid, sequence := next.Data.GetWorkload().GetUid(), next.Data.GetSequence()
		if sequence > last[uid]+1 {
			return fmt.Errorf("%s has sequence %d after %d", next.Subject, sequence, last[uid])
		}
		last[uid] = max(last[uid], sequence)
	}
	return nil
}
