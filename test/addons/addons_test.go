package addons

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
)

func policiesAreEnforced(t *testing.T) {
	world.ChartSpace(t)
	s, client := world.SpaceWith(t, nil), h.Workload{}
	s.Deploy(client)
	s.AwaitReady(client, 1, 1)
	reaches := func(port string) bool {
		_, err := s.TryKubectl("", "exec", client.Target(), "--", "nc", "-w", "2", "bookend-nats.bookend", port, "-e", "true")
		return err == nil
	}
	h.Equal(t, "a stranger reaches NATS", reaches("4222"), false)
	s.Kubectl("label", "namespace", s.Name, "reads=events")
	s.Await("a subscriber to be let in", func() error { return h.Differ("it reaches NATS", reaches("4222"), true) })
	h.Equal(t, "a subscriber reaches the monitoring port", reaches("8222"), false)
}

// The operator writes a configuration for the ServiceMonitor, and a Prometheus outside the cluster runs with that.
func serviceMonitorScrapes(t *testing.T) {
	s := world.SpaceWith(t, nil)
	s.Apply(`{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: lab}, spec: {version: v2.34.0,
  replicas: 0, scrapeInterval: 1s, serviceMonitorSelector: {}, serviceMonitorNamespaceSelector: {}}}`)
	var config []byte
	s.Await("the configuration", func() error {
		if _, err := s.TryKubectl("", "get", "secret", "prometheus-lab"); err != nil {
			return err
		}
		zipped, err := gzip.NewReader(strings.NewReader(s.SecretValue("prometheus-lab", "prometheus.yaml.gz")))
		if err == nil {
			config, err = io.ReadAll(zipped)
		}
		return errors.Join(err, h.Lacks(string(config), "serviceMonitor/bookend/"))
	})
	config = bytes.ReplaceAll(config, []byte("  - role: endpoints\n"),
		[]byte("  - role: endpoints\n    kubeconfig_file: "+world.Kubeconfig+"\n"))
	// In a pod, a sidecar fills this in.
	config = bytes.ReplaceAll(config, []byte("$(SHARD)"), []byte("0"))
	file := t.TempDir() + "/config.yaml"
	h.Check(t, os.WriteFile(file, config, 0o600))
	prometheus := world.RunPrometheus(t, file)
	for _, query := range []string{"sum(bookend_leader) == 1", "count(bookend_nats_connected == 1) == 3"} {
		s.Await(query, func() error {
			samples, err := prometheus.Query(t.Context(), query)
			return errors.Join(err, h.Differ("series", len(samples), 1))
		})
	}
}

func runnersScale(t *testing.T) {
	chart, s := world.ChartSpace(t), world.Space(t)
	runners := h.Workload{Name: "bookend-runner-default"}
	h.Equal(t, "runners at rest", chart.Field(runners, ".spec.replicas"), "1")
	tasks := []string{"a", "b", "c", "d"}
	for _, task := range tasks {
		s.JobTask(task)
	}
	web := h.Workload{Annotations: h.Pre(strings.Join(tasks, ","))}
	s.Deploy(web)
	chart.AwaitField(runners, ".status.readyReplicas", "3")
	for _, task := range tasks {
		s.Call(task).Exit(0)
	}
	s.AwaitState(web, 1, "Succeeded")
}

func renewalRefusesNothing(t *testing.T) {
	chart, s := world.ChartSpace(t), world.Space(t)
	const watchers = "--selector=app.kubernetes.io/component=watcher"
	served := func() (serials []string) {
		for _, ip := range strings.Fields(chart.Kubectl("get", "pods", watchers, "-o", "jsonpath={.items[*].status.podIP}")) {
			//nolint:gosec // The API server's requests are what verify it.
			conn, err := (&tls.Dialer{Config: &tls.Config{InsecureSkipVerify: true}}).DialContext(t.Context(), "tcp", ip+":9443")
			h.Check(t, err)
			secure, _ := conn.(*tls.Conn)
			serials = append(serials, secure.ConnectionState().PeerCertificates[0].SerialNumber.String())
			h.Check(t, conn.Close())
		}
		return serials
	}
	bundle := func() []string {
		return []string{chart.Kubectl("get", "mutatingwebhookconfiguration/bookend", "-o", "jsonpath={..caBundle}")}
	}
	var requests int
	for _, renewal := range []struct {
		certificate string
		inUse       func() []string
	}{{"bookend-webhook-serving", served}, {"bookend-webhook", bundle}, {"bookend-webhook-serving", served}} {
		before := renewal.inUse()[0]
		// This is what `cmctl renew` does.
		chart.Kubectl("patch", "certificate", renewal.certificate, "--subresource=status", "--type=json", "-p", fmt.Sprintf(
			`[{"op": "add", "path": "/status/conditions/-", "value": {"type": "Issuing", "status": "True", `+
				`"reason": "ManuallyTriggered", "lastTransitionTime": %q}}]`, time.Now().UTC().Format(time.RFC3339)))
		s.Await("the new "+renewal.certificate+" to be in use", func() error {
			requests++
			// A change of a pod has the kubelet refresh its volumes now, and not within a minute.
			chart.Kubectl("annotate", "pods", watchers, "--overwrite", fmt.Sprint("refresh=", requests))
			now := renewal.inUse()
			_, err := s.TryKubectl(h.Workload{}.YAML(), "create", "--dry-run=server", "-f", "-")
			h.Check(t, err)
			return h.Differ("the old one is in use", slices.Contains(now, before), false)
		})
	}
	// The API server keeps its connections, so only a new watcher shows that it trusts what is served now.
	chart.Kubectl("rollout", "restart", "deployment/bookend-watcher")
	chart.Kubectl("rollout", "status", "deployment/bookend-watcher", "--timeout=3m")
	s.Install(h.Workload{})
	t.Logf("%d requests were made during the renewals", requests)
}
