package reconcile

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
)

const defaultJobTTL = 24 * time.Hour

// endedJob is a Job whose result is recorded. Until then the Job is what keeps its attempt from running again.
type endedJob struct {
	name  string
	ttl   int32
	since time.Time
}

// noteEndedJob takes a task.recorded that has been published.
func (p *pass) noteEndedJob(ctx context.Context, body []byte) {
	e, err := event.Decode(body)
	run := e.Data.GetRun()
	if err != nil || e.Data.GetResult() == nil || run.GetExecutor() != string(v1alpha1.ExecutorJob) {
		return
	}
	job := endedJob{name: run.GetId(), ttl: int32(defaultJobTTL.Seconds()), since: time.Now()}
	if p.current {
		if planned, err := p.plan(ctx); err == nil {
			if def, found := planned.Definition(v1alpha1.Phase(run.GetPhase()), run.GetTask()); found && def.Job != nil && def.Job.TTLSecondsAfterFinished != nil {
				job.ttl = *def.Job.TTLSecondsAfterFinished
			}
		}
	}
	p.memo.endedJobs = append(p.memo.endedJobs, job)
}

// letJobsExpire gives ended Jobs their TTL. One that misses it, through a restart or a refusal, goes with its Release.
func (p *pass) letJobsExpire(ctx context.Context) {
	for ; len(p.memo.endedJobs) > 0 && !p.putOff(p.memo.endedJobs[0].since, 0); p.memo.endedJobs = p.memo.endedJobs[1:] {
		ended := p.memo.endedJobs[0]
		job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: ended.name}}
		change := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"ttlSecondsAfterFinished":%d}}`, ended.ttl))
		if err := p.Client.Patch(ctx, job, change); client.IgnoreNotFound(err) != nil {
			slog.Warn("cannot set a Job's TTL; it goes with its Release", "namespace", job.Namespace, "job", job.Name, "error", err)
		}
	}
}
