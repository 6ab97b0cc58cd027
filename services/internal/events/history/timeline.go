package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// The kinds of span.
const (
	SpanPhase   = "phase"
	SpanStep    = "step"
	SpanAttempt = "attempt"
	SpanWait    = "wait"
)

// Span is a stretch of a release. It has no End while it lasts.
type Span struct {
	Kind  string    `json:"kind"`
	Name  string    `json:"name"`
	Start time.Time `json:"start"`
	// Claimed is when a runner took an attempt.
	Claimed time.Time `json:"claimed,omitzero"`
	End     time.Time `json:"end,omitzero"`
	Outcome string    `json:"outcome"`
	Detail  string    `json:"detail,omitempty"`
	// Run is the id of an attempt that a runner took. Only such a span has it, and the next three fields.
	Run   string `json:"run,omitempty"`
	Task  string `json:"task,omitempty"`
	Phase string `json:"phase,omitempty"`
	// Executor says whether such an attempt has a pod.
	Executor string `json:"executor,omitempty"`

	// stated is how long it took by the event that ended it.
	stated *durationpb.Duration
}

// cutOff is the outcome of a canary step that never finished.
const cutOff = "cut off"

// Took returns the figure that `bookend replay` prints too. A span that lasts is counted up to now.
func (s *Span) Took(now time.Time) time.Duration {
	if s.stated != nil {
		return s.stated.AsDuration()
	}
	return cmp.Or(s.End, now).Sub(s.Start)
}

// Timeline is one release in full.
type Timeline struct {
	Release
	Spans   []*Span
	Records []Record
	open    map[string]*Span
	// tries counts how often the pods were let run.
	tries int
	live  bool
	// nextStep is where a canary went while the release had failed.
	nextStep *Record
}

// Add takes the release's next event.
func (t *Timeline) Add(r Record) {
	if !t.Release.Add(r.Event) {
		return
	}
	// A runner's event can overtake the watcher's on the way to the stream.
	at := len(t.Records)
	for at > 0 && r.Data.GetSequence() > 0 && t.Records[at-1].Data.GetSequence() == 0 &&
		t.Records[at-1].Time.After(r.Time) {
		at--
	}
	t.Records = slices.Insert(t.Records, at, r)
	d := r.Data
	switch r.Type() {
	case subject.ReleaseWaiting:
		t.start(SpanWait, "", d.GetMessage(), r.Time)
	case subject.ReleasePhaseStarted:
		t.start(SpanPhase, d.GetPhase(), d.GetPhase(), r.Time)
	case subject.ReleasePhaseFinished:
		t.finish(SpanPhase, d.GetPhase(), d.GetResult().GetOutcome(), r)
	case subject.ReleasePassed:
		t.deploy(r.Time)
	case subject.ReleaseRetried:
		if t.tries > 0 && !t.live {
			t.deploy(r.Time)
		}
	case subject.ReleaseLive:
		t.live = true
		t.end(SpanPhase, pods, event.Succeeded, r.Time)
	case subject.ReleaseSucceeded, subject.ReleaseFailed, subject.ReleaseSuperseded:
		t.conclude(r)
	case subject.RolloutStepped:
		t.step(r, r.Time)
	case subject.RolloutStepFinished:
		t.finishStep(r)
	case subject.RolloutAborted:
		t.end(SpanStep, "", cutOff, r.Time)
	case subject.TaskRequested, subject.TaskAwaiting, subject.TaskStarted, subject.TaskRecorded:
		t.addAttempt(r, d.GetRun().GetId())
	}
}

// pods is the key of the span from the pass until the release is live. It has no tasks, but it is where the time goes.
const pods = "pods"

func (t *Timeline) deploy(at time.Time) {
	name := "deploy"
	t.tries++
	if t.tries > 1 {
		name = fmt.Sprintf("deploy (try %d)", t.tries)
	}
	t.start(SpanPhase, pods, name, at)
	if t.nextStep != nil {
		t.step(*t.nextStep, at)
	}
}

// step leaves for later a step at which the canary can do nothing, because it is held or has failed.
func (t *Timeline) step(r Record, at time.Time) {
	t.nextStep = &r
	if t.open[SpanPhase+pods] != nil {
		t.nextStep = nil
		t.start(SpanStep, "", r.Data.GetMessage(), at).Detail = fmt.Sprintf("weight %d%%", r.Data.GetRollout().GetWeight())
	}
}

