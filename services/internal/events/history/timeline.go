package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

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
}

// Timeline is one release in full.
type Timeline struct {
	Release
	Spans   []*Span
	Records []Record
	open    map[string]*Span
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
	d, run := r.Data, r.Data.GetRun()
	// Between the pass and being live there is no phase of tasks, but it is where the time goes.
	const pods = "pods"
	switch r.Type() {
	case subject.ReleaseWaiting:
		t.start(SpanWait, "", d.GetMessage(), r.Time)
	case subject.ReleasePhaseStarted:
		t.start(SpanPhase, d.GetPhase(), d.GetPhase(), r.Time)
	case subject.ReleasePhaseFinished:
		t.end(SpanPhase, d.GetPhase(), d.GetResult().GetOutcome(), r.Time)
	case subject.ReleasePassed:
		t.start(SpanPhase, pods, "deploy", r.Time)
		if step := t.open[SpanStep]; step != nil {
			// A canary is at its first step during the hold already, but can do nothing there.
			step.Start = r.Time
			t.Spans = append(slices.DeleteFunc(t.Spans, func(s *Span) bool { return s == step }), step)
		}
	case subject.ReleaseLive:
		t.end(SpanPhase, pods, event.Succeeded, r.Time)
	case subject.ReleaseSucceeded, subject.ReleaseFailed, subject.ReleaseSuperseded:
		t.end(SpanWait, "", event.Succeeded, r.Time)
		t.end(SpanPhase, pods, t.Outcome, r.Time)
		t.end(SpanStep, "", t.Outcome, r.Time)
	case subject.RolloutStepped:
		t.start(SpanStep, "", d.GetMessage(), r.Time).Detail = fmt.Sprintf("weight %d%%", d.GetRollout().GetWeight())
	case subject.RolloutStepFinished:
		t.end(SpanStep, "", event.Succeeded, r.Time)
	case subject.TaskRequested, subject.TaskAwaiting, subject.TaskStarted, subject.TaskRecorded:
		t.addAttempt(r, run.GetId())
	}
}

func (t *Timeline) addAttempt(r Record, id string) {
	run, span := r.Data.GetRun(), t.open[SpanAttempt+id]
	if span == nil && r.Type() == subject.TaskStarted {
		return
	}
	if span == nil {
		span = t.start(SpanAttempt, id, run.GetTask(), r.Time)
		if run.GetAttempt() > 1 {
			span.Name += fmt.Sprintf(" (attempt %d)", run.GetAttempt())
		}
		span.Detail = run.GetMode()
	}
	if r.Type() == subject.TaskStarted {
		span.Claimed = r.Time
	}
	if result := r.Data.GetResult(); result != nil {
		if result.GetMessage() != "" {
			span.Detail += ": " + result.GetMessage()
		}
		t.end(SpanAttempt, id, result.GetOutcome(), r.Time)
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
