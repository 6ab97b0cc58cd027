// Package harness lets a test read as a story on a real cluster. It sees Bookend only as a user does.
package harness

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var mustRun = flag.Bool("must-run", os.Getenv("CI") != "",
	"fail, instead of leaving tests out, when they need root or a program that is missing")

// Suite describes the world that a package's tests share.
type Suite struct {
	Node lab.Node
	// NeedsRoot says what the tests use that takes root. They then run isolated.
	NeedsRoot string
	Programs  []string
	// Prepare runs before the suite is isolated, so that it can download, and again after.
	Prepare func(context.Context) error
	Setup   func(context.Context, *World) error
}

// World is a cluster, and whichever of Bookend's parts the suite started.
type World struct {
	*lab.Cluster
	Puppets *Puppets
	// AllowedHosts are those that the runners may reach, beside the puppets.
	AllowedHosts []string

	NATS, Watcher, Runner *lab.Service
	// Conn reads the stream, and NATSFlags tell the CLI where that is.
	Conn      *nats.Conn
	NATSFlags []string
}

// Main runs the package's tests in a new world, which it stores in *world first.
func Main(m *testing.M, world **World, suite Suite) {
	flag.Parse()
	code, err := run(m, world, suite)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M, world **World, suite Suite) (code int, err error) {
	ctx := context.Background()
	if suite.NeedsRoot != "" && os.Geteuid() != 0 {
		if *mustRun {
			return 1, fmt.Errorf("these tests use %s, which takes root", suite.NeedsRoot)
		}
		fmt.Printf("LEFT OUT: these tests use %s, which takes root:\n", suite.NeedsRoot)
		err := flag.Set("test.list", "^Test")
		return m.Run(), err
	}
	node := map[lab.Node][]string{lab.Sim: programs.SimNode, lab.Real: programs.RealNode}[suite.Node]
	if err := lab.Prepare(ctx, node, suite.Programs); err != nil {
		return 1, err
	}
	if suite.Prepare != nil {
		if err := suite.Prepare(ctx); err != nil {
			return 1, err
		}
	}
	dir := os.Getenv("LAB_DIR")
	if !lab.Isolated() {
		if dir, err = os.MkdirTemp("", "bookend-test-"); err != nil {
			return 1, err
		}
		defer func() {
			if code == 0 && err == nil {
				err = os.RemoveAll(dir)
			} else {
				fmt.Println("the logs are in", dir)
			}
		}()
	}
	if suite.NeedsRoot != "" && !lab.Isolated() {
		return runIsolated(ctx, dir)
	}

	w := &World{}
	w.Cluster, err = lab.StartCluster(ctx, dir, suite.Node)
	defer w.Stop()
	if err != nil {
		return 1, err
	}
	if w.Puppets, err = StartPuppets(w.IP); err != nil {
		return 1, err
	}
	if err := suite.Setup(ctx, w); err != nil {
		return 1, err
	}
	*world = w
	return m.Run(), nil
}

func runIsolated(ctx context.Context, dir string) (int, error) {
	cmd, err := lab.Isolate(ctx, os.Args[1:]...)
	if err != nil {
		return 1, err
	}
	cmd.Env = append(cmd.Env, "LAB_DIR="+dir)
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

// Need gets programs that Go alone cannot supply. Without them the test is named as left out, and in CI it fails.
func Need(t *testing.T, names ...string) {
	t.Helper()
	err := programs.Need(t.Context(), names...)
	if err != nil && !*mustRun {
		fmt.Printf("LEFT OUT: %s: %v\n", t.Name(), err)
		t.SkipNow()
	}
	Check(t, err)
}

// RunnerFlags turn on every executor, and make a dead runner's attempts move on soon.
func (w *World) RunnerFlags() []string {
	return []string{
		"--exec-dir=" + lab.Bin("lab"), "--ack-wait=2s", "--image-pull-timeout=3s", "--concurrency=64",
		"--http-allow=" + strings.Join(append([]string{w.Puppets.Host}, w.AllowedHosts...), ","),
	}
}

// StartAll is the usual Setup: Argo Rollouts, NATS, one watcher and one runner.
func StartAll(ctx context.Context, w *World) (err error) {
	if err := w.InstallArgo(ctx); err != nil {
		return err
	}
	if w.NATS, err = w.StartNATS(ctx, ""); err != nil {
		return err
	}
	// With no lease to wait for, a killed watcher is back at once.
	if w.Watcher, err = w.StartWatcher(ctx, w.NATS.NATS, "--leader-elect=false", "--keptn",
		"--keptn-python-image="+lab.ScriptImage, "--keptn-deno-image="+lab.ScriptImage); err != nil {
		return err
	}
	if w.Runner, err = w.StartRunner(ctx, w.NATS.NATS, w.RunnerFlags()...); err != nil {
		return err
	}
	return w.Listen(w.NATS.NATS)
}

// Listen points the tests and the CLI at a NATS server.
func (w *World) Listen(url string) (err error) {
	w.NATSFlags = []string{"--nats-url=" + url}
	w.Conn, err = nats.Connect(url, nats.MaxReconnects(-1), nats.ReconnectWait(0), nats.RetryOnFailedConnect(true))
	return err
}

// Kill ends a service as a crash would. It is back by the end of the test, which must not be a parallel one.
func Kill(t *testing.T, s *lab.Service) {
	t.Helper()
	s.Kill()
	t.Cleanup(func() { Check(t, s.Up(context.WithoutCancel(t.Context()))) })
}

// Up starts a service that was killed.
func Up(t *testing.T, s *lab.Service) {
	t.Helper()
	Check(t, s.Up(t.Context()))
}

// Reconfigure restarts a service with more flags until the end of the test, which must not be a parallel one.
func Reconfigure(t *testing.T, s *lab.Service, flags ...string) {
	t.Helper()
	usual := s.Args
	restart := func(args []string) {
		s.Stop()
		s.Args = args
		Check(t, s.Up(context.WithoutCancel(t.Context())))
	}
	t.Cleanup(func() { restart(usual) })
	restart(slices.Concat(usual, flags))
}

var long = flag.Bool("long", false, "also run the tests that take a minute or more")

// Long leaves the test to `make long`, which finds it by this call.
func Long(t *testing.T) {
	t.Helper()
	if !*long {
		fmt.Printf("LEFT OUT: %s: it runs in `make long`\n", t.Name())
		t.SkipNow()
	}
}
