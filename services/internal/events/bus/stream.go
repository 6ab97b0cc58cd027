package bus

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/bookend-dev/bookend/proto/subject"
)

const (
	epochKey = "bookend.dev/epoch"
	// MaxMessageSize is far above the largest event that Bookend's limits allow.
	MaxMessageSize = 512 << 10
	// maxConsumers replaces the 1,000 of NATS 2.15, which two clusters' subscriptions can reach.
	maxConsumers = 20_000
)

// StreamOptions are the user's settings of the stream.
type StreamOptions struct {
	Replicas  int
	Retention time.Duration
}

// EnsureStream creates or updates the stream and returns its epoch, which is new whenever the stream is.
func (c *Conn) EnsureStream(ctx context.Context, o StreamOptions) (string, error) {
	if err := c.checkServer(); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.JS.Stream(ctx, subject.Stream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = c.JS.CreateStream(ctx, jetstream.StreamConfig{
			Name: subject.Stream, Subjects: []string{subject.All}, Storage: jetstream.FileStorage,
			Replicas: o.Replicas, MaxAge: o.Retention, MaxMsgSize: MaxMessageSize, MaxConsumers: maxConsumers,
			Metadata: map[string]string{epochKey: rand.Text()},
		})
	}
	if err != nil {
		return "", fmt.Errorf("set up stream %s: %w", subject.Stream, err)
	}
	config := stream.CachedInfo().Config
	// With direct gets a follower could answer Last, and miss a claim.
	if config.Metadata[epochKey] == "" || config.Replicas != o.Replicas || config.MaxAge != o.Retention ||
		config.AllowDirect {
		config.Replicas, config.MaxAge, config.AllowDirect = o.Replicas, o.Retention, false
		if config.Metadata[epochKey] == "" {
			config.Metadata[epochKey] = rand.Text()
		}
		if _, err := c.JS.UpdateStream(ctx, config); err != nil {
			return "", fmt.Errorf("update stream %s: %w", subject.Stream, err)
		}
	}
	if config.MaxConsumers <= 0 {
		// A limit that someone has set stays. An older NATS refuses this change, and has no limit of its own.
		config.MaxConsumers = maxConsumers
		_, _ = c.JS.UpdateStream(ctx, config)
	}
	return config.Metadata[epochKey], nil
}

func (c *Conn) checkServer() error {
	if err := c.Up(); err != nil {
		return err
	}
	return checkVersion(c.NATS.ConnectedServerVersion())
}

// checkVersion refuses a server that cannot keep an attempt to one claim and one result. Before 2.11 there is no
// compare-and-set over several subjects, and before 2.11.7 a second one sometimes succeeds too (nats-server PR 7065).
func checkVersion(reported string) error {
	v, err := version.ParseGeneric(reported)
	if err != nil {
		return fmt.Errorf("read the NATS server's version: %w", err)
	}
	if least := version.MajorMinor(2, 11).WithPatch(7); !v.AtLeast(least) {
		return fmt.Errorf("NATS %s is too old: keeping an attempt to one run and one result takes %s", v, least)
	}
	return nil
}
