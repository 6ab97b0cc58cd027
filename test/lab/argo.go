package lab

import (
	"context"
	"os"
	"path/filepath"
)

// InstallArgo installs the CRDs of Argo Rollouts and starts its controller.
func (c *Cluster) InstallArgo(ctx context.Context) error {
	files, err := filepath.Glob(filepath.Join(os.Getenv(envArgo), "manifests", "crds", "*-crd.yaml"))
	if err != nil {
		return err
	}
	var each []string
	for _, file := range files {
		each = append(each, "--filename="+file)
	}
	for _, verb := range [][]string{
		{"kubectl", "create", "--validate=false"},
		{"kubectl", "wait", "--for=condition=Established"},
	} {
		if _, err := Run(ctx, "", append(verb, each...)...); err != nil {
			return err
		}
	}
	c.Argo, err = c.Spawn("rollouts-controller", "rollouts-controller",
		"--kubeconfig="+c.Kubeconfig, "--leader-elect=false",
		"--healthzPort=0", "--metricsPort=0", "--qps=500", "--burst=1000", "--loglevel=warn")
	return err
}
