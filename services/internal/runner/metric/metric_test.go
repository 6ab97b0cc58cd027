package metric

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/egress"
)

// measure runs a check against a server that gives these replies in turn. A number is an HTTP status.
func measure(t *testing.T, replies ...string) *pb.Result {
	t.Helper()
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		reply := replies[min(int(asked.Add(1)), len(replies))-1]
		if status, err := strconv.Atoi(reply); err == nil {
			http.Error(w, "no", status)
			return
		}
		fmt.Fprintf(w, `{"status": "success", "warnings": [%s], "data": {"resultType": "scalar", "result": [1, "1"]}}`, reply)
	}))
	defer server.Close()
	allow, err := egress.ParseAllowList([]string{"127.0.0.1"})
	if err != nil {
		t.Fatal(err)
	}
	request := &pb.Request{Metric: &pb.Metric{Url: server.URL, Query: "up", Min: new(1.0)}}
	return Executor{Allow: allow}.Execute(t.Context(), &attempt.Attempt{Event: &pb.Event{Request: request}})
}

func TestACheckBearsNotesAndAFewErrors(t *testing.T) {
	for want, replies := range map[string][]string{
		"Completed, with a note":  {`"PromQL info: metric might not be a counter"`},
		"Partial, with a warning": {`"PromQL info: a note", "a store is away"`},
		"Completed, after errors": {"503", "429", ""},
		"QueryFailed, for good":   {"503"},
		"QueryFailed, at once":    {"401", ""},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			rt.Contains(t, "the reason", want, measure(t, replies...).GetReason()+",")
		})
	}
}
