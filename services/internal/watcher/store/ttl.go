package store

import (
	"context"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// endedJob is a Job whose result is recorded. Until then the Job is what keeps its attempt from running again.
type endedJob struct {
	name  string
	ttl   int32
	since time.Time
	// release and sequence identify the event that recorded the result.
	release  types.UID
	sequence int64
}

// noteEndedJob takes an event that has been published.
func (s *Session) noteEndedJob(rel *v1alpha1.Release, m outbox.Message, p *plan.Plan) {
	if parsed, err := subject.Parse(m.Subject); err != nil || parsed.Type != subject.TaskRecorded {
		return
	}
	e, err := event.Decode(m.Body)
	run := e.Data.GetRun()
	if err != nil || e.Data.GetResult() == nil || run.GetExecutor() != string(v1alpha1.ExecutorJob) {
		return
	}
	s.memo.endedJobs = append(s.memo.endedJobs, endedJob{
		name: run.GetId(), ttl: p.JobTTL(v1alpha1.Phase(run.GetPhase()), run.GetTask()), since: s.Clock.Now(),
		release: rel.UID, sequence: m.Sequence,
	})
}

// unfinished returns the entries that the outbox has to keep. A Job's result stays until the Job has its TTL, so that
// a watcher which takes over finds it there and sets the TTL.
func (l *Ledger) unfinished(rel *v1alpha1.Release) []v1alpha1.OutboxEntry {
	done := l.memo.published[rel.UID]
	for _, job := range l.memo.endedJobs {
		if job.release == rel.UID {
			done = min(done, job.sequence-1)
		}
	}
	return outbox.After(rel.Status.Outbox, done)
}

// letJobsExpire gives ended Jobs their TTL. If the write fails, the Job is deleted with its Release.
func (s *Session) letJobsExpire(ctx context.Context) {
	for len(s.memo.endedJobs) > 0 && !s.Defer(s.memo.endedJobs[0].since, 0) {
		ended := s.memo.endedJobs[0]
		s.memo.endedJobs = s.memo.endedJobs[1:]
		job := types.NamespacedName{Namespace: s.Key.Namespace, Name: ended.name}
		if err := s.Cluster.SetJobTTL(ctx, job, ended.ttl); err != nil {
			slog.Warn("cannot set a Job's TTL; it goes with its Release", "namespace", job.Namespace,
				"job", job.Name, "error", err)
		}
	}
}
