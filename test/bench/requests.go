package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

const (
	cluster = "default"
	// senders matches the watcher's workers.
	senders = 32
)

// queue stands in for the watcher, so that runners are measured without an API server's pace.
type queue struct{ jetstream.JetStream }

func openQueue(ctx context.Context, url string) (queue, error) {
	conn, err := nats.Connect(url, nats.NoReconnect())
	if err != nil {
		return queue{}, err
	}
	js, err := jetstream.New(conn)
	if err == nil {
		_, err = js.CreateStream(ctx, jetstream.StreamConfig{Name: subject.Stream, Subjects: []string{subject.All}})
	}
	return queue{js}, err
}

// requests returns one request for each of count workloads in the namespace default.
func requests(count int, pool string, executor v1alpha1.Executor, what *pb.Request) []event.Event {
	all := make([]event.Event, count)
	for n := range all {
		name, request := workloadName(n), proto.CloneOf(what)
		run := name + "-" + pre + "-" + pool
		request.Timeout, request.StartBy = durationpb.New(stall), timestamppb.New(time.Now().Add(stall))
		all[n] = event.Event{
			ID: run, Time: time.Now(), TraceParent: fmt.Sprintf("00-%032x-%016x-01", n+1, n+1),
			Subject: subject.Subject{
				Cluster: cluster, Namespace: "default", Kind: "deployment", Name: name, Type: subject.TaskRequested,
				Detail: []string{pool, pre, run},
			},
			Data: &pb.Event{
				Sequence: 1, Request: request,
				Workload: &pb.Workload{Cluster: cluster, Namespace: "default", Kind: "Deployment", Name: name},
				Release:  &pb.Release{Name: name + "-1", Number: 1},
				Run:      &pb.Run{Id: run, Task: pre, Phase: pre, Attempt: 1, Pool: pool, Executor: string(executor)},
			},
		}
	}
	return all
}

func encode(e event.Event) (*nats.Msg, error) {
	body, err := e.Encode()
	return &nats.Msg{
		Subject: e.Subject.String(), Data: body,
		Header: nats.Header{"Content-Type": {event.ContentType}, jetstream.MsgIDHeader: {e.ID}},
	}, err
}

// flow sends the requests, calls meanwhile, and returns how long it took until each had succeeded.
func (q queue) flow(ctx context.Context, all []event.Event, meanwhile func() error) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, stall)
	defer cancel()
	results, err := q.OrderedConsumer(ctx, subject.Stream, jetstream.OrderedConsumerConfig{FilterSubjects: []string{
		subject.PoolFilter(cluster, all[0].Subject.Pool(), subject.TaskSucceeded),
		subject.PoolFilter(cluster, all[0].Subject.Pool(), subject.TaskFailed),
	}})
	if err != nil {
		return 0, err
	}
	messages, err := results.Messages()
	if err != nil {
		return 0, err
	}
	defer messages.Stop()
	start := time.Now()
	if err := q.send(ctx, all); err != nil {
		return 0, err
	}
	if meanwhile != nil {
		if err := meanwhile(); err != nil {
			return 0, err
		}
	}
	for range all {
		msg, err := messages.Next(jetstream.NextContext(ctx))
		if err != nil {
			return 0, err
		}
		if s, err := subject.Parse(msg.Subject()); err != nil || s.Type != subject.TaskSucceeded {
			return 0, fmt.Errorf("a task did not succeed: %s", msg.Data())
		}
	}
	return time.Since(start), nil
}

func (q queue) send(ctx context.Context, all []event.Event) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(senders)
	for _, e := range all {
		group.Go(func() error {
			msg, err := encode(e)
			if err == nil {
				_, err = q.PublishMsg(ctx, msg)
			}
			return err
		})
	}
	return group.Wait()
}
