package web

import (
	"fmt"
	"net/http"
	"strings"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// verdict judges a reply. passIf may be nil.
func verdict(passIf *condition.PassIf, reply condition.Response) *pb.Result {
	status := fmt.Sprintf("HTTP status %d", reply.Status)
	passed := &pb.Result{Outcome: event.Succeeded, Reason: "Completed"}
	is2xx := reply.Status >= http.StatusOK && reply.Status < http.StatusMultipleChoices
	if !is2xx && (passIf == nil || !passIf.JudgesStatus()) {
		return attempt.Failure("HTTPStatus", status)
	}
	if passIf == nil {
		return passed
	}
	switch holds, err := passIf.Holds(reply); {
	case err != nil:
		return attempt.Failure("PassIfError", fmt.Sprintf("%s, and passIf cannot tell: %v", status, err))
	case !holds:
		oneLine := strings.Join(strings.Fields(passIf.Expression), " ")
		return attempt.Failure("PassIfFalse", status+", and passIf is false: "+oneLine)
	}
	return passed
}
