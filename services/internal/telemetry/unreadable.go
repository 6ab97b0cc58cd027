package telemetry

import (
	"iter"
	"path"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// maxUnreadable bounds the series, whose labels are users' names.
const maxUnreadable = 100

var unreadableDesc = prometheus.NewDesc("bookend_unreadable_objects",
	"1 for each stored object that has a field which Bookend cannot read.", []string{"kind", "object"}, nil)

// Unreadable names, at each scrape, those of a program's objects that it cannot read. It is given each with its kind.
type Unreadable iter.Seq2[string, metav1.Object]

// Describe implements prometheus.Collector.
func (Unreadable) Describe(out chan<- *prometheus.Desc) { out <- unreadableDesc }

// Collect implements prometheus.Collector.
func (objects Unreadable) Collect(out chan<- prometheus.Metric) {
	var count int
	for kind, obj := range objects {
		if count < maxUnreadable && workload.Unreadable(obj) != nil {
			name := path.Join(obj.GetNamespace(), obj.GetName())
			out <- prometheus.MustNewConstMetric(unreadableDesc, prometheus.GaugeValue, 1, kind, name)
			count++
		}
	}
}
