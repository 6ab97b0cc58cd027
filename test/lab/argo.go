package lab

import (
	"context"
	"os"
	"path/filepath"
)

// argoSettings has a step plugin that needs no program: Argo passes its step as soon as it would run it.
// It still copies the plugin's file into its working directory, so that is the lab's, and any file there will do.
const argoSettings = `---
{apiVersion: v1, kind: Namespace, metadata: {name: argo-rollouts}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: argo-rollouts, name: argo-rollouts-config},
  data: {stepPlugins: "[{name: lab/off, location: 'file://tls.crt', disabled: true}]"}}`

// InstallArgo installs the CRDs of Argo Rollouts and starts its controller.
func (c *Cluster) InstallArgo(ctx context.Context) (err error) {
	if err := createCRDs(ctx, filepath.Join(os.Getenv(envArgo), "manifests", "crds", "*-crd.yaml")); err != nil {
		return err
	}
	if _, err := Run(ctx, argoSettings, "kubectl", "create", "-f", "-"); err != nil {
		return err
	}
	// At each resync, by default every 15 minutes, Argo repeats its Event about a held ReplicaSet.
	// That would fall by chance into a test that counts writes.
	c.Argo, err = c.Spawn("rollouts-controller", "sh", "-c", `cd "$0" && exec "$@"`, c.Dir, "rollouts-controller",
		"--kubeconfig="+c.Kubeconfig, "--leader-elect=false", "--rollout-resync=86400",
		"--healthzPort=0", "--metricsPort=0", "--qps=500", "--burst=1000", "--loglevel=warn")
	return err
}

// createCRDs returns once the API server serves those in the files that match.
func createCRDs(ctx context.Context, pattern string) error {
	files, err := filepath.Glob(pattern)
	if err != nil {
		return err
	}
	var each []string
	for _, file := range files {
		each = append(each, "--filename="+file)
	}
	if _, err := Run(ctx, "", append([]string{"kubectl", "create", "--validate=false"}, each...)...); err != nil {
		return err
	}
	// kubectl fails on a CRD that has no conditions yet.
	return Await(ctx, "the CRDs", func(ctx context.Context) error {
		_, err := Run(ctx, "", append([]string{"kubectl", "wait", "--for=condition=Established"}, each...)...)
		return err
	})
}
