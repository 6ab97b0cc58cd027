package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/bookend-dev/bookend/test/lab/programs"
)

// standingDir is where the lab of `make lab-up` keeps its files. test/lab/exec looks in the same place.
func standingDir() string {
	return filepath.Join(os.TempDir(), "bookend-lab-"+strconv.Itoa(os.Getuid()))
}

// Up leaves a lab running in the background, in place of any earlier one.
func Up(ctx context.Context, node Node) error {
	needs := map[Node][]string{Sim: programs.SimNode, Real: programs.RealNode}[node]
	switch {
	case needs == nil:
		return fmt.Errorf("NODE is %q: use real or sim", node)
	case node == Real && os.Geteuid() != 0:
		return errors.New("a real node takes root; `make lab-up NODE=sim` does not")
	}
	dir := standingDir()
	if err := errors.Join(Prepare(ctx, needs), Down(ctx)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	args := []string{"serve", string(node), dir}
	cmd := exec.Command(os.Args[0], args...) //nolint:noctx // It outlives this process.
	if node == Real {
		var err error
		if cmd, err = Isolate(context.WithoutCancel(ctx), args...); err != nil {
			return err
		}
	}
	log, err := os.Create(filepath.Join(dir, "lab.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "pid"), []byte(strconv.Itoa(cmd.Process.Pid)), 0o600); err != nil {
		return err
	}
	return awaitStanding(ctx, cmd, dir)
}

func awaitStanding(ctx context.Context, cmd *exec.Cmd, dir string) error {
	fmt.Fprintln(os.Stderr, "lab: starting the cluster")
	ctx, ended := context.WithCancel(ctx)
	defer ended()
	go func() {
		// Its log says how it ended.
		_ = cmd.Wait()
		ended()
	}()
	for ctx.Err() == nil {
		hasEnv := func(context.Context) error { _, err := os.Stat(filepath.Join(dir, "env")); return err }
		if Await(ctx, "the lab", hasEnv) == nil {
			fmt.Fprintf(os.Stderr, "lab: up, with logs in %s. Try: test/lab/exec bookend status -A\n", dir)
			return nil
		}
	}
	log, err := os.ReadFile(filepath.Join(dir, "lab.log"))
	return errors.Join(fmt.Errorf("the lab did not start; its logs are in %s\n%s", dir, log), err)
}

// Serve is the background process of Up.
func Serve(ctx context.Context, node Node, dir string) error {
	c, err := StartCluster(ctx, dir, node)
	defer c.Stop()
	if err != nil {
		return err
	}
	if err := c.InstallArgo(ctx); err != nil {
		return err
	}
	env := map[string]string{"LAB_NODE": string(node)}
	if node == Real {
		err = c.InstallChart(ctx, "--set=keptn.enabled=true",
			"--set=runners.default.httpAllow={*.svc.cluster.local,*.svc,"+NodeIP+"}")
	} else {
		env["BOOKEND_CLI_NATS_URL"], err = c.startBeside(ctx)
	}
	if err != nil {
		return err
	}
	if _, err := c.WriteEnv(env); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// WriteEnv returns a script that points a shell at the cluster and its programs, and sets these variables too.
func (c *Cluster) WriteEnv(env map[string]string) (path string, _ error) {
	env["PATH"], env["KUBECONFIG"], env["KUBECACHEDIR"] = os.Getenv("PATH"), c.Kubeconfig, os.Getenv("KUBECACHEDIR")
	var script bytes.Buffer
	for name, value := range env {
		fmt.Fprintf(&script, "export %s='%s'\n", name, strings.ReplaceAll(value, "'", `'\''`))
	}
	return c.path("env"), os.WriteFile(c.path("env"), script.Bytes(), 0o600)
}

// startBeside runs Bookend outside the cluster, whose pods do not really run.
// Programs put in the folder tasks are exec tasks.
func (c *Cluster) startBeside(ctx context.Context) (natsURL string, err error) {
	if err := os.Mkdir(c.path("tasks"), 0o700); err != nil {
		return "", err
	}
	watcher, err := c.StartWatcher(ctx, "", "--keptn")
	if err != nil {
		return "", err
	}
	_, err = c.StartRunner(ctx, watcher.NATS, "--exec-dir="+c.path("tasks"), "--http-allow=127.0.0.1")
	return watcher.NATS, err
}

// Down ends the lab of Up, if there is one, and removes its files.
func Down(ctx context.Context) error {
	dir := standingDir()
	typed, err := os.ReadFile(filepath.Join(dir, "pid"))
	if pid, parseErr := strconv.Atoi(string(typed)); err == nil && parseErr == nil {
		// The id may be another program's by now.
		ours := func(ctx context.Context) bool {
			args, _ := Run(ctx, "", "ps", "-ww", "-o", "args=", "-p", string(typed))
			return strings.Contains(args, "serve") && strings.Contains(args, dir)
		}
		if ours(ctx) {
			if err := syscall.Kill(-pid, syscall.SIGKILL); err != nil {
				return err
			}
		}
	}
	// Its programs take a moment to end, and until then they write.
	return Await(ctx, "the lab to end", func(context.Context) error { return os.RemoveAll(dir) })
}
