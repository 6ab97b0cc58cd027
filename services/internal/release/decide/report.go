package decide

import (
	"errors"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// maxName bounds the short fields of a result.
const maxName = 63

// ReportOf returns a runner's event as a fact.
// It takes the pool and the attempt from the subject, which is what NATS permissions vouch for.
func ReportOf(e event.Event) (*pb.Fact, error) {
	r := &pb.Report{RunId: e.Subject.RunID(), Pool: e.Subject.Pool()}
	switch result := e.Data.GetResult(); e.Type() {
	case subject.TaskWaiting:
		r.Waiting = text.Message(e.Data.GetMessage())
	case subject.TaskSucceeded, subject.TaskFailed:
		passed := result.GetOutcome() == event.Succeeded
		if result.GetOutcome() == "" || passed != (e.Type() == subject.TaskSucceeded) {
			return nil, errors.New("result.outcome is missing, or does not fit the event's type")
		}
		// The task's output stays out of the Release.
		r.Result = &pb.Result{
			Outcome: text.Head(result.GetOutcome(), maxName), Reason: text.Head(result.GetReason(), maxName),
			Message: text.Message(result.GetMessage()), Job: text.Head(result.GetJob(), maxName),
			ExitCode: result.ExitCode, Duration: result.GetDuration(), HttpStatus: result.GetHttpStatus(), Value: result.Value,
		}
	}
	return &pb.Fact{Kind: &pb.Fact_Report{Report: r}}, nil
}
