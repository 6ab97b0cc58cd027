package telemetry

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// batch stays below the size at which the SDK would export by itself, and keep the error.
const batch = 256

// Follow exports the watcher's spans from the stream until ctx ends. An event is acknowledged only once its span is
// out, so neither a restart nor a collector that is down leaves a hole in a trace.
func (t *Tracer) Follow(ctx context.Context, conn *bus.Conn, cluster string) error {
	since := time.Now().Add(-time.Minute)
	config := jetstream.ConsumerConfig{
		Durable: "bookend_" + cluster + "_tracer", DeliverPolicy: jetstream.DeliverByStartTimePolicy, OptStartTime: &since,
		AckWait: 15 * time.Second, InactiveThreshold: 24 * time.Hour,
	}
	for _, t := range []subject.Type{
		subject.TaskRecorded, subject.ReleasePhaseFinished, subject.ReleaseLive, subject.RolloutStepFinished,
		subject.ReleaseSucceeded, subject.ReleaseFailed, subject.ReleaseSuperseded,
	} {
		config.FilterSubjects = append(config.FilterSubjects, subject.Subject{Cluster: cluster, Type: t}.Filter())
	}
	for last := ""; ctx.Err() == nil; pause.For(ctx, time.Second) {
		if err := t.follow(ctx, conn, config); ctx.Err() == nil && err.Error() != last {
			last = err.Error()
			slog.Warn("spans wait in the stream", "error", err)
		}
	}
	return nil
}

func (t *Tracer) follow(ctx context.Context, conn *bus.Conn, config jetstream.ConsumerConfig) error {
	if err := conn.Up(); err != nil {
		return err
	}
	consumer, err := conn.JS.Consumer(ctx, subject.Stream, config.Durable)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		consumer, err = conn.EnsureConsumer(ctx, config)
	}
	for err == nil {
		err = errors.Join(t.export(ctx, consumer), ctx.Err())
	}
	return err
}

func (t *Tracer) export(ctx context.Context, consumer jetstream.Consumer) error {
	fetched, err := consumer.Fetch(batch, jetstream.FetchMaxWait(2*time.Second))
	if err != nil {
		return err
	}
	var messages []jetstream.Msg
	for msg := range fetched.Messages() {
		if e, err := bus.Decode(msg.Subject(), msg.Data()); err == nil {
			t.Record(ctx, e)
		}
		messages = append(messages, msg)
	}
	if err := t.provider.ForceFlush(ctx); err != nil {
		return err
	}
	for _, msg := range messages {
		// If this is lost, the span is sent once more, with the same id.
		_ = msg.Ack()
	}
	return fetched.Error()
}
