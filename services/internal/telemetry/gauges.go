package telemetry

import (
	"log/slog"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// maxPools bounds the label pool, whose values come from users' Tasks.
const maxPools = 32

// maxStopped bounds the series that name a workload.
const maxStopped = 200

var (
	releasesDesc = prometheus.NewDesc("bookend_releases",
		"Workloads by the state of their current release.", []string{"state"}, nil)
	backlogDesc = prometheus.NewDesc("bookend_backlog_tasks", "Attempts that wait for a runner.", []string{"pool"}, nil)
	outboxDesc  = prometheus.NewDesc("bookend_outbox_events",
		"Events that are stored in Releases and may not be published yet.", nil, nil)
	oldestDesc  = prometheus.NewDesc("bookend_oldest_hold_seconds", "Age of the oldest release that is held.", nil, nil)
	stoppedDesc = prometheus.NewDesc("bookend_stopped_release_age_seconds",
		"Age of each release that is held or has failed now.",
		[]string{"namespace", "workload", "state", "reason"}, nil)
	endangeredDesc = prometheus.NewDesc("bookend_endangered_workloads",
		"Held workloads whose serving template can no longer start a pod.", nil, nil)
)

// Gauges reads the present from the Releases at each scrape. So the backlog shows even with no runner and no NATS.
type Gauges func() ([]v1alpha1.Release, error)

// Describe implements prometheus.Collector.
func (Gauges) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{releasesDesc, backlogDesc, outboxDesc, oldestDesc, stoppedDesc,
		endangeredDesc} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (g Gauges) Collect(out chan<- prometheus.Metric) {
	releases, err := g()
	if err != nil {
		slog.Debug("no gauges yet", "error", err)
		return
	}
	states, backlog := map[v1alpha1.State]float64{}, map[string]float64{v1alpha1.DefaultPool: 0}
	var outbox, oldest, endangered float64
	for i := range releases {
		s := &releases[i].Status
		outbox += float64(s.Unpublished(0))
		if s.Ended != "" || workload.Unreadable(&releases[i]) != nil {
			continue
		}
		if len(s.Members) == 0 {
			states[s.State]++
		}
		if s.Danger != "" {
			endangered++
		}
		if s.State == v1alpha1.StateHeld {
			oldest = max(oldest, time.Since(s.StartedAt.Time).Seconds())
		}
		for _, t := range s.Tasks {
			if _, known := backlog[t.Pool]; !known && len(backlog) >= maxPools {
				t.Pool = "(other)"
			}
			if t.State == v1alpha1.TaskQueued {
				backlog[t.Pool]++
			}
		}
	}
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	for _, state := range []v1alpha1.State{
		v1alpha1.StateHeld, v1alpha1.StatePreparing, v1alpha1.StateDeploying, v1alpha1.StateVerifying,
		v1alpha1.StateSucceeded, v1alpha1.StateFailed,
	} {
		gauge(releasesDesc, states[state], string(state))
	}
	for pool, queued := range backlog {
		gauge(backlogDesc, queued, pool)
	}
	gauge(outboxDesc, outbox)
	gauge(oldestDesc, oldest)
	gauge(endangeredDesc, endangered)
	for _, rel := range stopped(releases) {
		s := &rel.Status
		gauge(stoppedDesc, time.Since(s.StartedAt.Time).Seconds(), rel.Namespace, release.KeyOf(rel).String(),
			string(s.State), s.Reason)
	}
}

// stopped returns the latest of the releases that are held or have failed, one for each name.
func stopped(releases []v1alpha1.Release) (found []*v1alpha1.Release) {
	seen := map[workload.Key]bool{}
	for i := range releases {
		rel := &releases[i]
		s, key := &rel.Status, release.KeyOf(rel)
		if s.Ended == "" && s.StartedAt != nil && (s.State == v1alpha1.StateHeld || s.State == v1alpha1.StateFailed) &&
			!seen[key] {
			found, seen[key] = append(found, rel), true
		}
	}
	slices.SortFunc(found, func(a, b *v1alpha1.Release) int { return b.Status.StartedAt.Compare(a.Status.StartedAt.Time) })
	return found[:min(len(found), maxStopped)]
}

// Gauge registers a value that is read at each scrape.
func Gauge(name, help string, read func() float64) {
	prometheus.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read))
}

// Flag registers a gauge that is 1 while the condition holds.
func Flag(name, help string, holds func() bool) {
	Gauge(name, help, func() float64 {
		if holds() {
			return 1
		}
		return 0
	})
}