// finishStep also gives its figure to a step that a failure or an abort has ended already.
func (t *Timeline) finishStep(r Record) {
	for _, span := range slices.Backward(t.Spans) {
		if span.Kind == SpanStep && span.Name == r.Data.GetMessage() && t.nextStep == nil {
			span.stated = cmp.Or(span.stated, tookOf(r.Event))
			break
		}
	}
	t.nextStep = nil
	t.end(SpanStep, "", event.Succeeded, r.Time)
}

func (t *Timeline) conclude(r Record) {
	t.end(SpanWait, "", event.Succeeded, r.Time)
	t.end(SpanPhase, pods, t.Outcome, r.Time)
	t.end(SpanStep, "", t.Outcome, r.Time)
	for _, span := range t.Spans {
		// The decision that supersedes a release first closes its step.
		if r.Type() == subject.ReleaseSuperseded && span.Kind == SpanStep && span.End.Equal(r.Time) {
			span.Outcome = cutOff
		}
	}
}

// End returns where the last span ends. A release that runs ends now.
func (t *Timeline) End(now time.Time) time.Time {
	end := cmp.Or(t.Ended, now)
	for _, span := range t.Spans {
		if last := cmp.Or(span.End, now); span.Kind == SpanAttempt && last.After(end) {
			end = last
		}
	}
	return end
}

func (t *Timeline) addAttempt(r Record, id string) {
	run, span := r.Data.GetRun(), t.open[SpanAttempt+id]
	if span == nil && r.Type() == subject.TaskStarted {
		return
	}
	if span == nil {
		// A wait or a window has no event but its last, which says how long it took.
		span = t.start(SpanAttempt, id, run.GetTask(), r.Time.Add(-r.Data.GetDuration().AsDuration()))
		if run.GetAttempt() > 1 {
			span.Name += fmt.Sprintf(" (attempt %d)", run.GetAttempt())
		}
		span.Detail = run.GetMode()
	}
	if r.Type() == subject.TaskStarted {
		span.Claimed, span.Run, span.Task = r.Time, id, run.GetTask()
		span.Phase, span.Executor = run.GetPhase(), run.GetExecutor()
	}
	if result := r.Data.GetResult(); result != nil {
		if result.GetMessage() != "" {
			span.Detail += ": " + result.GetMessage()
		}
		t.finish(SpanAttempt, id, result.GetOutcome(), r)
	}
}

func (t *Timeline) start(kind, key, name string, at time.Time) *Span {
	t.end(kind, key, event.Succeeded, at)
	if t.open == nil {
		t.open = map[string]*Span{}
	}
	span := &Span{Kind: kind, Name: name, Start: at, Outcome: Running}
	t.Spans, t.open[kind+key] = append(t.Spans, span), span
	return span
}

// finish is end for an event that says how long the span took.
func (t *Timeline) finish(kind, key, outcome string, r Record) {
	if span := t.open[kind+key]; span != nil {
		span.stated = tookOf(r.Event)
	}
	t.end(kind, key, outcome, r.Time)
}

func (t *Timeline) end(kind, key, outcome string, at time.Time) {
	if span := t.open[kind+key]; span != nil {
		span.End, span.Outcome = at, outcome
		delete(t.open, kind+key)
	}
}

// attemptRuns reports whether an attempt has yet to end, which it may do after the next release has begun.
func (t *Timeline) attemptRuns() bool {
	return slices.ContainsFunc(t.Spans, func(s *Span) bool { return s.Kind == SpanAttempt && s.End.IsZero() })
}

// Wait is all the time that a release spent waiting for one thing.
type Wait struct {
	For  string        `json:"for"`
	Took time.Duration `json:"nanoseconds"`
	// Open is set if the release was still waiting for it at its last event.
	Open bool `json:"open,omitempty"`
}

// Waits returns the waits, longest first. One that lasts is counted up to now.
func (t *Timeline) Waits(now time.Time) []Wait {
	waits := []Wait{}
	for _, span := range t.Spans {
		if span.Kind != SpanWait {
			continue
		}
		at := slices.IndexFunc(waits, func(w Wait) bool { return w.For == span.Name })
		if at < 0 {
			at, waits = len(waits), append(waits, Wait{For: span.Name})
		}
		waits[at].Took += cmp.Or(span.End, now).Sub(span.Start)
		waits[at].Open = span.End.IsZero()
	}
	slices.SortStableFunc(waits, func(a, b Wait) int { return cmp.Compare(b.Took, a.Took) })
	return waits
}
