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
		// It is overdue, and what it waits for is away.
		l.WakeIn(time.Second)
	default:
		l.WakeAt(next.Add(time.Millisecond))
	}
}

// expire lets deadlines pass.
// It first asks the stream about overdue attempts: a late delivery is no reason to fail one.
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

// lookUp offers what the stream has on an attempt, and reports whether that is all there is to know.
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
