package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// Process is a program that the lab runs. It can be stopped and started again.
type Process struct {
	Args, Env []string
	// Log is the file that takes its output.
	Log string

	mu   sync.Mutex
	cmd  *exec.Cmd
	done chan struct{}
}

// Start runs the program, unless it is running.
func (p *Process) Start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running() {
		return nil
	}
	log, err := os.OpenFile(p.Log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(p.Args[0], p.Args[1:]...) //nolint:noctx // Signal ends it.
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(), p.Env...), log, log, childAttributes()
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan struct{})
	p.cmd, p.done = cmd, done
	go func() {
		// Its log says how it ended.
		_ = cmd.Wait()
		close(done)
	}()
	return nil
}

func (p *Process) running() bool {
	select {
	case <-p.done:
		return false
	default:
		return p.done != nil
	}
}

// Running reports whether the program has been started and has not ended.
func (p *Process) Running() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running()
}

// Signal sends a signal, and returns a channel that is closed once the program has ended.
func (p *Process) Signal(signal syscall.Signal) <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	// It fails only if the program has ended.
	_ = p.cmd.Process.Signal(signal)
	return p.done
}

// Kill ends the program as a crash would.
func (p *Process) Kill() { <-p.Signal(syscall.SIGKILL) }

// Stop ends the program in good order.
func (p *Process) Stop() { <-p.Signal(syscall.SIGTERM) }

// ExitCode returns that of a program that has ended.
func (p *Process) ExitCode() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.cmd.ProcessState.ExitCode()
}

// PID returns the id of the running program.
func (p *Process) PID() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.cmd.Process.Pid
}

// Output returns the log.
func (p *Process) Output() string {
	// A log that cannot be read shows as empty.
	out, _ := os.ReadFile(p.Log)
	return string(out)
}

// Tail returns the end of the log.
func (p *Process) Tail() string {
	out := p.Output()
	return filepath.Base(p.Log) + " ends:\n" + out[max(0, len(out)-3000):]
}

// Await returns once check passes. It fails early if the program ends.
func (p *Process) Await(ctx context.Context, check func(context.Context) error) error {
	ended := errors.New("it ended")
	err := Await(ctx, p.Args[0], func(ctx context.Context) error {
		if !p.Running() {
			return finalError{ended}
		}
		return check(ctx)
	})
	if err != nil {
		return fmt.Errorf("%w\n%s", err, p.Tail())
	}
	return nil
}

type finalError struct{ error }

// Patience is how long anything in the lab is waited for. It only turns a hang into a failure.
const Patience = 2 * time.Minute

// Await returns once check passes, or else its last error.
func Await(ctx context.Context, what string, check func(context.Context) error) error {
	return AwaitEvery(ctx, what, 100*time.Millisecond, Patience, check)
}

// AwaitEvery is Await for a check that is costly, or a wait that is long.
func AwaitEvery(
	ctx context.Context, what string, interval, patience time.Duration, check func(context.Context) error,
) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, interval, patience, true, func(ctx context.Context) (bool, error) {
		err := check(ctx)
		if ctx.Err() == nil {
			last = err
		}
		if _, final := errors.AsType[finalError](err); final {
			return false, err
		}
		return err == nil, nil
	})
	if err != nil {
		return fmt.Errorf("gave up waiting for %s: %w", what, errors.Join(last, err))
	}
	return nil
}

// Answers returns a check that the URL gives status 200.
func Answers(url string) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := Get(ctx, http.DefaultClient, url)
		return err
	}
}

// Get returns the body of a reply with status 200.
func Get(ctx context.Context, c *http.Client, url string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	reply, err := c.Do(req)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	var body bytes.Buffer
	if _, err := body.ReadFrom(reply.Body); err != nil || reply.StatusCode != http.StatusOK {
		return "", errors.Join(fmt.Errorf("%s: %s: %.300s", url, reply.Status, body.String()), err)
	}
	return body.String(), nil
}

// ports are below the range from which the kernel picks, so none is taken while its program restarts.
var ports = struct {
	sync.Mutex
	next int
}{next: 15000 + os.Getpid()%80*200}

// FreePort returns a port that nothing listens on, and that it has not returned before.
func FreePort() string {
	ports.Lock()
	defer ports.Unlock()
	for {
		ports.next++
		port := strconv.Itoa(ports.next)
		//nolint:noctx // It does not block.
		if l, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil && l.Close() == nil {
			return port
		}
	}
}

// Run runs a command to its end, and returns its output.
func Run(ctx context.Context, stdin string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return string(out), err
}
