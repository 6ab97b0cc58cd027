package peers

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// helmRelease has source-controller fetch a chart from a repository, and helm-controller install it.
type helmRelease struct {
	helm
	repository, url string
	versions        int
}

func newHelmRelease(s *h.Space) *helmRelease {
	r := &helmRelease{helm: newHelm(s, "helm"), repository: s.T.TempDir()}
	server := httptest.NewServer(http.FileServer(http.Dir(r.repository)))
	s.T.Cleanup(server.Close)
	r.url = server.URL
	return r
}

// push publishes the manifest as the chart's next version, and asks for that.
func (r *helmRelease) push(w h.Workload) {
	r.T.Helper()
	r.versions++
	version := fmt.Sprintf("%d.0.0", r.versions)
	h.Check(r.T, errors.Join(os.WriteFile(r.chart+"/templates/web.yaml", []byte(w.YAML()), 0o600),
		r.run("package", r.chart, "--version="+version, "--destination="+r.repository), r.run("repo", "index", r.repository)))
	r.Apply(fmt.Sprintf(`{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, spec: {interval: 1h, url: %q},
  metadata: {name: web, labels: {%s: "true"}, annotations: {reconcile.fluxcd.io/requestedAt: %q}}}`,
		r.url, lab.FluxSourceLabel, version))
	r.Kubectl("wait", "helmrepository/web", "--for=jsonpath={.status.lastHandledReconcileAt}="+version, "--timeout=2m")
	r.Apply(fmt.Sprintf(`{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web},
  spec: {interval: 1h, chart: {metadata: {labels: {%s: "true"}},
  spec: {chart: web, version: %s, sourceRef: {kind: HelmRepository, name: web}}}}}`, lab.FluxSourceLabel, version))
}

// ready returns the status and the message of its Ready condition.
func (r *helmRelease) ready() string {
	const ready = `.status.conditions[?(@.type=="Ready")]`
	return r.Kubectl("get", "helmrelease/web", "-o", "jsonpath={"+ready+".status} {"+ready+".message}")
}

func (r *helmRelease) await(parts ...string) {
	r.T.Helper()
	h.Check(r.T, lab.AwaitEvery(r.T.Context(), "the HelmRelease", time.Second, lab.Patience,
		func(context.Context) error { return h.Lacks(r.ready(), parts...) }))
}

func TestAFluxHelmReleaseWaitsForAHoldAndFailsWithIt(t *testing.T) {
	needGitOps(t)
	needHelm(t)
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			r, w := newHelmRelease(s), web(kind)
			r.push(w)
			r.await("True ", "web@1.0.0")

			s.Manual("migrate")
			r.push(w.WithTag(2))
			call := s.Call("migrate")
			s.Let("10s")
			h.Contains(t, r.ready(), "Unknown ")
			call.Exit(1)
			r.await("False ", "web@2.0.0", "failed early", "web status: 'Failed'")

			s.Always("migrate", 0)
			r.push(w.WithTag(3))
			r.await("True ", "web@3.0.0")
		})
	}
}
