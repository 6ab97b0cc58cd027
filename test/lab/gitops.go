package lab

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bookend-dev/bookend/test/lab/programs"
)

// ArgoCDNamespace is where Applications go.
const ArgoCDNamespace = "argocd"

const argoCDSettings = `
{apiVersion: v1, kind: Namespace, metadata: {name: argocd}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, labels: {app.kubernetes.io/part-of: argocd}}}
---
apiVersion: v1
kind: Secret
metadata: {name: argocd-secret, labels: {app.kubernetes.io/part-of: argocd}}
stringData: {server.secretkey: %s}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: default}
spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}
`

// StartArgoCD starts Argo CD's application controller with its repo server and Redis. It reads file:// repositories.
func (c *Cluster) StartArgoCD(ctx context.Context) error {
	source, err := programs.ModuleDir(ctx, "argocd", "github.com/argoproj/argo-cd/v3")
	if err != nil {
		return err
	}
	if err := createCRDs(ctx, filepath.Join(source, "manifests", "crds", "*-crd.yaml")); err != nil {
		return err
	}
	settings := "---" + fmt.Sprintf(argoCDSettings, rand.Text())
	if _, err := Run(ctx, settings, "kubectl", "create", "-n", ArgoCDNamespace, "-f", "-"); err != nil {
		return err
	}
	redis, repos := FreePort(), FreePort()
	if _, err := c.Spawn("redis", "redis-server", "--bind", "127.0.0.1", "--port", redis, "--save", ""); err != nil {
		return err
	}
	if err := os.MkdirAll(c.path("argocd"), 0o700); err != nil {
		return err
	}
	argoCD := func(name string, flags ...string) error {
		_, err := c.Spawn(name, append([]string{
			"env", "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_GPG_ENABLED=false", "TMPDIR=" + c.path("argocd"),
			"lab-argocd", name, "--redis=127.0.0.1:" + redis, "--metrics-port=" + FreePort(), "--loglevel=warn",
		}, flags...)...)
		return err
	}
	err = argoCD("argocd-repo-server", "--disable-tls", "--address=127.0.0.1", "--metrics-address=127.0.0.1",
		"--port="+repos)
	if err != nil {
		return err
	}
	return argoCD("argocd-application-controller", "--kubeconfig="+c.Kubeconfig, "--namespace="+ArgoCDNamespace,
		"--repo-server=127.0.0.1:"+repos, "--repo-server-plaintext", "--persist-resource-health")
}

// fluxSources has the CRDs of the sources that Flux applies.
const fluxSources = "github.com/fluxcd/source-controller@v1.9.6"

// StartFlux starts the controller that applies a Kustomization and waits for it. The caller plays source-controller.
func (c *Cluster) StartFlux(ctx context.Context) error {
	kustomize, err := programs.ModuleDir(ctx, "flux", "github.com/fluxcd/kustomize-controller")
	if err != nil {
		return err
	}
	var sources struct{ Dir string }
	out, err := programs.Go(ctx, c.Dir, "mod", "download", "-json", fluxSources).Output()
	if err = cmp.Or(err, json.Unmarshal(out, &sources)); err != nil {
		return fmt.Errorf("download %s: %w", fluxSources, err)
	}
	for _, module := range []string{kustomize, sources.Dir} {
		if err := createCRDs(ctx, filepath.Join(module, "config", "crd", "bases", "*.yaml")); err != nil {
			return err
		}
	}
	_, err = c.Spawn("kustomize-controller", "kustomize-controller", "--metrics-addr=0", "--concurrent=16",
		"--health-addr=127.0.0.1:"+FreePort())
	return err
}
