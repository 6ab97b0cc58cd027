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
}

// noteEndedJob takes an event that has been published.
func (s *Session) noteEndedJob(m outbox.Message, p *plan.Plan) {
	if parsed, err := subject.Parse(m.Subject); err != nil || parsed.Type != subject.TaskRecorded {
		return
	}
	e, err := event.Decode(m.Body)
	run := e.Data.GetRun()
	if err != nil || e.Data.GetResult() == nil || run.GetExecutor() != string(v1alpha1.ExecutorJob) {
		return
	}
	ttl := p.JobTTL(v1alpha1.Phase(run.GetPhase()), run.GetTask())
	s.memo.endedJobs = append(s.memo.endedJobs, endedJob{name: run.GetId(), ttl: ttl, since: s.Clock.Now()})
}

// letJobsExpire gives ended Jobs their TTL.
// If the watcher restarts first, or the write is refused, the Job is deleted with its Release.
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
