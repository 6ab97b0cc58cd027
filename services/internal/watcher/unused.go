package watcher

import (
	"context"
	"errors"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/unused"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// scanUnused lists from the API server. Caching Jobs and templates for an hourly look would cost memory all the time.
func (w *watcher) scanUnused(ctx context.Context, releases *store.Store) error {
	gauge := promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "bookend_unused_objects", Help: "Findings of the last scan.",
	}, []string{"kind"})
	for {
		report := unused.Scan(ctx, w.client, unused.Kinds(), unused.Filter{})
		usage, counts := &store.Usage{Judged: report.Judged, Unused: map[workload.Key]string{}}, map[string]float64{}
		for _, f := range report.Findings {
			usage.Unused[workload.Key{Namespace: f.Namespace, Kind: f.Kind, Name: f.Name}] = f.Reason
			counts[f.Kind]++
		}
		// A kind that could not be judged has no series, rather than a zero.
		gauge.Reset()
		for _, kind := range report.Judged {
			gauge.WithLabelValues(kind).Set(counts[kind])
		}
		if err := errors.Join(append(report.Failures, releases.SetUsage(ctx, usage))...); err != nil && ctx.Err() == nil {
			slog.Warn("the scan for unused objects is incomplete", "error", err)
		}
		if !pause.For(ctx, w.unusedInterval) {
			return nil
		}
	}
}
