package lab

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"strings"
)

//go:embed node
var nodeFiles embed.FS

func (c *Cluster) startRealNode(ctx context.Context) error {
	if !Isolated() {
		return errors.New("a real node changes mounts and the firewall, so it runs only under Isolate")
	}
	if err := c.writeNodeFiles(); err != nil {
		return err
	}
	if _, err := Run(ctx, "", "sh", c.path("node", "mounts.sh")); err != nil {
		return err
	}
	containerd, err := c.Spawn("containerd", "containerd", "--config="+c.path("node", "containerd.toml"))
	if err != nil {
		return err
	}
	if err := containerd.Await(ctx, func(ctx context.Context) error {
		_, err := Run(ctx, "", "ctr", "version")
		return err
	}); err != nil {
		return err
	}
	images, err := busyboxImages(ctx)
	if err != nil {
		return err
	}
	if err := c.LoadImages(ctx, images...); err != nil {
		return err
	}
	node := []string{"--kubeconfig=" + c.Kubeconfig, "--hostname-override=lab"}
	for _, args := range [][]string{
		append([]string{"kubelet", "--config=" + c.path("node", "kubelet.yaml"), "--node-ip=" + c.IP}, node...),
		append([]string{
			"kube-proxy", "--cluster-cidr=10.88.0.0/16", "--conntrack-max-per-core=0", "--oom-score-adj=0",
		}, node...),
		{"coredns", "-conf", c.path("node", "Corefile")},
	} {
		if _, err := c.Spawn(args[0], args...); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) writeNodeFiles() error {
	fill := strings.NewReplacer("$DIR", c.Dir, "$IP", c.IP)
	return fs.WalkDir(nodeFiles, "node", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.MkdirAll(c.path(path), 0o700))
		}
		content, err := nodeFiles.ReadFile(path)
		return errors.Join(err, os.WriteFile(c.path(path), []byte(fill.Replace(string(content))), 0o600))
	})
}

// LoadImages makes the images available to pods.
func (c *Cluster) LoadImages(ctx context.Context, images ...Image) error {
	return loadImages(ctx, images, "ctr", "--namespace=k8s.io", "images", "import", "-")
}
