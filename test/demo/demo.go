// Package demo shows three releases on a throwaway control plane.
package demo

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

//go:embed files
var files embed.FS

type act struct {
	title, target, image string
	// ends are the events after which the release has nothing more to show.
	ends []string
	// after is a command whose output makes the point.
	after []string
}

var acts = []act{
	{
		title: "1. A Rollout passes: a migration before its pods, a check at the canary's pause, " +
			"a smoke test once it is live",
		target: "rollout/web", image: "web:2", ends: []string{"release.succeeded"},
	},
	{
		title:  "2. A blocking task fails: no new pod starts and the old ones stay, even under the Recreate strategy",
		target: "deployment/orders", image: "orders:2-bad", ends: []string{"release.failed"},
		after: []string{"kubectl", "get", "pods", "-n", "shop", "-l", "app=orders"},
	},
	{
		title:  "3. A non-blocking task fails: the release goes on, with a warning",
		target: "deployment/search", image: "search:2", ends: []string{"release.succeeded", "pre notify: failed"},
		after: []string{"bookend", "status", "-n", "shop"},
	},
}

// Run shows the demo, and removes all that it started. With keep, that waits until ctx ends.
func Run(ctx context.Context, out io.Writer, keep bool) error {
	if err := lab.Prepare(ctx, programs.SimNode); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "bookend-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Fprint(out,
		"\nStarting a throwaway Kubernetes control plane on loopback, with the Argo Rollouts controller and Bookend.\n"+
			"The node is simulated (kwok), so no container runs. The controllers, NATS and the tasks are real.\n")
	c, err := lab.StartCluster(ctx, dir, lab.Sim)
	defer c.Stop()
	if err != nil {
		return err
	}
	natsURL, err := setUp(ctx, c)
	if err != nil {
		return err
	}
	if err := playAll(ctx, out, natsURL); err != nil {
		return err
	}
	if keep {
		return stay(ctx, out, c, natsURL)
	}
	fmt.Fprint(out, `
Done. Removing the control plane. To go on:
  make demo KEEP=1   the same, and then it stays up with the page, for you to read logs, skip and approve
  docs/tutorial.md   from install to a failed migration and its fix, on real pods
`)
	return nil
}

// stay serves the page, and leaves a release that waits for approval beside the one that failed.
func stay(ctx context.Context, out io.Writer, c *lab.Cluster, natsURL string) error {
	for _, step := range [][]string{
		{"kubectl", "annotate", "-n", "shop", "deployment/search", "--overwrite", "bookend.dev/pre=review"},
		{"kubectl", "set", "image", "-n", "shop", "deployment/search", "app=search:3"},
	} {
		if _, err := lab.Run(ctx, "", step...); err != nil {
			return err
		}
	}
	env, err := c.WriteEnv(map[string]string{"BOOKEND_CLI_NATS_URL": natsURL})
	if err != nil {
		return err
	}
	page, err := c.Spawn("ui", "bookend", "ui", "--port=0", "--nats-url="+natsURL)
	if err != nil {
		return err
	}
	if err := page.Await(ctx, func(context.Context) error {
		if !strings.HasSuffix(page.Output(), "\n") {
			return errors.New("it has printed no link")
		}
		return nil
	}); err != nil {
		return err
	}
	fmt.Fprintf(out, `
The demo stays up until you press Ctrl-C. One release has failed, and another waits for approval.

%s
Or, in another terminal:
  . %s
  bookend logs deployment/orders -n shop
  bookend skip deployment/orders -n shop --reason "migrated by hand"
  bookend approve deployment/search -n shop --image search:3
  bookend history -n shop
`, page.Output(), env)
	<-ctx.Done()
	return nil
}

func playAll(ctx context.Context, out io.Writer, natsURL string) error {
	ctx, cancel := context.WithTimeout(ctx, 3*lab.Patience)
	follow := exec.CommandContext(ctx, "bookend", "events", "--follow", "--nats-url", natsURL, "--release", "2")
	pipe, err := follow.StdoutPipe()
	if err = errors.Join(err, follow.Start()); err != nil {
		cancel()
		return err
	}
	defer func() { cancel(); _ = follow.Wait() }()
	events := bufio.NewScanner(pipe)
	for _, a := range acts {
		if err := a.play(ctx, out, events); err != nil {
			return err
		}
	}
	return nil
}

func setUp(ctx context.Context, c *lab.Cluster) (natsURL string, err error) {
	tasks := filepath.Join(c.Dir, "files", "tasks")
	if err := errors.Join(os.CopyFS(c.Dir, files), c.InstallArgo(ctx)); err != nil {
		return "", err
	}
	makeRunnable := func(path string, _ fs.DirEntry, err error) error { return errors.Join(err, os.Chmod(path, 0o700)) }
	if err := filepath.WalkDir(tasks, makeRunnable); err != nil {
		return "", err
	}
	watcher, err := c.StartWatcher(ctx, "")
	if err != nil {
		return "", err
	}
	if _, err := c.StartRunner(ctx, watcher.NATS, "--exec-dir", tasks); err != nil {
		return "", err
	}
	steps := [][]string{
		{"kubectl", "apply", "-f", filepath.Join(c.Dir, "files", "running.yaml")},
		{
			"kubectl", "wait", "-n", "shop", "--for=condition=Available", "--timeout=2m", "rollout/web", "deployment/orders",
			"deployment/search",
		},
		{"kubectl", "label", "namespace", "shop", "bookend.dev/enabled=true"},
	}
	for _, a := range acts {
		steps = append(steps, []string{"bookend", "wait", "-n", "shop", "--timeout=2m", a.target})
	}
	for _, step := range steps {
		if _, err := lab.Run(ctx, "", step...); err != nil {
			return "", err
		}
	}
	return watcher.NATS, nil
}

func (a act) play(ctx context.Context, out io.Writer, events *bufio.Scanner) error {
	fmt.Fprintf(out, "\n%s\n\n", a.title)
	change := fmt.Sprintf(`[{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": %q}]`, a.image)
	if _, err := lab.Run(ctx, "", "kubectl", "patch", "-n", "shop", a.target, "--type=json", "-p", change); err != nil {
		return err
	}
	var shown string
	for _, end := range a.ends {
		for !strings.Contains(shown, end) {
			if !events.Scan() {
				return errors.Join(fmt.Errorf("the events of %s ended before %s", a.target, end), events.Err(), ctx.Err())
			}
			fmt.Fprintln(out, events.Text())
			shown += events.Text()
		}
	}
	if a.after == nil {
		return nil
	}
	output, err := lab.Run(ctx, "", a.after...)
	fmt.Fprintf(out, "\n$ %s\n%s", strings.Join(a.after, " "), output)
	return err
}
