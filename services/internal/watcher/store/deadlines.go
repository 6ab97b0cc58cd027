package store

import (
	"context"
	"time"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

func (l Decider) wakeForDeadlines(d *Draft) {
	switch next := decide.NextWake(d.Release); {
	case next.IsZero():
	case l.Clock.Since(next) > time.Second:
		// The deadline has passed but cannot be acted on, as while NATS is away. Try again soon, and not in a tight loop.
		l.WakeIn(time.Second)
	default:
		l.WakeAt(next.Add(time.Millisecond))
	}
}

// expire tells the release that a deadline has passed. It first looks in the stream for the result of each overdue
// attempt, so that none fails only because its result was delivered late.
func (l Decider) expire(ctx context.Context, d *Draft) {
	if next := decide.NextWake(d.Release); next.IsZero() || l.Clock.Now().Before(next) {
		return
	}
	for _, attempt := range decide.OutstandingAttempts(d.Release) {
		overdue := l.Clock.Since(attempt.Deadline)
		if overdue >= 0 && !l.lookUp(ctx, d, attempt.Subject) && overdue < patience {
			return
		}
	}
	d.Apply(&pb.Fact{Kind: &pb.Fact_Tick{Tick: &pb.Tick{}}})
}

// lookUp gives the release an attempt's result or claim, if the stream has one. It reports false if it could not tell.
func (l Decider) lookUp(ctx context.Context, d *Draft, request subject.Subject) bool {
	if l.Stream.Epoch() == "" || !l.allPublished() {
		return false
	}
	for _, filter := range []string{request.ResultFilter(), request.As(subject.TaskStarted).String()} {
		found, err := l.Stream.Last(ctx, filter)
		if err != nil {
			return false
		}
		if found == nil {
			continue
		}
		if fact, err := decide.ReportOf(*found); err == nil {
			d.Apply(fact)
			break
		}
	}
	return true
}
