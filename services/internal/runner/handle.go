package runner

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
)

// maxWaits bounds the task.waiting events of one attempt.
const maxWaits = 10

// handle sees one delivery through. ctx ends when the runner will wait no longer for its attempts.
func (p *pool) handle(ctx context.Context, msg jetstream.Msg, freeSlot func()) {
	r, err := readRequest(msg)
	if err != nil {
		bus.SetAside(msg, err)
		return
	}
	a, fresh := p.active.add(ctx, r)
	if !fresh {
		if p.bus.NATS.Stats().Reconnects > a.reconnects {
			// The stream may be a new one, which lacks the claim.
			_, _, _ = p.claim(ctx, r)
		}
		return
	}
	defer p.active.remove(a)
	stopHeartbeats := p.heartbeats(a)
	defer stopHeartbeats()

	var how claimState
	var claimedAt time.Time
	if !p.persist(ctx, func() (err error) { how, claimedAt, err = p.claim(ctx, r); return err }) || how == unsure {
		return
	}
	if how != finished {
		result := p.execute(ctx, a, how, claimedAt, freeSlot)
		if result == nil {
			stopHeartbeats()
			// If this is lost, another runner gets the request after the ack wait.
			_ = a.message().NakWithDelay(natsRetry)
			return
		}
		result.Duration = durationpb.New(time.Since(claimedAt))
		if !p.report(ctx, r, result) {
			return
		}
	}
	// If this is lost, the next delivery finds the result.
	_ = a.message().Ack()
}

func (p *pool) execute(
	ctx context.Context, a *active, how claimState, claimedAt time.Time, freeSlot func(),
) *pb.Result {
	if how == orphaned {
		return &pb.Result{
			Outcome: event.Unknown, Reason: decide.ReasonRunnerLost,
			Message: "its runner was lost, so it may or may not have run",
		}
	}
	task := &attempt.Attempt{
		Event: a.Data, TraceParent: a.TraceParent, Deadline: claimedAt.Add(a.Data.GetRequest().GetTimeout().AsDuration()),
		Adopted: how == adopt || a.Data.GetRequest().GetAdoptOnly(), Waiting: p.waiting(ctx, a.request), Detach: freeSlot,
		Unwanted: a.unwanted,
	}
	// The watcher cancels and then looks for a claim; a runner claims and then looks here. One sees the other.
	var cancellation *event.Event
	if !p.persist(ctx, func() (err error) { cancellation, err = p.cancellation(ctx, a); return err }) {
		return nil
	}
	if cancellation != nil && !task.Adopted {
		return task.Interrupted(attempt.ErrCancelled)
	}
	a.heed(cancellation)

	kind := v1alpha1.Executor(a.Data.GetRun().GetExecutor())
	executor := p.executors[kind]
	if executor == nil {
		return attempt.Failure("ExecutorOff",
			fmt.Sprintf("the runners of pool %s do not run %s tasks: %s", p.name, kind, executorKinds[kind].howToEnable))
	}
	namespace := a.Data.GetWorkload().GetNamespace()
	if len(p.namespaces) > 0 && !slices.Contains(p.namespaces, namespace) {
		return attempt.Failure("NotAllowed",
			fmt.Sprintf("the runners of pool %s do not serve namespace %s: see their --namespaces", p.name, namespace))
	}
	running, cancel := context.WithDeadlineCause(a.ctx, task.Deadline, attempt.ErrTimeout)
	defer cancel()
	if a.isJob() {
		// A Job needs no drain: another runner follows it.
		defer context.AfterFunc(p.draining, func() { a.cancel(attempt.ErrShutdown) })()
	}
	slog.Info("running", "run", a.Subject.RunID(), "namespace", a.Subject.Namespace, "executor", kind,
		"adopted", task.Adopted)
	var result *pb.Result
	if err := telemetry.Guard(func() error { result = executor.Execute(running, task); return nil }); err != nil {
		return &pb.Result{Outcome: event.Unknown, Reason: "RunnerFailed", Message: text.Message(err.Error())}
	}
	return result
}

func (p *pool) cancellation(ctx context.Context, a *active) (*event.Event, error) {
	return p.bus.Last(ctx, a.Subject.As(subject.TaskCancelled).String())
}

func (p *pool) waiting(ctx context.Context, r *request) func(string) {
	var last string
	var count int
	return func(reason string) {
		if reason == last || count >= maxWaits {
			return
		}
		e := r.reply(subject.TaskWaiting, &pb.Event{Message: text.Message(reason)})
		e.ID = fmt.Sprintf("%s-%d-%d", e.ID, r.meta.NumDelivered, count)
		body, err := e.Encode()
		if err == nil {
			err = p.bus.Publish(ctx, e.Subject.String(), e.ID, body)
		}
		if err != nil {
			slog.Warn("cannot say why an attempt waits", "run", r.Subject.RunID(), "reason", reason, "error", err)
			return
		}
		last, count = reason, count+1
	}
}

// report publishes the attempt's result, unless it has one already.
func (p *pool) report(ctx context.Context, r *request, result *pb.Result) bool {
	t := subject.TaskFailed
	if result.GetOutcome() == event.Succeeded {
		t = subject.TaskSucceeded
	}
	e := r.reply(t, &pb.Event{Result: result})
	return p.persist(ctx, func() error {
		// An attempt that a shutdown cut short still gets one try.
		err := p.bus.PublishFirst(context.WithoutCancel(ctx), e, r.Subject.ResultFilter(), p.token(r))
		if err == nil {
			slog.Info("ended", "run", r.Subject.RunID(), "outcome", result.GetOutcome(), "reason", result.GetReason())
			p.tracer.Record(ctx, e)
		}
		if errors.Is(err, bus.ErrExists) {
			return nil
		}
		return err
	})
}

// token tells this delivery's writes from those of any other.
func (p *pool) token(r *request) string {
	return fmt.Sprintf("%s/%d/%d", p.id, r.meta.Sequence.Stream, r.meta.NumDelivered)
}

// persist repeats a call to NATS until it works, and reports whether it did before ctx ended.
func (p *pool) persist(ctx context.Context, call func() error) bool {
	for first := true; ; first = false {
		err := call()
		if err == nil {
			return true
		}
		if first {
			slog.Warn("waiting for NATS", "pool", p.name, "error", err)
		}
		if !pause.For(ctx, natsRetry) {
			return false
		}
	}
}
