package store

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"k8s.io/utils/clock"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
)

// WriteDelay is how long a write waits if nothing but a reader depends on it. The next write often includes it, or
// makes it needless. It is well below the time after which NATS delivers a runner's report again.
const WriteDelay = time.Second

// Draft is a Release with decisions that are not stored yet. Nothing may act on them until they are.
type Draft struct {
	*v1alpha1.Release
	clock  clock.PassiveClock
	events []event.Event
	// urgent is set once it has a change that must not wait.
	urgent bool
}

// Draft returns a draft of the latest release. It includes any deferred decisions, unless the Release has changed
// since.
func (l *Ledger) Draft() *Draft {
	head := l.History.Head()
	if d := l.memo.deferred; d != nil && d.UID == head.UID {
		l.memo.deferred = nil
		if d.ResourceVersion == head.ResourceVersion {
			return d
		}
	}
	return l.newDraft(head)
}

func (l *Ledger) newDraft(rel *v1alpha1.Release) *Draft {
	return &Draft{Release: rel.DeepCopy(), clock: l.Clock}
}

// Begin returns a draft of the latest Release, which begins with this fact.
func (l *Ledger) Begin(b *pb.Begin) *Draft {
	d := l.newDraft(l.History.Head())
	if last := l.History.Earlier().Head(); last != nil {
		// The attempts that it inherits were requested in the earlier release's stream.
		d.Status.Stream = last.Status.Stream
	}
	d.Apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: b}})
	return d
}

// Apply offers the release a fact, and returns the events that follow.
func (d *Draft) Apply(fact *pb.Fact) []event.Event {
	ended, order, claims := d.Status.Ended, d.Status.Order, lock.ClaimsOf(d.Release)
	events := decide.Apply(d.Release, fact, d.clock.Now())
	d.events = append(d.events, events...)
	acts := slices.ContainsFunc(events, func(e event.Event) bool { return !outbox.OnlyInforms(e, &d.Status) })
	// Other releases wait for a claim to come or go.
	acts = acts || !slices.Equal(claims, lock.ClaimsOf(d.Release))
	d.urgent = d.urgent || acts || d.Status.Ended != ended || d.Status.Order != order
	return events
}

// Decided reports whether any fact has led to an event.
func (d *Draft) Decided() bool { return len(d.events) > 0 }

// Commit stores the new state and its events in one write.
func (l *Ledger) Commit(ctx context.Context, d *Draft) error {
	if !d.urgent && !d.Decided() {
		return nil
	}
	d.Status.Outbox = l.unpublished(d.Release)
	if err := outbox.Add(d.Release, d.events); err != nil {
		return err
	}
	asked := l.Clock.Now()
	if err := l.afterWrite(ctx, "store", d.Release, l.Cluster.UpdateStatus(ctx, d.Release)); err != nil {
		return err
	}
	l.noteRoundTrip(asked)
	if len(d.Status.Outbox) == 0 {
		delete(l.memo.published, d.UID)
	}
	for _, e := range d.events {
		slog.Log(ctx, logLevel(e), string(e.Type()), "namespace", l.Key.Namespace, "workload", l.Key,
			"release", e.Data.GetRelease().GetNumber(), "message", e.Data.GetMessage())
		l.Decided(e)
		Announcer{l}.announce(e)
	}
	return nil
}

// CommitOrDefer stores the draft, or keeps it for the next session if nothing but a reader waits for its events. If a
// restart loses such a draft, the same facts lead to it again.
func (l *Ledger) CommitOrDefer(ctx context.Context, d *Draft) error {
	if d.urgent || !d.Decided() || !l.WaitsUntil(d.events[0].Time.Add(WriteDelay)) {
		return l.Commit(ctx, d)
	}
	l.memo.deferred, l.keepReports = d, true
	return nil
}

// Supersede ends the draft's release and stores that. It first answers the actions that people have asked of it.
func (l *Ledger) Supersede(ctx context.Context, d *Draft, why string) error {
	if d.Status.Ended == "" {
		d.answerActions()
		d.Apply(decide.End(decide.EndSuperseded, why))
	}
	return l.Commit(ctx, d)
}

// answerActions reports whether there were any.
func (d *Draft) answerActions() bool {
	unanswered := d.Spec.Actions[min(len(d.Status.Answers), len(d.Spec.Actions)):]
	for _, action := range unanswered {
		verdict := d.Apply(&pb.Fact{Kind: &pb.Fact_Action{Action: decide.ActionToProto(action)}})[0]
		d.Status.Answers = append(d.Status.Answers, v1alpha1.Answer{
			Accepted: verdict.Type() == subject.ReleaseActed, Message: verdict.Data.GetMessage(),
		})
	}
	return len(unanswered) > 0
}

func logLevel(e event.Event) slog.Level {
	switch e.Type() {
	case subject.ReleaseStarted, subject.ReleaseSucceeded, subject.ReleaseFailed,
		subject.ReleaseActed, subject.ReleaseSlipped, subject.ReleaseEndangered:
		return slog.LevelInfo
	}
	return slog.LevelDebug
}
