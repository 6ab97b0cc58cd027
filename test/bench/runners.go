package bench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// onQueue gives measure a NATS server that syncs every write, with the stream.
func (s *site) onQueue(ctx context.Context, measure func(queue) error) (err error) {
	if s.nats, err = s.StartNATS(ctx, ""); err != nil {
		return err
	}
	q, err := openQueue(ctx, s.nats.NATS)
	if err != nil {
		return err
	}
	defer q.Conn().Close()
	return measure(q)
}

// execFlow starts runners for a pool of their own, and returns how long they take to run a command this many times.
func (s *site) execFlow(ctx context.Context, q queue, runners, tasks int, command ...string) (time.Duration, error) {
	pool := fmt.Sprintf("%s%d", command[0], runners)
	program, err := exec.LookPath(command[0])
	if err != nil {
		return 0, err
	}
	dir := filepath.Join(s.Dir, pool)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return 0, err
	}
	if err := os.Symlink(program, filepath.Join(dir, command[0])); err != nil {
		return 0, err
	}
	for range runners {
		runner, err := s.StartRunner(ctx, s.nats.NATS, "--pools="+pool, "--jobs=false", "--exec-dir="+dir, "--pprof")
		if err != nil {
			return 0, err
		}
		defer runner.Stop()
	}
	return q.flow(ctx,
		requests(tasks, pool, v1alpha1.ExecutorExec, &pb.Request{Program: command[0], Args: command[1:]}), nil)
}

// runners gives runners with the default concurrency tasks that only wait.
func runners(ctx context.Context, r *report) error {
	return inFolder(func(s *site) error {
		return s.onQueue(ctx, func(q queue) error {
			one, err := s.execFlow(ctx, q, 1, 320, "sleep", "1")
			if err != nil {
				return err
			}
			four, err := s.execFlow(ctx, q, 4, 320, "sleep", "1")
			if err != nil {
				return err
			}
			gain := one.Seconds() / four.Seconds()
			r.add(row{
				what: "320 tasks of 1 s: one runner, then four", base: duration(one), bookend: duration(four),
				ratio: fmt.Sprintf("%.2f × as fast", gain), target: "≥ 3.6 ×", met: gain >= 3.6,
			})
			return nil
		})
	})
}
