package history

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// checked is a real Prometheus behind a password, which scrapes one gauge that the test sets.
type checked struct {
	URL       string
	errorRate atomic.Int32
	queries   atomic.Int32
	h.Prometheus
}

func startChecked(s *h.Space) *checked {
	s.T.Helper()
	h.Need(s.T, "prometheus")
	c := &checked{}
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "errors{workload=\"web\"} %d\nerrors{workload=\"other\"} 50\n", c.errorRate.Load())
	}))
	s.T.Cleanup(target.Close)
	c.Prometheus = world.StartPrometheus(s.T, "", target.URL)
	upstream, err := url.Parse(c.Prometheus.URL)
	h.Check(s.T, err)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user+":"+password != "reader:hush" &&
			r.Header.Get("Authorization") != "Bearer hush" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
		c.queries.Add(1)
	}))
	s.T.Cleanup(front.Close)
	c.URL = front.URL

	h.Reconfigure(s.T, world.Runner, "--http-allow="+front.Listener.Addr().String())
	s.Kubectl("create", "secret", "generic", "token", "--from-literal=token=hush\n")
	c.set(s, 1)
	return c
}

func (c *checked) set(s *h.Space, errorRate int32) {
	s.T.Helper()
	c.errorRate.Store(errorRate)
	s.Await("a scrape", func() error {
		values, err := c.Query(s.T.Context(), `errors{workload="web"}`)
		return errors.Join(err, h.Differ("values", values, []string{fmt.Sprint(errorRate)}))
	})
}

func (c *checked) task(name, query string, more ...string) string {
	return h.TaskManifest(name, fmt.Sprintf("metric: {url: %q, query: %q, %s}", c.URL, query, strings.Join(more, ", ")))
}

