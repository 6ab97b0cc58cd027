package keptn

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

const (
	kindEvaluationDefinition = "KeptnEvaluationDefinition"
	defaultRetryInterval     = 5 * time.Second
)

// evaluation returns one metric task for each objective, named evaluation.NAME.NUMBER.
func (r *reading) evaluation(name string, after []string) []plan.Entry {
	var def EvaluationDefinition
	if !r.lookUp(name, &def) {
		return []plan.Entry{{Name: "evaluation." + name, Needs: kindEvaluationDefinition + " named " + name}}
	}
	interval, intervalErr := duration(def.Spec.RetryInterval, defaultRetryInterval)
	var entries []plan.Entry
	for i, objective := range def.Spec.Objectives {
		entry := plan.Entry{Name: fmt.Sprintf("evaluation.%s.%d", name, i+1)}
		check := &v1alpha1.MetricTask{Exclusive: true}
		var err error
		entry.Needs, err = r.objective(objective, check)
		if entry.Needs == "" {
			entry.Definition = &plan.Definition{Kind: kindEvaluationDefinition, Object: &def, TaskSpec: &v1alpha1.TaskSpec{
				Metric: check, After: after, Retries: ptr.Deref(def.Spec.Retries, defaultRetries),
				RetryDelay: &metav1.Duration{Duration: interval},
			}}
			if err = errors.Join(err, intervalErr); err != nil {
				entry.Definition.Problem = fmt.Sprintf("%s %s: %v", kindEvaluationDefinition, name, err)
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// objective fills in the check. It returns what is missing, or what is wrong.
func (r *reading) objective(o Objective, check *v1alpha1.MetricTask) (needs string, err error) {
	namespaces := []string{r.namespace, r.Namespace}
	if o.KeptnMetricRef.Namespace != "" {
		namespaces = []string{o.KeptnMetricRef.Namespace}
	}
	if !validName(o.KeptnMetricRef.Name) || !validName(namespaces[0]) {
		return "", errors.New("keptnMetricRef does not name a KeptnMetric")
	}
	var metric Metric
	var provider MetricsProvider
	if !r.get(o.KeptnMetricRef.Name, &metric, namespaces...) {
		return "KeptnMetric named " + o.KeptnMetricRef.Name, nil
	}
	if name := metric.Spec.Provider.Name; !validName(name) || !r.get(name, &provider, metric.Namespace) {
		return "KeptnMetricsProvider named " + name, nil
	}
	check.URL, check.InsecureSkipVerify = provider.Spec.TargetServer, provider.Spec.InsecureSkipTLSVerify
	check.Secret, check.SecretNamespace = provider.Spec.SecretKeyRef.Name, provider.Namespace
	check.Query, err = query(metric.Spec)
	return "", errors.Join(err, provider.Check(), setTarget(check, o.EvaluationTarget))
}

// Check returns why Bookend cannot query the provider.
func (p *MetricsProvider) Check() error {
	if kind := cmp.Or(p.Spec.Type, "prometheus"); !slices.Contains([]string{"prometheus", "thanos", "cortex"}, kind) {
		return fmt.Errorf("KeptnMetricsProvider %s has the type %s, and Bookend supports only prometheus, thanos and cortex",
			p.Name, kind)
	}
	if u, err := url.Parse(p.Spec.TargetServer); err != nil || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return fmt.Errorf("the targetServer of KeptnMetricsProvider %s must be a URL with no credentials in it", p.Name)
	}
	return nil
}

func setTarget(check *v1alpha1.MetricTask, target string) error {
	target = strings.TrimSpace(target)
	bound, err := strconv.ParseFloat(strings.TrimSpace(target[min(1, len(target)):]), 64)
	switch finite := err == nil && !math.IsNaN(bound) && !math.IsInf(bound, 0); {
	case finite && target[0] == '>':
		check.Min = &bound
	case finite && target[0] == '<':
		check.Max = &bound
	default:
		return fmt.Errorf("evaluationTarget %.40q is neither <NUMBER nor >NUMBER", target)
	}
	return nil
}

var aggregations = map[string]string{
	"max": "max_over_time(", "min": "min_over_time(", "avg": "avg_over_time(", "median": "quantile_over_time(0.5, ",
	"p90": "quantile_over_time(0.9, ", "p95": "quantile_over_time(0.95, ", "p99": "quantile_over_time(0.99, ",
}

// query has the server do the aggregation that Keptn did itself.
func query(m MetricSpec) (string, error) {
	if m.Range.Step == "" && m.Range.Aggregation == "" {
		return m.Query, nil
	}
	interval, intervalErr := duration(m.Range.Interval, 5*time.Minute)
	step, stepErr := time.ParseDuration(m.Range.Step)
	if intervalErr != nil || stepErr != nil || aggregations[m.Range.Aggregation] == "" {
		return "", errors.New("the range of its KeptnMetric needs a step, like 1m, and one of Keptn's aggregations")
	}
	return fmt.Sprintf("%s(%s\n)[%dms:%dms])",
		aggregations[m.Range.Aggregation], m.Query, interval.Milliseconds(), step.Milliseconds()), nil
}
