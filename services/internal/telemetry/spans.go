package telemetry

import (
	"context"
	"fmt"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// span is a stretch that an event ends. An empty id is the one in the event's traceparent; an empty parent is none.
type span struct {
	name, id, parent string
	took             time.Duration
	result           *pb.Result
}

// Record exports the span that the event ends, if any. The event says all there is to say, so no state is kept.
func (t *Tracer) Record(ctx context.Context, e event.Event) {
	if t == nil {
		return
	}
	own := trace.SpanContextFromContext(propagation.TraceContext{}.Extract(ctx,
		propagation.MapCarrier{"traceparent": e.TraceParent}))
	s := spanEndedBy(e, own.SpanID().String())
	if s.name == "" || !own.IsValid() {
		return
	}
	if id, err := trace.SpanIDFromHex(s.parent); err == nil {
		ctx = trace.ContextWithRemoteSpanContext(ctx, own.WithSpanID(id))
	}
	if id, err := trace.SpanIDFromHex(s.id); err == nil {
		own = own.WithSpanID(id)
	}
	_, out := t.tracer.Start(context.WithValue(ctx, givenIDs{}, own), s.name,
		trace.WithTimestamp(e.Time.Add(-s.took)), trace.WithAttributes(attributes(e, s.result)...))
	switch s.result.GetOutcome() {
	case event.Succeeded:
		out.SetStatus(codes.Ok, "")
	case event.Cancelled, event.Skipped:
	default:
		out.SetStatus(codes.Error, s.result.GetMessage())
	}
	out.End(trace.WithTimestamp(e.Time))
}

func spanEndedBy(e event.Event, ownID string) span {
	d, release := e.Data, e.Data.GetRelease()
	s := span{
		took: d.GetDuration().AsDuration(), result: d.GetResult(),
		parent: decide.ReleaseSpanID(release.GetUid(), release.GetRetries()),
	}
	releaseOutcome := map[subject.Type]string{
		subject.ReleaseSucceeded: event.Succeeded, subject.ReleaseFailed: event.Failed,
		subject.ReleaseSuperseded: event.Cancelled,
	}[e.Type()]
	switch t := e.Type(); {
	case t == subject.TaskSucceeded || t == subject.TaskFailed:
		s.name, s.id, s.parent = "run "+d.GetRun().GetTask(), decide.SpanID(e.Subject.RunID()+"/run"), ownID
		s.took = d.GetResult().GetDuration().AsDuration()
	case d.GetDuration() == nil:
	case t == subject.TaskRecorded:
		s.name, s.parent = "task "+d.GetRun().GetTask(), d.GetRun().GetParentSpanId()
	case t == subject.ReleasePhaseFinished:
		s.name = "phase " + d.GetPhase()
	case t == subject.ReleaseLive:
		s.name, s.id, s.result = "deploy", decide.SpanID(e.ID), &pb.Result{Outcome: event.Succeeded}
	case t == subject.RolloutStepFinished:
		s.name, s.id, s.result = fmt.Sprint("step ",
			d.GetRollout().GetStep()), decide.SpanID(e.ID), &pb.Result{Outcome: event.Succeeded}
	case releaseOutcome != "":
		s.name, s.parent = "release "+e.Subject.Kind+"/"+e.Subject.Name, ""
		s.result = &pb.Result{Outcome: releaseOutcome, Reason: d.GetReason(), Message: d.GetMessage()}
		if release.GetRetries() > 0 {
			// The root ended with the first failure, and a span cannot be taken back.
			s.name, s.parent = fmt.Sprint("retry ", release.GetRetries()), decide.ReleaseSpanID(release.GetUid(), 0)
		}
	}
	return s
}

func attributes(e event.Event, result *pb.Result) []attribute.KeyValue {
	w, release := e.Data.GetWorkload(), e.Data.GetRelease()
	all := []attribute.KeyValue{
		attribute.String("k8s.cluster.name", w.GetCluster()), attribute.String("k8s.namespace.name", w.GetNamespace()),
		attribute.String("cicd.pipeline.name", e.Subject.Kind+"/"+w.GetName()),
		attribute.String("cicd.pipeline.run.id", release.GetName()),
		attribute.StringSlice("bookend.causes", release.GetCauses()),
		attribute.String("bookend.outcome", result.GetOutcome()),
	}
	if reason := result.GetReason(); reason != "" {
		all = append(all, attribute.String("bookend.reason", reason))
	}
	if warnings := e.Data.GetWarnings(); len(warnings) > 0 {
		all = append(all, attribute.StringSlice("bookend.warnings", warnings))
	}
	if run := e.Data.GetRun(); run != nil {
		all = append(all, attribute.String("cicd.pipeline.task.name", run.GetTask()),
			attribute.String("cicd.pipeline.task.run.id", run.GetId()),
			attribute.String("bookend.mode", run.GetMode()), attribute.Int("bookend.attempt", int(run.GetAttempt())))
	}
	return all
}
