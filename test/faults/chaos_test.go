package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/test/lab"
)

// fault is one way to hurt one kind of part.
type fault struct{ role, how string }

const apiServer = "apiserver"

// chaos injects every fault once, in the seed's order, and up to two at a time.
type chaos struct {
	*stack
	t *testing.T
	// victims has a lock for each part, which is held while a fault is on it.
	victims sync.Map
}

// planned is a fault with its dice thrown.
type planned struct {
	fault
	victim int
	length time.Duration
}

// injectAll returns the number of faults, once every part is back. They are spread over the operations, not over time,
// so that each one meets work in flight however fast the machine is. reached waits for that share of them.
func (s *stack) injectAll(t *testing.T, seed uint64, reached func(share float64)) int {
	t.Helper()
	var faults []fault
	for _, role := range []string{"watcher", "runner", "nats", apiServer} {
		faults = append(faults, fault{role, "kill"}, fault{role, "pause"}, fault{role, "cut"})
	}
	dice := rand.New(rand.NewPCG(seed, 1)) //nolint:gosec // It is seeded.
	dice.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	c, plans := &chaos{stack: s, t: t}, make(chan planned)
	var lanes sync.WaitGroup
	for range 2 {
		lanes.Go(func() {
			for p := range plans {
				c.inject(p)
			}
		})
	}
	for i, f := range faults {
		reached(float64(i+1) / float64(len(faults)+1))
		// The longer ones outlast the lease, two ack waits and the connections' pings.
		plans <- planned{fault: f, victim: dice.IntN(6), length: time.Duration(500+dice.IntN(8500)) * time.Millisecond}
	}
	close(plans)
	lanes.Wait()
	return len(faults)
}

func (c *chaos) inject(p planned) {
	id := apiServer
	if parts := c.parts[p.role]; len(parts) > 0 {
		id = parts[p.victim%len(parts)].GetContainerID()
	}
	stored, _ := c.victims.LoadOrStore(id, &sync.Mutex{})
	lock, _ := stored.(*sync.Mutex)
	lock.Lock()
	defer lock.Unlock()
	hurt := c.hurtContainer
	if p.role == apiServer {
		hurt = c.hurtAPIServer
	}
	c.t.Logf("%s %s %.8s for %s", time.Now().Format(time.TimeOnly), p.fault, id, p.length)
	heal := hurt(id, p.how)
	<-time.After(p.length)
	if err := heal(); err != nil {
		c.t.Errorf("heal %v: %v", p.fault, err)
	}
}

func (c *chaos) run(args ...string) (string, error) {
	return lab.Run(context.WithoutCancel(c.t.Context()), "", args...)
}

func (c *chaos) hurtAPIServer(_, how string) (heal func() error) {
	switch how {
	case "kill":
		// Left running, Kubernetes' own controllers would back off for up to a minute, and no release would move.
		clients := []*lab.Process{world.Controllers, world.Scheduler, world.Argo, world.Kwok}
		for _, p := range append(clients, world.APIServer) {
			p.Kill()
		}
		return func() error {
			errs := []error{world.APIServer.Start(), world.AwaitAPIServer(c.t.Context())}
			// kwok would wait for its own old lease to run out, and start no pod meanwhile.
			_, err := c.run("kubectl", "delete", "lease", "lab", "--namespace=kube-node-lease", "--ignore-not-found")
			errs = append(errs, err)
			for _, p := range clients {
				errs = append(errs, p.Start())
			}
			return errors.Join(errs...)
		}
	case "pause":
		world.APIServer.Signal(syscall.SIGSTOP)
		return func() error { world.APIServer.Signal(syscall.SIGCONT); return nil }
	}
	// Only from the containers: the controllers go on, and Bookend sees none of it.
	port := world.REST.Host[strings.LastIndex(world.REST.Host, ":")+1:]
	rule := []string{"INPUT", "!", "-i", "lo", "-p", "tcp", "--dport", port, "-j", "DROP"}
	_, cutErr := c.run(append([]string{"iptables", "-w", "-I"}, rule...)...)
	return func() error {
		_, err := c.run(append([]string{"iptables", "-w", "-D"}, rule...)...)
		return errors.Join(cutErr, err)
	}
}

func (c *chaos) hurtContainer(id, how string) (heal func() error) {
	var pid string
	// It may be between two restarts of its own.
	hurtErr := lab.Await(c.t.Context(), "a victim", func(context.Context) error {
		out, err := c.run("docker", "inspect", "--format={{.State.Pid}}", id)
		if pid = strings.TrimSpace(out); err != nil || pid == "0" {
			return errors.Join(errors.New("it is not running"), err)
		}
		_, err = c.run(map[string][]string{
			"kill":  {"docker", "kill", id},
			"pause": {"kill", "-STOP", pid},
			"cut": {
				"nsenter", "--target", pid, "--net", "sh", "-c", "iptables -w -I INPUT -j DROP && iptables -w -I OUTPUT -j DROP",
			},
		}[how]...)
		return err
	})
	return func() error {
		var err error
		switch how {
		case "kill":
			_, err = c.run("docker", "start", id)
		case "pause":
			_, err = c.run("kill", "-CONT", pid)
		default:
			// A watcher that lost its lease has restarted, with a new network.
			_, _ = c.run("nsenter", "--target", pid, "--net", "iptables", "-w", "-F")
		}
		return errors.Join(hurtErr, err)
	}
}
