package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// StoredOnly says what is missing where Releases stand in for the events.
const StoredOnly = "this has only the Releases that the cluster keeps: " +
	"about ten for each workload, and none of a deleted one"

// Stored tells a release from its Release, which has to have begun.
func Stored(rel *v1alpha1.Release) *Release {
	s, described := &rel.Status, decide.Describe(rel)
	r := &Release{
		UID: string(rel.UID), Name: rel.Name, Number: rel.Spec.Number, Cluster: s.Cluster, Namespace: rel.Namespace,
		Kind: strings.ToLower(rel.Spec.Workload.Kind), Workload: rel.Spec.Workload.Name, Version: s.Version, Commit: s.Commit,
		Causes: append([]string{}, described.GetCauses()...), Image: ImageChange(described),
		Outcome: outcomeOf(rel), Message: s.Message, Started: timeOf(s.StartedAt), Ended: timeOf(s.FinishedAt),
		Updated: timeOf(cmp.Or(s.FinishedAt, s.LiveAt, s.PassedAt, s.StartedAt)), Deployer: s.Deployer,
		known: true, rolledBack: s.RolledBack.Shown(),
	}
	if !slices.Contains(s.Causes, v1alpha1.CauseInstall) {
		r.Changed = s.Changed
	}
	for i, answer := range s.Answers[:min(len(s.Answers), len(rel.Spec.Actions))] {
		if answer.Accepted {
			r.addAction(decide.ActionToProto(rel.Spec.Actions[i]))
		}
	}
	for _, t := range s.Tasks {
		r.addResult(string(t.Phase), t.Name, &pb.Result{Outcome: t.Outcome, Reason: t.Reason, Message: t.Message})
	}
	return r
}

func timeOf(t *metav1.MicroTime) time.Time { return ptr.Deref(t, metav1.MicroTime{}).Time }

func outcomeOf(rel *v1alpha1.Release) string {
	switch s := &rel.Status; {
	case !s.State.Finished():
		return Running
	case s.State == v1alpha1.StateSucceeded && len(s.Warnings) > 0:
		return warning
	case rel.Spec.Adopted:
		return adopted
	default:
		return strings.ToLower(string(s.State))
	}
}

// Selects reports whether the query is for the release, whatever types it names.
func (q Query) Selects(r *Release) bool {
	until := cmp.Or(r.Ended, time.Now())
	return q.allowsWorkload(r.Cluster, r.Namespace, r.Kind, r.Workload) && q.allowsRelease(r.Name, r.Number) &&
		!until.Before(q.Since) && (q.Until.IsZero() || r.Started.Before(q.Until))
}

// SelectStored is Select for Releases.
func SelectStored(all []*v1alpha1.Release, q Query) []*Release {
	selected := []*Release{}
	for _, rel := range all {
		if r := Stored(rel); release.Begun(rel) && q.Selects(r) {
			selected = append(selected, r)
		}
	}
	slices.SortStableFunc(selected, func(a, b *Release) int { return a.Started.Compare(b.Started) })
	return selected
}

// StoredTimeline has no events, and of each task only the latest attempt.
func StoredTimeline(rel *v1alpha1.Release) *Timeline {
	t, s := &Timeline{Release: *Stored(rel)}, &rel.Status
	for _, task := range s.Tasks {
		if task.RequestedAt == nil {
			continue
		}
		span := &Span{
			Kind: SpanAttempt, Name: task.Name, Start: task.RequestedAt.Time, End: timeOf(task.FinishedAt),
			Outcome: cmp.Or(task.Outcome, Running), Detail: strings.TrimSuffix(string(task.Mode)+": "+task.Message, ": "),
		}
		if ran := triage.LastRun(task); triage.HasOutput(ran) {
			span.Run, span.Task, span.Phase, span.Executor = ran.RunID, task.Name, string(task.Phase), string(task.Executor)
		}
		t.Spans = append(t.Spans, span)
	}
	if s.PassedAt != nil && !rel.Spec.Adopted {
		span := &Span{Kind: SpanPhase, Name: "deploy", Start: s.PassedAt.Time, End: t.Ended, Outcome: t.Outcome}
		if s.LiveAt != nil {
			span.End, span.Outcome = s.LiveAt.Time, event.Succeeded
		}
		t.Spans = append(t.Spans, span)
	}
	slices.SortStableFunc(t.Spans, func(a, b *Span) int { return a.Start.Compare(b.Start) })
	return t
}
