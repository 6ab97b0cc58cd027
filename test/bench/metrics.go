package bench

import (
	"context"
	"slices"
	"strings"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"github.com/bookend-dev/bookend/test/lab"
)

// metrics are one scrape of a program.
type metrics map[string]*dto.MetricFamily

func parseMetrics(text string) (metrics, error) {
	parser := expfmt.NewTextParser(model.UTF8Validation)
	return parser.TextToMetricFamilies(strings.NewReader(text))
}

func scrape(ctx context.Context, s *lab.Service) (metrics, error) {
	text, err := s.Metrics(ctx)
	if err != nil {
		return nil, err
	}
	return parseMetrics(text)
}

func label(m *dto.Metric, name string) string {
	for _, pair := range m.GetLabel() {
		if pair.GetName() == name {
			return pair.GetValue()
		}
	}
	return ""
}

// sum adds up the series whose label has one of these values, or all of them.
func (m metrics) sum(name, by string, values ...string) float64 {
	var sum float64
	for _, series := range m[name].GetMetric() {
		if len(values) == 0 || slices.Contains(values, label(series, by)) {
			sum += series.GetCounter().GetValue() + series.GetGauge().GetValue()
		}
	}
	return sum
}

// apiWrites counts every client's writes by resource, refused ones too.
// Leases and nodes are heartbeats, and a SelfSubjectReview is a question.
func (s *site) apiWrites(ctx context.Context) (tally, error) {
	text, err := s.kube.Discovery().RESTClient().Get().AbsPath("/metrics").SetHeader("Accept", "text/plain").DoRaw(ctx)
	if err != nil {
		return nil, err
	}
	m, err := parseMetrics(string(text))
	writes := tally{}
	for _, series := range m["apiserver_request_total"].GetMetric() {
		resource := label(series, "resource")
		if slices.Contains([]string{"POST", "PUT", "PATCH", "APPLY", "DELETE"}, label(series, "verb")) &&
			!slices.Contains([]string{"leases", "nodes", "selfsubjectreviews"}, resource) {
			writes[strings.TrimSuffix(resource+"/"+label(series, "subresource"), "/")] += series.GetCounter().GetValue()
		}
	}
	return writes, err
}
