package harness

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// Shop is an App, as a target of the methods that take a workload.
var Shop = Workload{Kind: "App", Name: "shop"}

// App defines Shop with these fields, each in YAML's flow style.
func (s *Space) App(fields ...string) {
	s.T.Helper()
	spec := strings.Join(fields, ", ")
	s.Apply("{apiVersion: bookend.dev/v1alpha1, kind: App, metadata: {name: shop}, spec: {" + spec + "}}")
}

// Members returns Shop's three workloads, whose image and version are both this number.
func Members(version int) []Workload {
	members := []Workload{{Name: "api"}, {Kind: "StatefulSet", Name: "db"}, {Kind: "Rollout", Name: "web"}}
	for i := range members {
		members[i].Tag, members[i].Annotations = version, map[string]string{
			"app": "shop", "version": fmt.Sprint("v", version),
		}
	}
	return members
}

// DeployAll applies the workloads.
func (s *Space) DeployAll(workloads []Workload) {
	s.T.Helper()
	for _, w := range workloads {
		s.Deploy(w)
	}
}

// Keptn returns a manifest of one of Keptn's kinds.
func Keptn(kind, name, spec string) string {
	group := cmp.Or(map[string]string{
		"Metric": "metrics.keptn.sh/v1", "MetricsProvider": "metrics.keptn.sh/v1", "Config": "options.keptn.sh/v1alpha1",
	}[kind], "lifecycle.keptn.sh/v1")
	return fmt.Sprintf("{apiVersion: %s, kind: Keptn%s, metadata: {name: %s}, spec: {%s}}", group, kind, name, spec)
}

// KeptnSpace returns a new namespace that has only Keptn's annotation.
func (w *World) KeptnSpace(t *testing.T) *Space {
	t.Helper()
	s := w.SpaceWith(t, nil)
	s.Kubectl("annotate", "namespace", s.Name, "keptn.sh/lifecycle-toolkit=enabled")
	s.AwaitAdmission()
	return s
}
