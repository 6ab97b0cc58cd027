// Package counts is the metrics of releases and tasks, the DORA measures among them.
package counts

import (
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Every label has a fixed set of values. Names of namespaces, workloads and tasks are in the events.
var (
	executors = []v1alpha1.Executor{
		v1alpha1.ExecutorJob, v1alpha1.ExecutorExec, v1alpha1.ExecutorHTTP, v1alpha1.ExecutorMetric,
		v1alpha1.ExecutorApproval, v1alpha1.ExecutorWait, v1alpha1.ExecutorWindow,
	}
	outcomes = []string{event.Succeeded, event.Failed, event.TimedOut, event.Cancelled, event.Skipped, event.Unknown}

	seconds = []float64{.1, .5, 1, 5, 15, 60, 300, 900, 3600, 4 * 3600}
	hours   = []float64{60, 600, 3600, 4 * 3600, 24 * 3600, 3 * 24 * 3600, 7 * 24 * 3600, 30 * 24 * 3600}
)

// How a release can end. One that is blocked failed before any of its pods ran.
const (
	blocked    = "blocked"
	superseded = "superseded"
)

// Counts are the watcher's metrics of what it decided. Each event is counted when its decision is stored, which happens
// once, and not when it is published, which may happen again.
type Counts struct {
	deployments, releases *prometheus.CounterVec
	tasks                 *prometheus.HistogramVec
	hold, lead, restore   prometheus.Histogram
}

// New registers the metrics, each series at zero so that its first increase shows.
func New() *Counts {
	histogram := func(name, help string, buckets []float64) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}
	}
	c := &Counts{
		deployments: promauto.NewCounterVec(prometheus.CounterOpts{
			Name: "bookend_deployments_total", Help: "Releases whose pods were let run.",
		}, []string{"kind"}),
		releases: promauto.NewCounterVec(prometheus.CounterOpts{
			Name: "bookend_release_outcomes_total", Help: "Ends of releases. One that is retried ends more than once.",
		}, []string{"kind", "outcome"}),
		tasks: promauto.NewHistogramVec(
			histogram("bookend_task_duration_seconds", "From an attempt's request to its recorded result.", seconds),
			[]string{"executor", "outcome"}),
		hold: promauto.NewHistogram(
			histogram("bookend_hold_duration_seconds", "From a release's start to its pass.", seconds)),
		lead: promauto.NewHistogram(
			histogram("bookend_lead_time_seconds", "From bookend.dev/commit-time to being live.", hours)),
		restore: promauto.NewHistogram(
			histogram("bookend_time_to_restore_seconds", "From a workload's first failure to its next success.", hours)),
	}
	for _, kind := range kinds.All {
		c.deployments.WithLabelValues(kind.Kind)
		for _, outcome := range []string{event.Succeeded, event.Failed, blocked, superseded} {
			c.releases.WithLabelValues(kind.Kind, outcome)
		}
	}
	for _, executor := range executors {
		for _, outcome := range outcomes {
			c.tasks.WithLabelValues(string(executor), outcome)
		}
	}
	return c
}

// Add counts a decision.
func (c *Counts) Add(e event.Event) {
	d, kind := e.Data, e.Data.GetWorkload().GetKind()
	took := d.GetDuration().AsDuration().Seconds()
	switch t := e.Type(); {
	case t == subject.TaskRecorded && d.GetResult() != nil && d.GetRun().GetExecutor() != "":
		c.tasks.WithLabelValues(d.GetRun().GetExecutor(), outcome(d.GetResult().GetOutcome())).Observe(took)
	case kind == workload.KindApp:
		// Its members are counted.
	case t == subject.ReleasePassed:
		c.deployments.WithLabelValues(kind).Inc()
		c.hold.Observe(took)
	case t == subject.ReleaseLive && d.GetRelease().GetCommitTime() != nil && isChange(d.GetRelease().GetCauses()):
		c.lead.Observe(max(0, e.Time.Sub(d.GetRelease().GetCommitTime().AsTime()).Seconds()))
	case t == subject.ReleaseSucceeded:
		c.releases.WithLabelValues(kind, event.Succeeded).Inc()
		if d.GetRestoredAfter() != nil {
			c.restore.Observe(d.GetRestoredAfter().AsDuration().Seconds())
		}
	case t == subject.ReleaseFailed && failedBeforePass(d):
		c.releases.WithLabelValues(kind, blocked).Inc()
	case t == subject.ReleaseFailed:
		c.releases.WithLabelValues(kind, event.Failed).Inc()
	case t == subject.ReleaseSuperseded && d.GetDuration() != nil:
		c.releases.WithLabelValues(kind, superseded).Inc()
	}
}

// isChange leaves out restarts and rollbacks, which deliver no new commit.
func isChange(causes []string) bool {
	return slices.ContainsFunc(causes, func(c string) bool {
		return c != string(v1alpha1.CauseRestart) && c != string(v1alpha1.CauseRollback)
	})
}

// outcome bounds what a runner of any make may report.
func outcome(reported string) string {
	if slices.Contains(outcomes, reported) {
		return reported
	}
	return event.Unknown
}

// failedBeforePass takes a release.failed. Every failure after the pass has a later phase, or one of two reasons.
func failedBeforePass(e *pb.Event) bool {
	laterPhase := e.GetPhase() != "" && e.GetPhase() != string(v1alpha1.PhasePre)
	return !laterPhase && e.GetReason() != decide.ReasonNotLive && e.GetReason() != decide.ReasonAborted
}
