// Package attempt is what an executor is given, and what it gives back.
package attempt

import (
	"context"
	"errors"
	"fmt"
	"time"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// The causes with which an attempt's context ends.
var (
	ErrTimeout   = errors.New("the attempt's timeout passed")
	ErrCancelled = errors.New("the watcher cancelled the attempt")
	ErrShutdown  = errors.New("the runner is stopping")
)

// Attempt is a claimed request.
type Attempt struct {
	*pb.Event
	TraceParent string
	// Deadline is the claim's time plus the timeout.
	Deadline time.Time
	// Adopted is set when another claim started the attempt. It is to be followed, never started.
	Adopted bool
	// Waiting publishes what keeps the attempt from running.
	Waiting func(reason string)
	// Unwanted hears that the attempt is to go on only if its work has started.
	Unwanted <-chan struct{}
	// Detach gives up the attempt's worker slot, once all that is left is to wait.
	Detach func()
}

// Executor runs attempts.
type Executor interface {
	// Execute returns the result, even when ctx has ended. It returns nil to leave the attempt to another runner.
	Execute(ctx context.Context, a *Attempt) *pb.Result
}

// Failure returns a failed result.
func Failure(reason, message string) *pb.Result {
	return &pb.Result{Outcome: event.Failed, Reason: reason, Message: text.Message(message)}
}

// Exited returns the result of a program or container that ended with this code.
func Exited(code int32) *pb.Result {
	if code == 0 {
		return &pb.Result{Outcome: event.Succeeded, Reason: "Completed", ExitCode: &code}
	}
	return &pb.Result{
		Outcome: event.Failed, Reason: "ExitCode", Message: fmt.Sprintf("exit code %d", code), ExitCode: &code,
	}
}

// ReasonTimeout is that of an attempt that its runner stopped at its timeout.
const ReasonTimeout = "Timeout"

// Interrupted returns the result of an attempt that was stopped for this cause.
func (a *Attempt) Interrupted(cause error) *pb.Result {
	switch {
	case errors.Is(cause, ErrTimeout):
		message := fmt.Sprintf("timed out after %s", a.GetRequest().GetTimeout().AsDuration())
		return &pb.Result{Outcome: event.TimedOut, Reason: ReasonTimeout, Message: message}
	case errors.Is(cause, ErrCancelled):
		return &pb.Result{Outcome: event.Cancelled, Reason: "Cancelled", Message: cause.Error()}
	}
	return &pb.Result{Outcome: event.Unknown, Reason: "RunnerStopped", Message: "its runner was stopped before it ended"}
}