func TestMetricChecksOnARealPrometheus(t *testing.T) {
	s := world.Space(t)
	c := startChecked(s)
	const own, bounds = `errors{workload="${BOOKEND_WORKLOAD}"}`, "secret: token, min: 0, max: 2.5"

	t.Log("a result that is not one number within the bounds fails, and says why")
	cases := map[string]string{
		`errors{workload="other"}`:               "measured 50, above the max of 2.5",
		`scalar(-errors{workload="other"})`:      "measured -50, below the min of 0",
		`errors`:                                 "the query gives 2 series",
		`errors[1m]`:                             "the query gives a matrix",
		`absent_metric`:                          "the query gives no series",
		`0/0`:                                    "the query gives NaN",
		`errors{`:                                "the query was refused",
		`errors{workload="${BOOKEND_VERSION}"}`:  "the query gives no series",
		`errors{workload=${BOOKEND_VERSION}}`:    "the query gives no series",
		`errors{workload=~'${BOOKEND_VERSION}'}`: "the query gives no series",
	}
	queries := slices.Sorted(maps.Keys(cases))
	numbered := func(i int) h.Workload {
		// Unquoted, this version would match a series in each of the three places.
		return h.Workload{
			Name: fmt.Sprint("w", i), Annotations: map[string]string{"pre": fmt.Sprint("w", i), "version": `web"} #|web|'\`},
		}
	}
	for i, query := range queries {
		s.Apply(c.task(numbered(i).Name, query, bounds), numbered(i).YAML())
	}
	for i, query := range queries {
		s.AwaitState(numbered(i), 1, "Failed", cases[query])
	}
	s.Apply(c.task("anonymous", "1", "max: 1"), h.Workload{Name: "anonymous", Annotations: h.Pre("anonymous")}.YAML())
	s.AwaitState(h.Workload{Name: "anonymous"}, 1, "Failed", "HTTP status 401")

	t.Log("a canary is promoted while the value holds, and aborted once it does not")
	s.Apply(c.task("brief", own, bounds, "for: 2s, interval: 1s"), c.task("long", own, bounds, "for: 1h, interval: 1s"))
	web := h.Workload{
		Kind: "Rollout", Replicas: 2, Spec: "strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}, {pause: {}}]}}",
		Annotations: map[string]string{"pause.1": "brief", "pause.2": "long"},
	}
	s.Install(web)
	before := c.queries.Load()
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Deploying", "pause.2 task long")
	s.Await("more measurements", func() error { return h.Differ("there were five", c.queries.Load()-before >= 5, true) })
	c.set(s, 7)
	s.AwaitState(web, 2, "Failed", "measured 7, above the max of 2.5")
	s.AwaitField(web, ".status.abort", "true")
	results := s.AwaitEvents(web, 2, subject.RolloutAborted).Results()
	h.Equal(t, "values", []float64{
		results[0].Data.GetResult().GetValue(), results[1].Data.GetResult().GetValue(),
	}, []float64{1, 7})

	t.Log("a failing check of an app holds all three members, or lets them go with a warning")
	for mode, state := range map[string]v1alpha1.State{"blocking": "Failed", "advisory": "Succeeded"} {
		app := world.Space(t)
		app.Kubectl("create", "secret", "generic", "token", "--from-literal=username=reader", "--from-literal=password=hush")
		app.Apply(c.task("healthy", `errors{workload="web"}`, bounds))
		app.App("pre: ['healthy:"+mode+"']", "workloads: [api, db, web]")
		app.DeployAll(h.Members(1))
		for _, w := range h.Members(1) {
			app.AwaitState(w, 1, state, "pre task healthy failed: measured 7")
			if state == "Failed" {
				app.AwaitHeld(w, 1)
			}
		}
	}

	t.Log("a Keptn evaluation queries afresh, with its provider's Secret and its metric's range")
	k := world.KeptnSpace(t)
	k.Kubectl("create", "secret", "generic", "login", "--from-literal=user=reader", "--from-literal=password=hush")
	k.Apply(h.Keptn("MetricsProvider", "thanos",
		fmt.Sprintf("type: thanos, targetServer: %q, secretKeyRef: {name: login}", c.URL)),
		h.Keptn("Metric", "now", `provider: {name: thanos}, query: "errors{workload='web'}"`),
		h.Keptn("Metric", "least",
			`provider: {name: thanos}, query: "errors{workload='web'}", range: {interval: 10m, step: 500ms, aggregation: min}`),
		h.Keptn("EvaluationDefinition", "healthy", "retries: 1, retryInterval: 1s, objectives: ["+
			"{keptnMetricRef: {name: now}, evaluationTarget: '<7'}, {keptnMetricRef: {name: least}, evaluationTarget: '< 2'}]"))
	old := h.Workload{PodAnnotations: "keptn.sh/workload: web, keptn.sh/pre-deployment-evaluations: healthy"}
	k.Deploy(old)
	h.Equal(t, "attempts",
		h.TaskOf(k.AwaitState(old, 1, "Failed", "measured 7, which is the bound itself"), "evaluation.healthy.1").Attempt, 2)
	c.set(k, 6)
	k.Bookend(0, "retry", old.Target())
	h.Equal(t, "the range's minimum",
		h.TaskOf(k.AwaitState(old, 1, "Succeeded"), "evaluation.healthy.2").Message, "measured 1")
}

func TestAnAdvisoryAppTaskFailsItsSpanAndNotItsParents(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	s.Task("scan")
	s.App("pre: ['scan:advisory']", "workloads: [api, db, web]")
	s.DeployAll(h.Members(1))
	call := s.Call("scan")
	for _, w := range h.Members(1) {
		s.AwaitState(w, 1, "Held", "pre task scan")
	}
	call.Exit(1)
	for _, w := range h.Members(1) {
		s.AwaitState(w, 1, "Succeeded", "app shop: pre task scan failed")
	}
	const root = "release app/shop"
	awaitTree(s, call, root+": OK, watcher", root+" > deploy: OK, watcher", root+" > phase pre: OK, watcher",
		root+" > phase pre > task scan: ERROR, watcher, the task's parent", root+
			" > phase pre > task scan > run scan: ERROR, runner")
}
