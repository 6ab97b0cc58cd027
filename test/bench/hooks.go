package bench

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

// upgrades is how many give each median.
const upgrades = 3

// hooks times `helm upgrade --wait` of one chart with Helm's hooks and with Bookend's tasks, on the real node.
func hooks(ctx context.Context, r *report) error {
	if !lab.Isolated() {
		return hooksInIsolation(ctx)
	}
	return inFolder(func(s *site) error {
		if err := s.Start(ctx, lab.Real); err != nil {
			return err
		}
		if err := s.startBookend(ctx); err != nil {
			return err
		}
		if err := s.compareWithHooks(ctx, r, "1 chart, against Helm's hooks", 1, 0.7); err != nil {
			return err
		}
		return s.compareWithHooks(ctx, r, "10 charts at once, against Helm's hooks", 10, 0.9)
	})
}

// hooksInIsolation runs this benchmark again where a real node can start. That run prints its own table.
func hooksInIsolation(ctx context.Context) error {
	if err := lab.Prepare(ctx, programs.RealNode); err != nil {
		return err
	}
	again, err := lab.Isolate(ctx, "bench", "hooks")
	if err != nil {
		return err
	}
	return again.Run()
}

// compareWithHooks has the two take turns, so that both meet the same load.
func (s *site) compareWithHooks(ctx context.Context, r *report, what string, charts int, target float64) error {
	namespace := func(withHooks bool) string { return fmt.Sprintf("hooks-%t-%d", withHooks, charts) }
	if err := s.plainNamespace(ctx, namespace(true), nil); err != nil {
		return err
	}
	if err := s.plainNamespace(ctx, namespace(false), map[string]string{v1alpha1.EnabledLabel: "true"}); err != nil {
		return err
	}
	times := map[bool][]time.Duration{}
	for tag := 1; tag <= 1+upgrades; tag++ {
		for _, withHooks := range []bool{true, false} {
			took, err := upgradeCharts(ctx, namespace(withHooks), charts, tag, withHooks)
			if err != nil {
				return err
			}
			// The first round installs.
			if tag > 1 {
				times[withHooks] = append(times[withHooks], took)
			}
		}
	}
	progress("  with hooks: %v; with Bookend: %v", times[true], times[false])
	r.slower(what, median(times[true]), median(times[false]), target)
	return nil
}

func upgradeCharts(ctx context.Context, namespace string, charts, tag int, withHooks bool) (time.Duration, error) {
	start := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for n := range charts {
		group.Go(func() error {
			_, err := lab.Run(ctx, "", "helm", "upgrade", "--install", "--wait", "-n", namespace, workloadName(n),
				lab.Repo("test", "bench", "chart"), fmt.Sprintf("--set=hooks=%t,image=%s", withHooks, lab.Busybox(tag)))
			return err
		})
	}
	err := group.Wait()
	return time.Since(start), err
}
