package bench

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// limits goes far past each stated limit, and times the refusal.
func limits(ctx context.Context, r *report) error {
	const namespace = "limits"
	return onBookend(ctx, func(s *site) error {
		// By the end of a release the webhooks and the stream are there.
		if _, err := s.releasedPod(ctx, namespace); err != nil {
			return err
		}
		conn, err := nats.Connect(s.nats.NATS)
		if err != nil {
			return err
		}
		defer conn.Close()
		js, err := jetstream.New(conn)
		if err != nil {
			return err
		}
		listing := func(tasks string) func() error {
			d := deployment("past")
			d.Namespace, d.Annotations[v1alpha1.Prefix+"pre"] = namespace, tasks
			return func() error { return s.Client.Create(ctx, d) }
		}
		chatty := task(namespace, "chatty")
		chatty.Spec.LogTail = 1e6
		for _, past := range []struct {
			what, reason string
			try          func() error
		}{
			{"a list of 50,000 tasks", "the limit is 32", listing(strings.Repeat("abc,", 50000))},
			{"a name of 200,000 characters", "253", listing(strings.Repeat("a", 200000))},
			{"a million lines of output", "less than or equal to 200", func() error { return s.Client.Create(ctx, chatty) }},
			{"a message of 900 kB", "exceeds maximum", func() error {
				_, err := js.Publish(ctx,
					"bookend.default.limits.deployment.past.task.failed.default.pre.x.result", make([]byte, 900e3))
				return err
			}},
		} {
			start := time.Now()
			err := past.try()
			took, said := time.Since(start), fmt.Sprint(err)
			progress("  %.400s", said)
			r.add(row{
				what: "Refusing " + past.what, bookend: duration(took), target: "≤ 1 s, with the reason",
				met: took <= time.Second && strings.Contains(said, past.reason) && len(said) < 1024,
			})
		}
		return nil
	})
}
