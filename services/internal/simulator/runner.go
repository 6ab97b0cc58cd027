package simulator

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// runner models the runners' protocol: claim, look for a cancellation, run, and publish one result.
type runner struct {
	*world
	// runs are by attempt. A Job keeps its attempt from running again until it has expired.
	runs map[string]*run
	// containers are those of the stored PodTemplates.
	containers map[string]corev1.Container
	// unsent are results that wait for NATS.
	unsent []event.Event
}

type run struct {
	request event.Event
	result  *pb.Result
	// expired is set once a Job has been deleted for its TTL.
	expired bool
}

func (r *run) isJob() bool {
	return r.request.Data.GetRun().GetExecutor() == string(v1alpha1.ExecutorJob)
}

func (r *runner) moves() []func() {
	var moves []func()
	if m := r.nats.nextFor(runners); m != nil {
		moves = append(moves, func() { r.take(m) })
	}
	if len(r.unsent) > 0 && !r.nats.down {
		moves = append(moves, r.sendResult)
	}
	return moves
}

func (r *runner) take(m *message) {
	m.acked = true
	id, request := m.Subject.RunID(), m.Data.GetRequest()
	known := r.runs[id]
	if m.Type() == subject.TaskCancelled {
		if known != nil && !request.GetUnlessStarted() {
			r.end(known, &pb.Result{Outcome: event.Cancelled})
		}
		return
	}
	if r.nats.last(id, subject.TaskStarted) != nil || !r.now.Before(request.GetStartBy().AsTime()) {
		return
	}
	r.nats.publish(r.reply(m.Event, subject.TaskStarted, nil))
	switch {
	case known != nil && known.isJob() && !known.expired:
		if known.result != nil {
			r.report(m.Event, known.result)
		}
	case request.GetAdoptOnly():
		r.report(m.Event, &pb.Result{Outcome: event.Unknown, Reason: "JobDisappeared"})
	case r.nats.last(id, subject.TaskCancelled) != nil:
		r.report(m.Event, &pb.Result{Outcome: event.Cancelled})
	default:
		r.start(m.Event)
	}
}

func (r *runner) start(request event.Event) {
	images := slices.Concat(request.Data.GetRequest().GetImages(), request.Data.GetRelease().GetImages())
	attempt, image := request.Data.GetRun(), images[0].GetImage()
	running := &run{request: request}
	r.runs[attempt.GetId()] = running
	container, param := r.containers[attempt.GetId()], request.Data.GetRequest().GetParams()[story.Param]
	for _, variable := range container.Env {
		param = variable.Value
	}
	r.checker.Started(promises.Run{
		ID: attempt.GetId(), Release: request.Data.GetRelease().GetName(), Task: attempt.GetTask(),
		Phase: v1alpha1.Phase(attempt.GetPhase()), Image: image, PodImage: container.Image, Param: param,
		Definition: story.DefinitionOf(slices.Concat(container.Command, request.Data.GetRequest().GetArgs())),
	})
	outcome := r.cast.Outcome(attempt.GetTask(), story.Tag(image), attempt.GetAttempt())
	result := &pb.Result{Outcome: event.Failed, Message: "exit code 1"}
	switch timeout := request.Data.GetRequest().GetTimeout().AsDuration(); {
	case outcome.Takes > timeout:
		outcome.Takes, result = timeout, &pb.Result{Outcome: event.TimedOut}
	case outcome.Passes:
		result = &pb.Result{Outcome: event.Succeeded}
	}
	r.after(outcome.Takes, func() { r.end(running, result) })
}

func (r *runner) end(running *run, result *pb.Result) {
	if running.result == nil {
		running.result = result
		r.checker.Ended(running.request.Subject.RunID(), result.GetOutcome() == event.Succeeded)
		r.report(running.request, result)
		ttl := time.Duration(decide.JobTTL(running.request.Data.GetRequest())) * time.Second
		r.after(ttl, func() { running.expired = true })
	}
}

// crash ends every attempt but the Jobs, which another runner follows.
func (r *runner) crash() {
	for _, id := range slices.Sorted(maps.Keys(r.runs)) {
		if running := r.runs[id]; !running.isJob() {
			r.end(running, &pb.Result{Outcome: event.Unknown, Reason: "RunnerLost"})
		}
	}
}

func (r *runner) report(request event.Event, result *pb.Result) {
	t := subject.TaskFailed
	if result.GetOutcome() == event.Succeeded {
		t = subject.TaskSucceeded
	}
	r.unsent = append(r.unsent, r.reply(request, t, result))
}

func (r *runner) sendResult() {
	e := r.unsent[0]
	r.unsent = r.unsent[1:]
	if r.nats.last(e.Subject.RunID(), subject.TaskSucceeded, subject.TaskFailed) == nil {
		r.nats.publish(e)
	}
}

func (r *runner) reply(request event.Event, t subject.Type, result *pb.Result) event.Event {
	data := &pb.Event{
		Workload: request.Data.GetWorkload(), Release: request.Data.GetRelease(), Run: request.Data.GetRun(), Result: result,
	}
	return event.Event{
		ID: request.Subject.RunID() + "-" + t.Verb(), Subject: request.Subject.As(t), Time: r.now, Data: data,
	}
}
