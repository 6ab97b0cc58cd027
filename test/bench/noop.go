package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

const (
	noops = 5000
	// concurrency is the runner's default.
	concurrency = 16
)

func noop(ctx context.Context, r *report) error {
	// The disk's speed drifts, so the two take turns.
	var bares, bookends [5]time.Duration
	for n := range bares {
		if err := inFolder(func(s *site) error {
			return s.onQueue(ctx, func(q queue) (err error) { bares[n], err = q.bareFlow(ctx); return err })
		}); err != nil {
			return err
		}
		if err := inFolder(func(s *site) error {
			return s.onQueue(ctx, func(q queue) (err error) {
				bookends[n], err = s.execFlow(ctx, q, 1, noops, "true")
				return err
			})
		}); err != nil {
			return err
		}
		progress("  bare %s, Bookend %s", duration(bares[n]), duration(bookends[n]))
	}
	bare, bookend := median(bares[:]), median(bookends[:])
	rate := func(d time.Duration) string { return fmt.Sprintf("%.0f/s", noops/d.Seconds()) }
	share := bare.Seconds() / bookend.Seconds()
	r.add(row{
		what: "No-op tasks", base: rate(bare), bookend: rate(bookend), ratio: fmt.Sprintf("%.2f ×", share), target: "≥ 0.5 ×",
		met: share >= 0.5,
	})
	return nil
}

// bareFlow answers each request with a claim and a result that were encoded beforehand.
// It checks nothing and runs nothing.
func (q queue) bareFlow(ctx context.Context) (time.Duration, error) {
	const pool = "bare"
	all := requests(noops, pool, v1alpha1.ExecutorExec, &pb.Request{Program: "true"})
	replies := map[string][]*nats.Msg{}
	for _, e := range all {
		claim, claimErr := reply(e, subject.TaskStarted, &pb.Event{
			Claim: &pb.Claim{Runner: pool, RequestSequence: 1, Delivery: 1},
		})
		result, resultErr := reply(e, subject.TaskSucceeded, &pb.Event{
			Result: &pb.Result{Outcome: event.Succeeded, ExitCode: new(int32(0))},
		})
		if err := errors.Join(claimErr, resultErr); err != nil {
			return 0, err
		}
		replies[e.Subject.String()] = []*nats.Msg{claim, result}
	}
	consumer, err := q.CreateConsumer(ctx, subject.Stream, jetstream.ConsumerConfig{
		Durable: pool, FilterSubject: subject.PoolFilter(cluster, pool, subject.TaskRequested), MaxAckPending: -1,
	})
	if err != nil {
		return 0, err
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(concurrency)
	consuming, err := consumer.Consume(func(request jetstream.Msg) {
		workers.Go(func() error {
			for _, msg := range replies[request.Subject()] {
				if _, err := q.PublishMsg(ctx, msg); err != nil {
					return err
				}
			}
			return request.Ack()
		})
	})
	if err != nil {
		return 0, err
	}
	took, err := q.flow(ctx, all, nil)
	consuming.Stop()
	<-consuming.Closed()
	return took, errors.Join(err, workers.Wait())
}

func reply(request event.Event, t subject.Type, data *pb.Event) (*nats.Msg, error) {
	data.Workload, data.Release, data.Run = request.Data.GetWorkload(), request.Data.GetRelease(), request.Data.GetRun()
	return encode(event.Event{
		ID: request.ID + "-" + t.Verb(), Subject: request.Subject.As(t), Time: time.Now(), TraceParent: request.TraceParent,
		Data: data,
	})
}
