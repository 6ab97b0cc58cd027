package faults

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moby/moby/api/types/container"
	"github.com/testcontainers/testcontainers-go"
	tcnats "github.com/testcontainers/testcontainers-go/modules/nats"
	"github.com/testcontainers/testcontainers-go/network"
	"github.com/testcontainers/testcontainers-go/wait"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// stack is three NATS nodes, two watchers and three runners, each in a container.
type stack struct {
	// parts are the containers by what they run.
	parts   map[string][]testcontainers.Container
	network *testcontainers.DockerNetwork
}

const natsURL = "nats://nats-0:4222,nats://nats-1:4222,nats://nats-2:4222"

func startStack(t *testing.T, image string) *stack {
	t.Helper()
	s := &stack{parts: map[string][]testcontainers.Container{}}
	var err error
	s.network, err = network.New(t.Context())
	h.Check(t, err)
	testcontainers.CleanupNetwork(t, s.network)
	t.Cleanup(func() {
		_, err := lab.Run(context.WithoutCancel(t.Context()), "", "kubectl", "delete",
			"mutatingwebhookconfiguration,validatingwebhookconfiguration", "bookend")
		h.Check(t, err)
	})
	for i := range 3 {
		s.startNATS(t, fmt.Sprint("nats-", i))
	}
	front := net.JoinHostPort(world.IP, lab.FreePort())
	for range 2 {
		s.startService(t, image, "watcher", "--webhook-url=https://"+front, "--stream-replicas=3",
			"--lease-duration=5s", "--result-grace=45s", "--queue-timeout=20s", "--missing-task-timeout=5s",
			"--deploy-timeout="+timing.DeployTimeout.String(), "--pause-timeout="+timing.DeployTimeout.String())
	}
	for range 3 {
		s.startService(t, image, "runner", "--exec-dir=/tasks", "--ack-wait=3s")
	}
	h.Await(t, "the stack", func() error {
		var errs []error
		for _, c := range slices.Concat(s.parts["watcher"], s.parts["runner"]) {
			_, err := ready(t.Context(), c)
			errs = append(errs, err)
		}
		return errors.Join(errs...)
	})
	balance(t, front, s.parts["watcher"])
	s.listen(t)
	return s
}

// keepRunning restarts a container that ends, as a kubelet would. A watcher ends when it loses its lease.
func keepRunning(binds ...string) testcontainers.ContainerCustomizer {
	return testcontainers.WithHostConfigModifier(func(c *container.HostConfig) {
		c.RestartPolicy, c.Binds = container.RestartPolicy{Name: container.RestartPolicyAlways}, binds
	})
}

func (s *stack) add(t *testing.T, role string, c testcontainers.Container) {
	t.Helper()
	s.parts[role] = append(s.parts[role], c)
	log := filepath.Join(world.Dir, "log", fmt.Sprintf("%s-%.8s.log", role, c.GetContainerID()))
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		out, err := lab.Run(ctx, "", "docker", "logs", c.GetContainerID())
		h.Check(t, errors.Join(err, os.WriteFile(log, []byte(out), 0o600), c.Terminate(ctx, testcontainers.StopTimeout(0))))
	})
}

func (s *stack) startNATS(t *testing.T, name string) {
	t.Helper()
	config := fmt.Sprintf("server_name: %s\njetstream {store_dir: /data, sync_interval: always}\n"+
		"cluster {name: faults, port: 6222, no_advertise: true, ping_interval: 2s, routes: [%s]}",
		name, strings.ReplaceAll(natsURL, "4222", "6222"))
	c, err := tcnats.Run(t.Context(), lab.NATSImage, testcontainers.WithCmd(),
		tcnats.WithConfigFile(strings.NewReader(config)),
		network.WithNetwork([]string{name},
			s.network), keepRunning(), testcontainers.WithWaitStrategy(wait.ForLog("Server is ready")))
	h.Check(t, err)
	s.add(t, "nats", c)
}

func (s *stack) startService(t *testing.T, image, role string, flags ...string) {
	t.Helper()
	kubeconfig := testcontainers.ContainerFile{
		HostFilePath: world.Kubeconfig, ContainerFilePath: "/kubeconfig", FileMode: 0o644,
	}
	c, err := testcontainers.Run(t.Context(), image, network.WithNetwork(nil, s.network),
		testcontainers.WithFiles(kubeconfig),
		keepRunning(lab.Bin("lab")+":/tasks:ro"),
		testcontainers.WithCmd(append([]string{
			"bookend-" + role, "--kubeconfig=/kubeconfig", "--nats-url=" + natsURL, "--status-address=:8080",
		}, flags...)...))
	h.Check(t, err)
	s.add(t, role, c)
}

// ready returns the address of a service that answers its probe. It changes when the container restarts.
func ready(ctx context.Context, c testcontainers.Container) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	ip, err := c.ContainerIP(ctx)
	if _, parseErr := netip.ParseAddr(ip); err != nil || parseErr != nil {
		return "", errors.Join(err, parseErr)
	}
	return ip, lab.Answers("http://" + ip + ":8080/readyz")(ctx)
}

// listen points the checker at the NATS nodes, wherever they are now.
func (s *stack) listen(t *testing.T) {
	t.Helper()
	var urls []string
	for _, c := range s.parts["nats"] {
		h.Await(t, "a NATS node", func() error {
			ip, err := c.ContainerIP(t.Context())
			_, parseErr := netip.ParseAddr(ip)
			if err = errors.Join(err, parseErr); err == nil {
				urls = append(urls, "nats://"+ip+":4222")
			}
			return err
		})
	}
	if world.Conn != nil {
		world.Conn.Close()
	}
	h.Check(t, world.Listen(strings.Join(urls, ",")))
}
