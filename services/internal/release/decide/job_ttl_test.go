package decide_test

import (
	"math"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAJobOutlastsItsAttempt(t *testing.T) {
	const century = 100 * 365 * 24 * time.Hour
	for asked, want := range map[time.Duration]int32{0: 31 * 60, time.Hour: 3600, century: math.MaxInt32} {
		request := &pb.Request{Timeout: durationpb.New(time.Minute), JobTtl: durationpb.New(asked)}
		rt.Equal(t, asked.String(), decide.JobTTL(request), want)
	}
}

func TestAJobThatMayHaveExpiredIsNotCreatedAgain(t *testing.T) {
	w := upgrade("pre=backup")
	w.Status().Tasks[0].RequestedAt.Time = w.Status().StartedAt.Add(-time.Hour)
	w.Offer(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
	rt.Equal(t, "it is only followed", w.Typed(subject.TaskRequested)[1].Data.GetRequest().GetAdoptOnly(), true)
}

func TestAJobIsRequestedAgainHoweverLongTheQueueMayTake(t *testing.T) {
	w := upgrade("pre=backup")
	w.Status().Limits.Queue.Duration = 2 * time.Hour
	w.Offer(&pb.Fact{Kind: &pb.Fact_StreamLost{StreamLost: &pb.StreamLost{}}})
	again := w.Typed(subject.TaskRequested)[1].Data.GetRequest()
	rt.Equal(t, "it is only followed", again.GetAdoptOnly(), false)
	rt.Equal(t, "its time to start", again.GetStartBy().AsTime().Sub(w.Status().Tasks[0].RequestedAt.Time), 30*time.Minute)
	rt.Equal(t, "its Job's TTL", decide.JobTTL(again), int32(24*60*60))
}
