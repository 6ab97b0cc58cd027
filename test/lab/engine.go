package lab

import (
	"context"
	"errors"
	"os"
)

// StartEngine starts a Docker engine that has the NATS image and Bookend's, as `make image` builds it.
func (c *Cluster) StartEngine(ctx context.Context) error {
	if !Isolated() {
		return errors.New("a Docker engine changes the firewall, so it runs only under Isolate")
	}
	const host = "unix:///run/docker.sock"
	if err := errors.Join(
		os.Setenv("DOCKER_HOST", host), os.Setenv("DOCKER_CONFIG", c.path("docker-config")),
		os.Setenv("DOCKER_BUILDKIT", "0"), os.Setenv("TESTCONTAINERS_RYUK_DISABLED", "true"),
	); err != nil {
		return err
	}
	engine, err := c.Spawn("dockerd", "dockerd", "--host="+host, "--data-root="+c.path("docker"),
		"--exec-root=/run/docker",
		"--pidfile=/run/dockerd.pid", "--oom-score-adjust=0", "--cgroup-parent=bookend-lab")
	if err != nil {
		return err
	}
	if err := engine.Await(ctx, func(ctx context.Context) error {
		_, err := Run(ctx, "", "docker", "version")
		return err
	}); err != nil {
		return err
	}
	if err := loadImages(ctx, []Image{NATS()}, "docker", "load"); err != nil {
		return err
	}
	_, err = Run(ctx, "", "make", "-s", "-C", Repo(), "image", "IMAGE="+BookendImage, "DIST="+c.path("dist"))
	return err
}
