package lab

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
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
spec:
  sourceRepos: ["*"]
  destinations: [{server: "*", namespace: "*"}]
  clusterResourceWhitelist: [{group: "*", kind: "*"}]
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
	// This version of Argo CD calls Helm 3, by the name helm.
	helm3, err := exec.LookPath("helm3")
	err = errors.Join(err, os.MkdirAll(c.path("argocd", "bin"), 0o700), os.Symlink(helm3, c.path("argocd", "bin", "helm")))
	if err != nil {
		return err
	}
	argoCD := func(name string, flags ...string) error {
		_, err := c.Spawn(name, append([]string{
			"env", "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_GPG_ENABLED=false", "TMPDIR=" + c.path("argocd"),
			"PATH=" + c.path("argocd", "bin") + ":" + os.Getenv("PATH"),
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

// StartFlux starts Flux's controllers for sources, Kustomizations and HelmReleases.
func (c *Cluster) StartFlux(ctx context.Context) error {
	storage := "127.0.0.1:" + FreePort()
	if err := os.Mkdir(c.path("artifacts"), 0o700); err != nil {
		return err
	}
	for _, controller := range []struct {
		module, name string
		flags        []string
	}{
		{"fluxsource", "source-controller", []string{
			"--storage-path=" + c.path("artifacts"), "--storage-addr=" + storage, "--storage-adv-addr=" + storage,
			// A test may play this controller's part for a source of its own.
			"--watch-label-selector=" + FluxSourceLabel,
		}},
		{"flux", "kustomize-controller", nil},
		{"flux", "helm-controller", nil},
	} {
		source, err := programs.ModuleDir(ctx, controller.module, "github.com/fluxcd/"+controller.name)
		if err != nil {
			return err
		}
		if err := createCRDs(ctx, filepath.Join(source, "config", "crd", "bases", "*.yaml")); err != nil {
			return err
		}
		if _, err := c.Spawn(controller.name, append([]string{
			controller.name, "--metrics-addr=0", "--concurrent=16", "--health-addr=127.0.0.1:" + FreePort(),
		}, controller.flags...)...); err != nil {
			return err
		}
	}
	return nil
}

// FluxSourceLabel is on the sources that source-controller serves.
const FluxSourceLabel = "served"
