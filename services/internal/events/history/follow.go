package history

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

const (
	lookInterval = time.Second
	lookTimeout  = 5 * time.Second
)

// Follower hears what happens to a stream. Its methods may be called at the same time.
type Follower interface {
	// Add takes the next event. An error ends the following.
	Add(Record) error
	// Expired says that every event before this position is gone.
	Expired(before uint64)
	// Trouble says why no event can arrive, or with nil that events arrive again.
	Trouble(error)
}

// Follow gives the follower each event that the query selects until ctx ends. It goes on when NATS returns, and starts
// again if NATS has lost its data.
func (s Stream) Follow(ctx context.Context, q Query, f Follower) error {
	var created time.Time
	for position := uint64(0); ctx.Err() == nil; pause.For(ctx, lookInterval/4) {
		at, err := s.look(ctx)
		if ctx.Err() == nil {
			f.Trouble(err)
		}
		if err != nil {
			continue
		}
		if !at.created.Equal(created) {
			created, position = at.created, 0
			f.Expired(math.MaxUint64)
		}
		reading, stop := context.WithCancel(ctx)
		watched := make(chan struct{})
		go func() {
			defer close(watched)
			defer stop()
			s.watch(reading, at, f)
		}()
		var refused error
		err = s.read(reading, q, stretch{after: position, endless: true}, func(r Record) error {
			position, refused = r.Position, f.Add(r)
			return refused
		})
		stop()
		<-watched
		if refused != nil {
			return refused
		}
		if !errors.Is(err, context.Canceled) {
			f.Trouble(err)
			pause.For(ctx, lookInterval)
		}
	}
	return nil
}

// outline tells one stream from its successor, and one connection from the next.
type outline struct {
	created    time.Time
	reconnects uint64
	first      uint64
}

func (s Stream) look(ctx context.Context) (outline, error) {
	if err := s.Conn.Up(); err != nil {
		return outline{}, bus.ErrDisconnected
	}
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	reconnects := s.Conn.NATS.Stats().Reconnects
	stream, err := s.Conn.JS.Stream(ctx, subject.Stream)
	if err != nil {
		return outline{}, fmt.Errorf("find stream %s: %w", subject.Stream, err)
	}
	info := stream.CachedInfo()
	return outline{created: info.Created, reconnects: reconnects, first: info.State.FirstSeq}, nil
}

// watch returns once the reading has to start again.
func (s Stream) watch(ctx context.Context, was outline, f Follower) {
	for pause.For(ctx, lookInterval) {
		now, err := s.look(ctx)
		if err != nil || !now.created.Equal(was.created) || now.reconnects != was.reconnects {
			return
		}
		f.Expired(now.first)
	}
}
