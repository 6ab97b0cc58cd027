package decide

import (
	"cmp"
	"math"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// A Job's name keeps its attempt from running twice, so the Job must outlast every chance of being created again.

const (
	// DefaultJobTTL is how long a finished Job is kept, unless its request says otherwise.
	DefaultJobTTL = 24 * time.Hour
	// jobMargin is how much longer than its timeout a finished Job is kept, at the least.
	jobMargin = 30 * time.Minute
)

// JobTTL returns the ttlSecondsAfterFinished of the request's Job. A runner may try to create the Job until the
// attempt's timeout, and jobMargin leaves room for the request to be sent again.
func JobTTL(request *pb.Request) int32 {
	asked := cmp.Or(request.GetJobTtl(), durationpb.New(DefaultJobTTL)).AsDuration()
	ttl := max(asked, request.GetTimeout().AsDuration()+jobMargin)
	return int32(min(math.Ceil(ttl.Seconds()), math.MaxInt32))
}

// resendWindow returns how long a request that is sent again now may wait for a runner. After that, its Job may have
// run and been deleted.
func (d tracker) resendWindow(a attempt) time.Duration {
	return min(d.Limits.Queue.Duration, a.RequestedAt.Add(jobMargin).Sub(d.now))
}
