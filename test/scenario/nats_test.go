package scenario

import (
	"context"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestARequestThatIsPurgedIsMadeAgainOrItsLossIsNamed(t *testing.T) {
	s := world.Space(t)
	s.JobTask("job", "pool: purged")
	s.Task("exec", "pool: purged")
	job, exec := h.Workload{Name: "job", Annotations: h.Pre("job")}, h.Workload{Name: "exec", Annotations: h.Pre("exec")}
	for _, w := range []h.Workload{job, exec} {
		s.Deploy(w)
		s.AwaitEvents(w, 1, subject.TaskRequested)
	}
	js, err := jetstream.New(world.Conn)
	h.Check(t, err)
	stream, err := js.Stream(t.Context(), subject.Stream)
	h.Check(t, err)
	h.Check(t, stream.Purge(t.Context()))
	startRunner(t, "--pools=purged")
	s.AwaitState(job, 1, "Succeeded")
	s.AwaitState(exec, 1, "Held", "stream was lost or purged")
}

func TestANATSAtItsLimitIsNamedAndItsReleasesGoOnWhenItHasRoom(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	js, err := jetstream.New(world.Conn)
	h.Check(t, err)
	limit := func(bytes int64) {
		stream, err := js.Stream(context.WithoutCancel(t.Context()), subject.Stream)
		h.Check(t, err)
		config := stream.CachedInfo().Config
		config.Discard, config.MaxBytes = jetstream.DiscardNew, bytes
		_, err = js.UpdateStream(context.WithoutCancel(t.Context()), config)
		h.Check(t, err)
	}
	limit(1)
	defer limit(-1)
	s.Deploy(web.WithTag(2))
	const cause = "NATS refuses to store events"
	h.Equal(t, "the reason", s.AwaitState(web, 2, "Held", cause).Status.Reason, "NATSUnavailable")
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), cause)
	h.AwaitMetric(t, world.Watcher, "bookend_nats_failing 1")
	limit(-1)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	h.AwaitMetric(t, world.Watcher, "bookend_nats_failing 0")
}

func TestARetentionThatCouldLoseARequestIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	out, err := lab.Run(t.Context(), "", "bookend-watcher", "--observe-only", "--retention=1m")
	h.Equal(t, "the exit code", h.ExitCode(err), 1)
	h.Contains(t, out, "--retention must be 0 or at least 1h")
}

func TestAnOpenTelemetryValueThatIsUnknownStopsNoService(t *testing.T) {
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:1")
	for name, value := range map[string]string{
		"OTEL_TRACES_EXPORTER": "zipkin", "OTEL_EXPORTER_OTLP_PROTOCOL": "http/json", "OTEL_RESOURCE_ATTRIBUTES": "team",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, value)
			h.Contains(t, startRunner(t, "--pools=traced").Output(), name)
		})
	}
}
