package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/test/lab"
)

// Prometheus is a real server that scrapes twice a second.
type Prometheus struct{ URL string }

// StartPrometheus runs one until the end of the test. The targets are base URLs, and rules may be empty.
func (w *World) StartPrometheus(t *testing.T, rules string, targets ...string) Prometheus {
	t.Helper()
	file := t.TempDir() + "/config.yaml"
	config := fmt.Sprintf("{global: {scrape_interval: 500ms, evaluation_interval: 1s}, rule_files: [%s], "+
		"scrape_configs: [{job_name: bookend, static_configs: [{targets: ['%s']}]}]}",
		rules, strings.ReplaceAll(strings.Join(targets, "', '"), "http://", ""))
	Check(t, os.WriteFile(file, []byte(config), 0o600))
	return w.RunPrometheus(t, file)
}

// RunPrometheus runs one with this configuration until the end of the test.
func (w *World) RunPrometheus(t *testing.T, file string) Prometheus {
	t.Helper()
	address := "127.0.0.1:" + lab.FreePort()
	server, err := w.Spawn("prometheus", "prometheus", "--config.file="+file, "--storage.tsdb.path="+t.TempDir(),
		"--web.listen-address="+address)
	Check(t, err)
	t.Cleanup(server.Kill)
	Check(t, server.Await(t.Context(), lab.Answers("http://"+address+"/-/ready")))
	return Prometheus{URL: "http://" + address}
}

// Query returns the value of each series.
func (p Prometheus) Query(ctx context.Context, query string) ([]string, error) {
	body, err := lab.Get(ctx, http.DefaultClient, p.URL+"/api/v1/query?query="+url.QueryEscape(query))
	if err != nil {
		return nil, err
	}
	var reply struct {
		Data struct {
			Result []struct{ Value [2]json.RawMessage }
		}
	}
	err = json.Unmarshal([]byte(body), &reply)
	var values []string
	for _, series := range reply.Data.Result {
		values = append(values, strings.Trim(string(series.Value[1]), `"`))
	}
	return values, err
}

// AwaitMetric returns once a service's metrics have these words.
func AwaitMetric(t *testing.T, s *lab.Service, words string) {
	t.Helper()
	Await(t, "a metric", func() error {
		metrics, err := s.Metrics(t.Context())
		return errors.Join(err, Differ(words+" is there", strings.Contains(metrics, words), true))
	})
}
