// Package counts is the metrics of releases and tasks, the DORA measures among them.
package counts

import (
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Every label has a bounded set of values. Names of workloads and tasks are in the events.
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
	tasks, lead, restore  *prometheus.HistogramVec
	hold                  prometheus.Histogram

	mu sync.Mutex
	// named are the namespaces that have series of their own.
	named map[string]bool
}

// Each namespace has 47 series. Those that come after the first maxNamespaces share one name.
const (
	maxNamespaces = 300
	others        = "(other)"
)

// New registers the metrics, each series at zero so that its first increase shows.
func New() *Counts {
	histogram := func(name, help string, buckets []float64) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}
	}
	c := &Counts{
		deployments: promauto.NewCounterVec(prometheus.CounterOpts{
			Name: "bookend_deployments_total", Help: "Releases whose pods were let run.",
		}, []string{"namespace", "kind"}),
		releases: promauto.NewCounterVec(prometheus.CounterOpts{
			Name: "bookend_release_outcomes_total", Help: "Ends of releases. One that is retried ends more than once.",
		}, []string{"namespace", "kind", "outcome"}),
		tasks: promauto.NewHistogramVec(
			histogram("bookend_task_duration_seconds", "From an attempt's request to its recorded result.", seconds),
			[]string{"executor", "outcome"}),
		hold: promauto.NewHistogram(
			histogram("bookend_hold_duration_seconds", "From a release's start to its pass.", seconds)),
		lead: promauto.NewHistogramVec(
			histogram("bookend_lead_time_seconds", "From bookend.dev/commit-time to being live.", hours), []string{"namespace"}),
		restore: promauto.NewHistogramVec(
			histogram("bookend_time_to_restore_seconds", "From a first failure to the next success.", hours),
			[]string{"namespace"}),
		named: map[string]bool{},
	}
	c.startAtZero(others)
	for _, executor := range executors {
		for _, outcome := range outcomes {
			c.tasks.WithLabelValues(string(executor), outcome)
		}
	}
	return c
}

func (c *Counts) startAtZero(namespace string) {
	c.lead.WithLabelValues(namespace)
	c.restore.WithLabelValues(namespace)
	names := []string{workload.KindApp}
	for _, kind := range kinds.All {
		names = append(names, kind.Kind)
	}
	for _, kind := range names {
		c.deployments.WithLabelValues(namespace, kind)
		for _, outcome := range []string{event.Succeeded, event.Failed, blocked, superseded} {
			c.releases.WithLabelValues(namespace, kind, outcome)
		}
	}
}

// NoteNamespace gives an enabled namespace its series, if there is room, and takes them from any other.
func (c *Counts) NoteNamespace(name string, enabled bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case enabled && !c.named[name] && len(c.named) < maxNamespaces:
		c.named[name] = true
		c.startAtZero(name)
	case !enabled && c.named[name]:
		delete(c.named, name)
		for _, v := range []*prometheus.MetricVec{c.deployments.MetricVec, c.releases.MetricVec, c.lead.MetricVec,
			c.restore.MetricVec} {
			v.DeletePartialMatch(prometheus.Labels{"namespace": name})
		}
	}
}

// Add counts a decision. An app's release counts in place of its members'.
func (c *Counts) Add(e event.Event) {
	d, release := e.Data, e.Data.GetRelease()
	took := d.GetDuration().AsDuration().Seconds()
	if e.Type() == subject.TaskRecorded && d.GetResult() != nil && d.GetRun().GetExecutor() != "" {
		c.tasks.WithLabelValues(d.GetRun().GetExecutor(), outcome(d.GetResult().GetOutcome())).Observe(took)
	}
	if e.Type() == subject.ReleasePassed && d.GetWorkload().GetKind() != workload.KindApp {
		c.hold.Observe(took)
	}
	if !release.GetToldByApp() {
		c.addRelease(e)
	}
}

func (c *Counts) addRelease(e event.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d, release, kind, namespace := e.Data, e.Data.GetRelease(), e.Data.GetWorkload().GetKind(), others
	if c.named[e.Subject.Namespace] {
		namespace = e.Subject.Namespace
	}
	switch t := e.Type(); {
	case t == subject.ReleasePassed:
		c.deployments.WithLabelValues(namespace, kind).Inc()
	case t == subject.ReleaseLive && release.GetCommitTime() != nil && isChange(release.GetCauses()):
		c.lead.WithLabelValues(namespace).Observe(max(0, e.Time.Sub(release.GetCommitTime().AsTime()).Seconds()))
	case t == subject.ReleaseSucceeded:
		c.releases.WithLabelValues(namespace, kind, event.Succeeded).Inc()
		if d.GetRestoredAfter() != nil {
			c.restore.WithLabelValues(namespace).Observe(d.GetRestoredAfter().AsDuration().Seconds())
		}
	case t == subject.ReleaseFailed && d.GetAgain():
	case t == subject.ReleaseFailed && !release.GetPassed():
		c.releases.WithLabelValues(namespace, kind, blocked).Inc()
	case t == subject.ReleaseFailed:
		c.releases.WithLabelValues(namespace, kind, event.Failed).Inc()
	case t == subject.ReleaseSuperseded && d.GetDuration() != nil:
		c.releases.WithLabelValues(namespace, kind, superseded).Inc()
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
