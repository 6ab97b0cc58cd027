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
			Replicas: o.Replicas, MaxAge: o.Retention, MaxMsgSize: MaxMessageSize,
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
	return config.Metadata[epochKey], nil
}

func (c *Conn) checkServer() error {
	if err := c.Up(); err != nil {
		return err
	}
	v, err := version.ParseGeneric(c.NATS.ConnectedServerVersion())
	if err != nil {
		return fmt.Errorf("read the NATS server's version: %w", err)
	}
	if !v.AtLeast(version.MajorMinor(2, 11)) {
		return fmt.Errorf("NATS %s is too old: keeping an attempt to one result takes 2.11", v)
	}
	return nil
}
