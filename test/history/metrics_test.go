package history

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestARestartCountsNothingTwice(t *testing.T) {
	s := world.Space(t)
	// With NATS down the events stay in the outbox, so the restarted watcher publishes them.
	h.Kill(t, world.NATS)
	s.Install(h.Workload{Kind: "DaemonSet"})
	expect := func(count int) {
		metrics, err := world.Watcher.Metrics(t.Context())
		h.Check(t, err)
		for _, series := range []string{
			`bookend_deployments_total{kind="DaemonSet",namespace="` + s.Name + `"} 1`,
			`bookend_release_outcomes_total{kind="DaemonSet",namespace="` + s.Name + `",outcome="succeeded"} 1`,
		} {
			h.Equal(t, series, strings.Count(metrics, series), count)
		}
	}
	s.AwaitField(h.Workload{Kind: "DaemonSet"}, h.StatusPath, "Succeeded")
	expect(1)
	h.Kill(t, world.Watcher)
	h.Up(t, world.NATS)
	h.Up(t, world.Watcher)
	s.AwaitEvents(h.Workload{Kind: "DaemonSet"}, 1, subject.ReleaseSucceeded)
	expect(0)
}

func TestEveryDashboardAndAlertQueryRunsOnPrometheus(t *testing.T) {
	h.Need(t, "prometheus")
	// Its counters start from zero.
	h.Reconfigure(t, world.Watcher)
	alertsFile := lab.Repo("deploy", "monitoring", "alerts.yaml")
	prometheus := world.StartPrometheus(t, alertsFile, world.Watcher.Status, world.Runner.Status)
	answers := func(query string) error {
		samples, err := prometheus.Query(t.Context(), query)
		if err == nil && !slices.ContainsFunc(samples, func(value string) bool { return value != "NaN" }) {
			err = fmt.Errorf("%s gives %v", query, samples)
		}
		return err
	}
	h.Await(t, "both to be scraped", func() error { return answers("sum(up) == 2") })

	s := world.Space(t)
	s.Apply(subscription("audit", newEndpoint(t, accept).url()))
	s.Task("smoke")
	s.Task("unserved", "pool: nobody")
	web := h.Workload{
		Annotations: map[string]string{"post": "smoke", "commit-time": time.Now().Add(-time.Hour).Format(time.RFC3339)},
	}
	for i, code := range []int{1, 0} {
		s.Deploy(web.WithTag(i + 1))
		s.Call("smoke").Exit(code)
		s.AwaitEvents(web, int32(i+1), subject.TaskRecorded, subject.ReleasePhaseFinished)
	}
	s.Apply(h.TaskManifest("spoilt", "approval: {}", "timeout: 7m"))
	s.Spoil(t, "bookend.dev/tasks/"+s.Name+"/spoilt", `"7m"`, `"9999999h"`)
	defer s.Kubectl("delete", "task", "spoilt")
	s.Deploy(h.Workload{Name: "queued", Annotations: h.Pre("unserved")})
	team := world.Space(t)
	team.Task("smoke")
	team.Always("smoke", 1)
	team.App("post: [smoke]")
	team.DeployAll(h.Members(1))
	team.AwaitState(h.Shop, 1, "Failed")
	for _, query := range []string{
		`sum(bookend_deployments_total{namespace="` + team.Name + `"}) == 1`,
		`sum(bookend_release_outcomes_total{namespace="` + team.Name + `"}) == 1`,
		`bookend_release_outcomes_total{namespace="` + team.Name + `",kind="App",outcome="failed"} == 1`,
		`bookend_backlog_tasks{pool="nobody"} == 1`, `bookend_time_to_restore_seconds_count == 1`,
		`bookend_lead_time_seconds_count == 2`,
		`bookend_lead_time_seconds_sum > 7200`, `bookend_release_outcomes_total{kind="Deployment",outcome="failed"} == 1`,
		`ALERTS{alertname="BookendBacklog",pool="nobody"}`, `ALERTS{alertname="BookendUnreadableObject"}`,
	} {
		s.Await(query, func() error { return answers(query) })
	}

	var files struct {
		Panels []struct{ Targets []struct{ Expr string } }
		Groups []struct{ Rules []struct{ Expr string } }
	}
	for _, path := range []string{alertsFile, lab.Repo("deploy", "monitoring", "dashboard.json")} {
		content, err := os.ReadFile(path)
		h.Check(t, errors.Join(err, yaml.Unmarshal(content, &files)))
	}
	h.Equal(t, "there are panels and rules", len(files.Panels) > 0 && len(files.Groups[0].Rules) > 0, true)
	for _, panel := range files.Panels {
		query := strings.NewReplacer("$__range", "10m", "$__rate_interval", "10m", "$namespace", s.Name).
			Replace(panel.Targets[0].Expr)
		s.Await(query, func() error { return answers(query) })
	}
	for _, rule := range files.Groups[0].Rules {
		_, err := prometheus.Query(t.Context(), rule.Expr)
		h.Check(t, err)
		// An alert gives nothing while all is well, and would do the same with a misspelt metric.
		metric := regexp.MustCompile(`bookend_\w+`).FindString(rule.Expr)
		s.Await(metric, func() error { return answers(metric) })
	}
}
