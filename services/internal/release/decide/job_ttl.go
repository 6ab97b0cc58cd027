package decide

import (
	"math"
	"time"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// A Job's name keeps its attempt from running twice, so the Job must outlast every chance of being created again.

// jobMargin is how much longer than its timeout a finished Job is kept, at the least.
const jobMargin = 30 * time.Minute

// JobTTL returns the ttlSecondsAfterFinished of the request's Job. A runner may try to create the Job until the
// attempt's timeout, and jobMargin leaves room for the request to be sent again.
func JobTTL(request *pb.Request) int32 {
	ttl := max(request.GetJobTtl().AsDuration(), request.GetTimeout().AsDuration()+jobMargin)
	return int32(min(math.Ceil(ttl.Seconds()), math.MaxInt32))
}

// jobMayHaveExpired reports whether a request that is sent again now could come after its Job has been deleted.
func (d tracker) jobMayHaveExpired(a attempt) bool {
	return d.now.Add(d.Limits.Queue.Duration).After(a.RequestedAt.Add(jobMargin))
}
