// Package replay goes over recorded events again. It never runs a task or touches a workload.
package replay

import (
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
)

// ErrDiffers marks the first event that is not what the decisions give.
var ErrDiffers = errors.New("the record differs from the decisions")

// Verifier runs recorded facts through the decisions. It keeps one release for each workload, however long the history.
type Verifier struct {
	// Checked events are as the decisions give them. Unchecked ones are of releases whose start is not in the record.
	Checked, Unchecked, Releases int

	workloads map[string]*rerun
}

// rerun is one release being decided again.
type rerun struct {
	release *v1alpha1.Release
	// expected are the events that the last fact led to, and that the record has yet to show.
	expected []event.Event
	last     uint32
	// results are the runners' own, until the watcher records them.
	results map[string]*pb.Result
}

func differs(e event.Event, format string, args ...any) error {
	return fmt.Errorf("%w at event %s (%s of %s/%s in %s): %s", ErrDiffers, e.ID, e.Type(), e.Subject.Kind, e.Subject.Name,
		e.Subject.Namespace, fmt.Sprintf(format, args...))
}

// Add takes the next event of the record.
func (v *Verifier) Add(e event.Event) error {
	uid, sequence := e.Data.GetWorkload().GetUid(), e.Data.GetSequence()
	r := v.workloads[uid]
	switch begin := e.Data.GetFact().GetBegin(); {
	case sequence == 0:
		return r.noteResult(e)
	case r != nil && sequence <= r.last && (begin == nil || begin.GetRelease().GetNumber() <= r.release.Spec.Number):
		// Events come at least once.
		return nil
	case begin != nil:
		if r != nil && len(r.expected) > 0 {
			return differs(r.expected[0], "it is missing")
		}
		r = v.begin(uid, begin, r)
	case r == nil || !strings.HasPrefix(e.ID, string(r.release.UID)):
		v.Unchecked++
		return nil
	}
	if err := r.check(e); err != nil {
		return err
	}
	v.Checked++
	if e.Type() == subject.WorkloadDeleted && decide.Idle(r.release) {
		delete(v.workloads, uid)
	}
	return nil
}

func (v *Verifier) begin(uid string, b *pb.Begin, before *rerun) *rerun {
	r := &rerun{release: decide.NewRelease(b), results: map[string]*pb.Result{}}
	for _, inherited := range b.GetInherited() {
		if id := inherited.GetRun().GetId(); before != nil && before.results[id] != nil {
			r.results[id] = before.results[id]
		}
	}
	if v.workloads == nil {
		v.workloads = map[string]*rerun{}
	}
	v.workloads[uid] = r
	v.Releases++
	return r
}

// Pending counts events that the last facts led to, and that the record ends before. It may have been read while they
// were being published.
func (v *Verifier) Pending() int {
	var pending int
	for _, r := range v.workloads {
		pending += len(r.expected)
	}
	return pending
}

func (r *rerun) noteResult(e event.Event) error {
	result := e.Data.GetResult()
	if r == nil || result == nil {
		return nil
	}
	if (result.GetOutcome() == event.Succeeded) != (e.Type() == subject.TaskSucceeded) {
		return differs(e, "its outcome is %q", result.GetOutcome())
	}
	if r.results[e.Subject.RunID()] == nil {
		r.results[e.Subject.RunID()] = &pb.Result{Outcome: result.GetOutcome(), ExitCode: result.ExitCode}
	}
	return nil
}

func (r *rerun) check(e event.Event) error {
	if fact := e.Data.GetFact(); fact != nil && len(r.expected) == 0 {
		if err := r.checkReport(e, fact.GetReport()); err != nil {
			return err
		}
		r.expected = decide.Apply(r.release, fact, e.Time)
	}
	if len(r.expected) == 0 {
		return differs(e, "no recorded fact leads to it")
	}
	want := r.expected[0]
	r.expected, r.last = r.expected[1:], e.Data.GetSequence()
	sameSubject := want.Subject.String() == e.Subject.String() ||
		want.Type() == subject.TaskRequested && decide.Defuse(want.Subject).String() == e.Subject.String()
	switch {
	case want.ID != e.ID:
		return differs(e, "the decisions give event %s (%s) here, so one is missing", want.ID, want.Type())
	case !sameSubject || !proto.Equal(want.Data, e.Data):
		return differs(e, "\n  recorded: %s %s\n  decided:  %s %s", e.Type(), brief(e.Data, want.Data), want.Type(), brief(want.Data, e.Data))
	}
	return nil
}

// checkReport compares the result that the watcher took with the one that the runner published.
func (r *rerun) checkReport(e event.Event, report *pb.Report) error {
	taken, published := report.GetResult(), r.results[report.GetRunId()]
	if taken == nil || published == nil {
		return nil
	}
	delete(r.results, report.GetRunId())
	if taken.GetOutcome() != published.GetOutcome() || taken.GetExitCode() != published.GetExitCode() {
		return differs(e, "the watcher took %s with exit code %d, but the runner published %s with exit code %d",
			taken.GetOutcome(), taken.GetExitCode(), published.GetOutcome(), published.GetExitCode())
	}
	return nil
}

// brief returns the fields of data that differ from other's.
func brief(data, other *pb.Event) string {
	rest := proto.CloneOf(data).ProtoReflect()
	for i := range rest.Descriptor().Fields().Len() {
		if field := rest.Descriptor().Fields().Get(i); rest.Get(field).Equal(other.ProtoReflect().Get(field)) {
			rest.Clear(field)
		}
	}
	return protojson.MarshalOptions{}.Format(rest.Interface())
}
