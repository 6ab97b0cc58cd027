package bus

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
)

// VersionKey is in the metadata of Bookend's own consumers. It has the version of the program that last set one up.
const VersionKey = "bookend.dev/version"

// EnsureConsumer creates or updates a durable consumer.
func (c *Conn) EnsureConsumer(ctx context.Context, config jetstream.ConsumerConfig) (jetstream.Consumer, error) {
	if err := c.checkServer(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	config.Metadata = map[string]string{VersionKey: c.Version}
	consumer, err := c.JS.CreateOrUpdateConsumer(ctx, subject.Stream, config)
	if err != nil {
		return nil, fmt.Errorf("set up consumer %s: %w", config.Durable, nameLimit(err))
	}
	return consumer, nil
}

func isAtLimit(err error) bool {
	refusal, isAnswer := errors.AsType[*jetstream.APIError](err)
	return isAnswer && refusal.ErrorCode == jetstream.JSErrCodeMaximumConsumersLimit
}

func nameLimit(err error) error {
	if isAtLimit(err) {
		return fmt.Errorf("the stream %s has as many consumers as it may: delete some, or raise max_consumers of the stream "+
			"and of its account: %w", subject.Stream, err)
	}
	return err
}

// ExplainConsumerError words the failure to set up a consumer.
func ExplainConsumerError(err error) error {
	if isAtLimit(err) {
		return nameLimit(err)
	}
	return fmt.Errorf("cannot reach NATS: %w", err)
}

// ConsumerInfo returns the state of one of the stream's consumers.
func (c *Conn) ConsumerInfo(ctx context.Context, name string) (*jetstream.ConsumerInfo, error) {
	if err := c.Up(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	consumer, err := c.JS.Consumer(ctx, subject.Stream, name)
	if err != nil {
		return nil, fmt.Errorf("find consumer %s: %w", name, err)
	}
	return consumer.CachedInfo(), nil
}

// Behind returns how many events a consumer has yet to acknowledge.
func Behind(info *jetstream.ConsumerInfo) int64 {
	return int64(info.NumPending) + int64(info.NumAckPending) //nolint:gosec // No stream is that long.
}

// ConsumerNames returns those of all the stream's consumers.
func (c *Conn) ConsumerNames(ctx context.Context) (names []string, _ error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.Stream(ctx)
	if err != nil {
		return nil, err
	}
	listing := stream.ConsumerNames(ctx)
	for name := range listing.Name() {
		names = append(names, name)
	}
	return names, listing.Err()
}
