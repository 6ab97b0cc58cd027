package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/test/lab"
)

// fault is one way to hurt one kind of part.
type fault struct{ role, how string }

const apiServer = "apiserver"

// chaos injects faults, two at a time, until it is stopped. Each round has every fault once, in the seed's order.
type chaos struct {
	*stack
	t        *testing.T
	stopped  chan struct{}
	lanes    sync.WaitGroup
	injected atomic.Int32
	kinds    int32
	// victims has a lock for each part, which is held while a fault is on it.
	victims sync.Map
}

// planned is a fault with its dice thrown.
type planned struct {
	fault
	victim       int
	length, rest time.Duration
}

func (s *stack) startChaos(t *testing.T, seed uint64) *chaos {
	t.Helper()
	var round []fault
	for _, role := range []string{"watcher", "runner", "nats", apiServer} {
		round = append(round, fault{role, "kill"}, fault{role, "pause"}, fault{role, "cut"})
	}
	c := &chaos{stack: s, t: t, stopped: make(chan struct{}), kinds: int32(len(round))} //nolint:gosec // It is small.
	dice, plans := rand.New(rand.NewPCG(seed, 1)), make(chan planned)                   //nolint:gosec // It is seeded.
	millis := func(least, most int) time.Duration {
		return time.Duration(least+dice.IntN(most-least)) * time.Millisecond
	}
	go func() {
		defer close(plans)
		for {
			dice.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
			for _, f := range round {
				// The longer ones outlast the lease, two ack waits and the connections' pings.
				select {
				case plans <- planned{fault: f, victim: dice.IntN(6), length: millis(500, 9000), rest: millis(500, 3000)}:
				case <-c.stopped:
					return
				}
			}
		}
	}()
	for range 2 {
		c.lanes.Go(func() {
			for p := range plans {
				c.inject(p)
				<-time.After(p.rest)
			}
		})
	}
	return c
}

func (c *chaos) triedEach() bool { return c.injected.Load() >= c.kinds }

// stop returns the number of faults, once every part is back.
func (c *chaos) stop() int32 {
	close(c.stopped)
	c.lanes.Wait()
	return c.injected.Load()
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
	c.injected.Add(1)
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
			"cut":   {"nsenter", "--target", pid, "--net", "sh", "-c", "iptables -w -I INPUT -j DROP && iptables -w -I OUTPUT -j DROP"},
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
