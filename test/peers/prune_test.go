package peers

import (
	"fmt"
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// TestEachToolHasASettingThatKeepsWhatTheServingTemplateNeeds checks the table in docs/deploy-tools.md.
func TestEachToolHasASettingThatKeepsWhatTheServingTemplateNeeds(t *testing.T) {
	helmWith := func(program string) func(*h.Space) func(h.Workload, string) {
		return func(s *h.Space) func(h.Workload, string) {
			release := newHelm(s, program)
			return func(w h.Workload, more string) { h.Check(s.T, release.upgrade(w.YAML()+"\n---\n"+more)) }
		}
	}
	for name, c := range map[string]struct {
		annotation string
		setUp      func(*h.Space) func(w h.Workload, more string)
	}{
		"HelmThree": {"helm.sh/resource-policy: keep", helmWith("helm3")},
		"HelmFour":  {"helm.sh/resource-policy: keep", helmWith("helm")},
		"Flux": {"kustomize.toolkit.fluxcd.io/prune: disabled", func(s *h.Space) func(h.Workload, string) {
			kustomization := newFlux(s)
			return func(w h.Workload, more string) { kustomization.deployAll(w.YAML()+"\n---\n"+more, brief) }
		}},
		"ArgoCD": {"argocd.argoproj.io/sync-options: PruneLast=true", func(s *h.Space) func(h.Workload, string) {
			application := newArgoCD(s, seesWebhooks)
			application.prune = true
			return func(w h.Workload, more string) {
				h.Check(s.T, os.WriteFile(application.repository+"/more.yaml", []byte(more), 0o600))
				_, err := application.push(w)
				h.Check(s.T, err)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			tools[name].needs(t)
			h.Contains(t, h.Read(t, lab.Repo("docs", "deploy-tools.md")), "`"+c.annotation+"`")
			s := parallel(t)
			deploy, w := c.setUp(s), h.Workload{Annotations: h.Pre("migrate")}
			release := func(tag int, annotation string) {
				w.Tag, w.Container = tag, fmt.Sprintf("envFrom: [{configMapRef: {name: web-%d}}]", tag)
				deploy(w, fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web-%d, annotations: {%s}}", tag,
					annotation))
			}
			release(1, c.annotation)
			s.AwaitState(w, 1, "Succeeded")
			s.Always("migrate", 1)
			release(2, c.annotation)
			s.AwaitState(w, 2, "Failed")
			s.Let("5s")
			h.Check(t, s.Get("web-1", &corev1.ConfigMap{}))
		})
	}
}
