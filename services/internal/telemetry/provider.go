// Package telemetry turns events into traces and metrics.
package telemetry

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

// Tracer exports spans whose ids and times are already known. A nil Tracer exports nothing.
type Tracer struct {
	provider *sdktrace.TracerProvider
	tracer   trace.Tracer
}

func env(name string) string { return strings.ToLower(strings.TrimSpace(os.Getenv("OTEL_" + name))) }

// NewTracer reads the standard OTEL_* variables. It returns nil unless they ask for traces that it can export.
// A platform may set them for every program, so a value that it does not know is only logged.
func NewTracer(ctx context.Context, service, version string) *Tracer {
	asked := env("EXPORTER_OTLP_ENDPOINT")+env("EXPORTER_OTLP_TRACES_ENDPOINT")+env("TRACES_EXPORTER") != ""
	if !asked || env("SDK_DISABLED") == "true" || env("TRACES_EXPORTER") == "none" {
		return nil
	}
	exporter, err := newExporter(ctx)
	if err != nil {
		slog.Warn("no traces are exported", "error", err)
		return nil
	}
	about, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", service), attribute.String("service.version", version)),
		resource.WithFromEnv())
	if err != nil {
		slog.Warn("a part of OTEL_RESOURCE_ATTRIBUTES is left out", "error", err)
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { slog.Warn("cannot export spans", "error", err) }))
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(about),
		sdktrace.WithIDGenerator(givenIDs{}))
	return &Tracer{provider: provider, tracer: provider.Tracer("bookend")}
}

func newExporter(ctx context.Context) (sdktrace.SpanExporter, error) {
	if names := cmp.Or(env("TRACES_EXPORTER"), "otlp"); !strings.Contains(names, "otlp") {
		return nil, fmt.Errorf("OTEL_TRACES_EXPORTER is %q: use otlp or none", names)
	}
	protocol := cmp.Or(env("EXPORTER_OTLP_TRACES_PROTOCOL"), env("EXPORTER_OTLP_PROTOCOL"), "http/protobuf")
	switch protocol {
	case "http/protobuf":
		return otlptracehttp.New(ctx)
	case "grpc":
		return otlptracegrpc.New(ctx)
	default:
		return nil, fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL is %q: use http/protobuf or grpc", protocol)
	}
}

// Close sends the spans that are left.
func (t *Tracer) Close(ctx context.Context) {
	if t == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if err := t.provider.Shutdown(ctx); err != nil {
		slog.Warn("cannot export the last spans", "error", err)
	}
}

// givenIDs takes a span's ids from its context, where record put them.
type givenIDs struct{}

func (g givenIDs) NewIDs(ctx context.Context) (trace.TraceID, trace.SpanID) {
	given, _ := ctx.Value(g).(trace.SpanContext)
	return given.TraceID(), given.SpanID()
}

func (g givenIDs) NewSpanID(ctx context.Context, _ trace.TraceID) trace.SpanID {
	_, id := g.NewIDs(ctx)
	return id
}
