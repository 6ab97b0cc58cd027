package history

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	h "github.com/bookend-dev/bookend/test/harness"
)

// collector is an OTLP receiver, on gRPC and on HTTP.
type collector struct {
	collectorpb.UnimplementedTraceServiceServer
	grpcURL string

	mu sync.Mutex
	// spans are by id.
	spans map[string]span
}

type span struct {
	*tracepb.Span
	service string
}

// startCollector points the services that start later at its HTTP side.
func startCollector(ctx context.Context) (*collector, error) {
	c := &collector{spans: map[string]span{}}
	l, err := (&net.ListenConfig{}).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	c.grpcURL = "http://" + l.Addr().String()
	server := grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(server, c)
	go server.Serve(l) //nolint:errcheck // It lasts as long as the tests.
	return c, errors.Join(os.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", httptest.NewServer(c).URL),
		os.Setenv("OTEL_BSP_SCHEDULE_DELAY", "200"))
}

func (c *collector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request collectorpb.ExportTraceServiceRequest
	body, err := io.ReadAll(r.Body)
	if err = errors.Join(err, proto.Unmarshal(body, &request)); err == nil {
		_, err = c.Export(r.Context(), &request)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

func (c *collector) Export(
	_ context.Context, request *collectorpb.ExportTraceServiceRequest,
) (*collectorpb.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, resource := range request.GetResourceSpans() {
		var service string
		for _, a := range resource.GetResource().GetAttributes() {
			if a.GetKey() == "service.name" {
				service = a.GetValue().GetStringValue()
			}
		}
		for _, scope := range resource.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				c.spans[hex.EncodeToString(s.GetSpanId())] = span{s, service}
			}
		}
	}
	return &collectorpb.ExportTraceServiceResponse{}, nil
}

// tree returns the path and status of each span in the trace that the task was told of, sorted.
func (c *collector) tree(call *h.Call) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	parts := strings.Split(call.Header.Get("Traceparent"), "-")
	var lines []string
	for id, s := range c.spans {
		if hex.EncodeToString(s.GetTraceId()) != parts[1] {
			continue
		}
		line := fmt.Sprintf("%s: %s, %s", s.GetName(), strings.TrimPrefix(s.GetStatus().GetCode().String(), "STATUS_CODE_"),
			strings.TrimPrefix(s.service, "bookend-"))
		if id == parts[2] {
			line += ", the task's parent"
		}
		for len(s.GetParentSpanId()) > 0 {
			s = c.spans[hex.EncodeToString(s.GetParentSpanId())]
			line = cmp.Or(s.GetName(), "(missing)") + " > " + line
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func awaitTree(s *h.Space, call *h.Call, want ...string) {
	s.T.Helper()
	slices.Sort(want)
	s.Await("the trace", func() error {
		return h.Differ("spans", strings.Join(spans.tree(call), "\n"), strings.Join(want, "\n"))
	})
}

func TestAFailedTasksParentsAreErrorsOnlyIfItBlocks(t *testing.T) {
	for mode, parents := range map[string]string{"blocking": "ERROR", "advisory": "OK", "non-blocking": "OK"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := world.Space(t)
			s.Task("scan")
			s.Deploy(h.Workload{Annotations: h.Pre("scan:" + mode)})
			call := s.Call("scan")
			call.Exit(1)
			const root = "release deployment/web"
			want := []string{
				root + ": " + parents + ", watcher",
				root + " > phase pre: " + parents + ", watcher",
				root + " > phase pre > task scan: ERROR, watcher, the task's parent",
				root + " > phase pre > task scan > run scan: ERROR, runner",
			}
			if parents == "OK" {
				want = append(want, root+" > deploy: OK, watcher")
			}
			awaitTree(s, call, want...)
		})
	}
}

func TestACanarysTraceIsWholeAfterAWatcherRestart(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	s.Task("check")
	web := h.Workload{
		Kind: "Rollout", Replicas: 2, Spec: "strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}",
		Annotations: map[string]string{"pre": "migrate", "pause.1": "check"},
	}
	s.Install(web, "migrate")
	s.Deploy(web.WithTag(2))
	s.Call("migrate").Exit(0)
	call := s.Call("check")
	h.Kill(t, world.Watcher)
	world.Watcher.Env = []string{"OTEL_EXPORTER_OTLP_PROTOCOL=grpc", "OTEL_EXPORTER_OTLP_ENDPOINT=" + spans.grpcURL}
	h.Up(t, world.Watcher)
	call.Exit(0)

	const root = "release rollout/web"
	awaitTree(s, call, root+": OK, watcher", root+" > deploy: OK, watcher", root+" > step 0: OK, watcher",
		root+" > step 1: OK, watcher",
		root+" > phase pre: OK, watcher", root+" > phase pre > task migrate: OK, watcher",
		root+" > phase pre > task migrate > run migrate: OK, runner",
		root+" > phase pause.1: OK, watcher", root+" > phase pause.1 > task check: OK, watcher, the task's parent",
		root+" > phase pause.1 > task check > run check: OK, runner")
}
