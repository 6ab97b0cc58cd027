// Package replay goes over recorded events again. It never runs a task or touches a workload.
package replay

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// ErrDiffers marks the first event that is not what the decisions give.
var ErrDiffers = errors.New("the record differs from the decisions")

// maxNotes bounds the memory and the output for a long history under other rules.
const maxNotes = 20

// maxDeleted is how many deleted workloads are remembered. A late result or a refused action may follow a deletion.
const maxDeleted = 1000

// Verifier runs recorded facts through the decisions. It keeps one release for each workload, however long the history.
type Verifier struct {
	// Checked events are as the decisions give them. Unchecked ones are of releases whose start is not in the record.
	Checked, Unchecked, Releases int
	// OtherRules counts the releases that another version of the rules decided, and Diverged those of them that
	// today's rules decide otherwise. Notes say where the first few diverge.
	OtherRules, Diverged int
	Notes                []string

	workloads map[string]*rerun
	// deleted has the UIDs of deleted workloads, oldest first.
	deleted []string
}

// rerun is one release being decided again.
type rerun struct {
	release *v1alpha1.Release
	// expected are the events that the last fact led to, and that the record has yet to show.
	expected []event.Event
	last     uint32
	// results are the runners' own, until the watcher records them.
	results map[string]*pb.Result
	// After a divergence the release's state is unknown, so only its sequence and its results are checked.
	otherRules, diverged bool
}

func place(e event.Event) string {
	return fmt.Sprintf("event %s (%s of %s/%s in %s)", e.ID, e.Type(), e.Subject.Kind, e.Subject.Name, e.Subject.Namespace)
}

func differs(e event.Event, format string, args ...any) error {
	return fmt.Errorf("%w at %s: %s", ErrDiffers, place(e), fmt.Sprintf(format, args...))
}

// Add takes the next event of the record.
func (v *Verifier) Add(e event.Event) error {
	uid, begin := e.Data.GetWorkload().GetUid(), e.Data.GetFact().GetBegin()
	r := v.workloads[uid]
	switch {
	case e.Data.GetSequence() == 0:
		return r.noteResult(e)
	case r.hasSeen(e):
		return nil
	case begin != nil:
		if r != nil && len(r.expected) > 0 {
			if err := v.report(r, r.expected[0], "it is missing"); err != nil {
				return err
			}
		}
		r = v.begin(uid, begin, r)
	case r == nil || !strings.HasPrefix(e.ID, string(r.release.UID)):
		v.Unchecked++
		return nil
	}
	if err := v.check(r, e); err != nil {
		return err
	}
	if e.Type() == subject.WorkloadDeleted {
		v.deleted = append(v.deleted, uid)
		if len(v.deleted) > maxDeleted {
			delete(v.workloads, v.deleted[0])
			v.deleted = v.deleted[1:]
		}
	}
	return nil
}

// hasSeen reports whether the event is a repeat. Events come at least once.
func (r *rerun) hasSeen(e event.Event) bool {
	if r == nil || e.Data.GetSequence() > r.last {
		return false
	}
	return e.Data.GetFact().GetBegin().GetRelease().GetNumber() <= r.release.Spec.Number
}

func (v *Verifier) begin(uid string, b *pb.Begin, before *rerun) *rerun {
	r := &rerun{release: decide.NewRelease(b), last: b.GetLastSequence(), results: map[string]*pb.Result{}}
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

func (v *Verifier) check(r *rerun, e event.Event) error {
	if e.Data.GetRules() != decide.Rules && !r.otherRules {
		r.otherRules = true
		v.OtherRules++
	}
	if r.otherRules && e.Data.GetSequence() != r.last+1 {
		return differs(e, "it follows event %d, so one is missing", r.last)
	}
	r.last = e.Data.GetSequence()
	if err := r.checkReport(e); err != nil || r.diverged {
		return err
	}
	if fact := e.Data.GetFact(); fact != nil && len(r.expected) == 0 {
		r.expected = decide.Apply(r.release, fact, e.Time)
	}
	if len(r.expected) == 0 {
		return v.report(r, e, "no recorded fact leads to it")
	}
	want := r.expected[0]
	r.expected = r.expected[1:]
	if how := difference(e, want); how != "" {
		return v.report(r, e, how)
	}
	v.Checked++
	return nil
}

// report returns a difference as an error, or notes it if other rules made the record.
func (v *Verifier) report(r *rerun, e event.Event, how string) error {
	if !r.otherRules {
		return differs(e, "%s", how)
	}
	r.diverged, r.expected = true, nil
	v.Diverged++
	if len(v.Notes) < maxNotes {
		v.Notes = append(v.Notes, fmt.Sprintf("Release %d, at %s: %s", r.release.Spec.Number, place(e), how))
	}
	return nil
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

// checkReport compares the result that the watcher took with the one that the runner published.
func (r *rerun) checkReport(e event.Event) error {
	report := e.Data.GetFact().GetReport()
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
