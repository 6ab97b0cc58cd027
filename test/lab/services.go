package lab

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
)

// Service is a program of Bookend's, or NATS, running beside the cluster.
type Service struct {
	*Process
	// Status is the base URL of its probes and metrics.
	Status string
	ready  string
	// NATS is the URL of the NATS server that it runs, if any, and Store the folder of that server's data.
	NATS, Store string
}

// Up starts the service if it is not running, and returns once it is ready.
func (s *Service) Up(ctx context.Context) error {
	if err := s.Start(); err != nil {
		return err
	}
	return s.Await(ctx, Answers(s.Status+s.ready))
}

// Metrics returns what Prometheus would scrape.
func (s *Service) Metrics(ctx context.Context) (string, error) {
	return Get(ctx, http.DefaultClient, s.Status+"/metrics")
}

func (c *Cluster) startService(ctx context.Context, s *Service, port string, args []string) (*Service, error) {
	var err error
	s.Status = "http://127.0.0.1:" + port
	if s.Process, err = c.Spawn(args[0]+"-"+port, args...); err != nil {
		return nil, err
	}
	return s, s.Up(ctx)
}

// StartNATS starts a server that has every write on disk before it acknowledges it.
// extra is added to its configuration.
func (c *Cluster) StartNATS(ctx context.Context, extra string) (*Service, error) {
	port, status := FreePort(), FreePort()
	s := &Service{ready: "/healthz", NATS: "nats://" + net.JoinHostPort(c.IP, port), Store: c.path("nats-" + port)}
	config := fmt.Sprintf("listen: %s:%s\nhttp: 127.0.0.1:%s\njetstream {store_dir: %q, sync_interval: always}\n%s",
		c.IP, port, status, s.Store, extra)
	if err := os.WriteFile(s.Store+".conf", []byte(config), 0o600); err != nil {
		return nil, err
	}
	return c.startService(ctx, s, status, []string{"nats-server", "--config", s.Store + ".conf"})
}

// StartWatcher starts a watcher. With no natsURL it embeds NATS.
func (c *Cluster) StartWatcher(ctx context.Context, natsURL string, flags ...string) (*Service, error) {
	status, webhooks := FreePort(), "127.0.0.1:"+FreePort()
	s := &Service{ready: "/readyz"}
	args := []string{
		"bookend-watcher", "--kubeconfig=" + c.Kubeconfig, "--nats-url=" + natsURL, "--status-address=127.0.0.1:" + status,
		"--webhook-listen=" + webhooks, "--webhook-url=https://" + webhooks,
	}
	if natsURL == "" {
		listen := "127.0.0.1:" + FreePort()
		s.NATS, s.Store = "nats://"+listen, c.path("nats-"+status)
		args = append(args, "--nats-listen="+listen, "--data-dir="+s.Store)
	}
	return c.startService(ctx, s, status, append(args, flags...))
}

// StartRunner starts a runner.
func (c *Cluster) StartRunner(ctx context.Context, natsURL string, flags ...string) (*Service, error) {
	status := FreePort()
	return c.startService(ctx, &Service{ready: "/readyz"}, status, append([]string{
		"bookend-runner", "--kubeconfig=" + c.Kubeconfig, "--nats-url=" + natsURL, "--status-address=127.0.0.1:" + status,
	}, flags...))
}
