package bench

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

// upgrades is how many give each median.
const upgrades = 3

// upgrader gives each of the charts in a namespace the image with this tag, and returns when the tool calls all done.
type upgrader func(ctx context.Context, c charts, tag int) error

// charts are copies of test/bench/chart, whose migration and smoke test are either hooks or Bookend's tasks.
type charts struct {
	namespace string
	count     int
	withHooks bool
}

// hooks times upgrades with hooks and with Bookend's tasks, under Helm and Argo CD, on the real node.
func hooks(ctx context.Context, r *report) error {
	if !lab.Isolated() {
		return hooksInIsolation(ctx)
	}
	return inFolder(func(s *site) error {
		if err := s.start(ctx, lab.Real); err != nil {
			return err
		}
		if err := s.startBookend(ctx); err != nil {
			return err
		}
		if err := s.compareWithHooks(ctx, r, "Helm", upgradeWithHelm); err != nil {
			return err
		}
		if err := s.startArgoCD(ctx); err != nil {
			return err
		}
		return s.compareWithHooks(ctx, r, "Argo CD", s.upgradeWithArgoCD)
	})
}

// hooksInIsolation runs this benchmark again where a real node can start. That run prints its own table.
func hooksInIsolation(ctx context.Context) error {
	if err := lab.Prepare(ctx, programs.RealNode, programs.ArgoCD, []string{"helm"}); err != nil {
		return err
	}
	again, err := lab.Isolate(ctx, "bench", "hooks")
	if err != nil {
		return err
	}
	return again.Run()
}

func (s *site) compareWithHooks(ctx context.Context, r *report, tool string, upgrade upgrader) error {
	for _, size := range []struct {
		what   string
		count  int
		target float64
	}{{"One chart", 1, 0.7}, {"Ten charts at once", 10, 0.9}} {
		name := fmt.Sprint(strings.ToLower(strings.ReplaceAll(tool, " ", "")), size.count)
		sides := [2]charts{{name + "-hooks", size.count, true}, {name + "-tasks", size.count, false}}
		times, err := s.takeTurns(ctx, sides, upgrade)
		if err != nil {
			return err
		}
		progress("  with hooks: %v; with Bookend: %v", times[0], times[1])
		r.slower(size.what+", against the hooks of "+tool, median(times[0]), median(times[1]), size.target)
	}
	return nil
}

// takeTurns installs both sides, and then times their upgrades in turn, so that both meet the same load.
func (s *site) takeTurns(ctx context.Context, sides [2]charts, upgrade upgrader) (times [2][]time.Duration, _ error) {
	for _, c := range sides {
		labels := map[string]string{v1alpha1.EnabledLabel: strconv.FormatBool(!c.withHooks)}
		if err := errors.Join(s.plainNamespace(ctx, c.namespace, labels), upgrade(ctx, c, 1)); err != nil {
			return times, err
		}
	}
	for tag := 2; tag < 2+upgrades; tag++ {
		for i, c := range sides {
			if err := s.awaitSettled(ctx); err != nil {
				return times, err
			}
			start := time.Now()
			if err := upgrade(ctx, c, tag); err != nil {
				return times, err
			}
			times[i] = append(times[i], time.Since(start).Round(10*time.Millisecond))
		}
	}
	return times, nil
}

func upgradeWithHelm(ctx context.Context, c charts, tag int) error {
	return atOnce(ctx, c.count, func(ctx context.Context, name string) error {
		_, err := lab.Run(ctx, "", "helm", "upgrade", "--install", "--wait", "-n", c.namespace, name,
			lab.Repo("test", "bench", "chart"), fmt.Sprintf("--set=hooks=%t,image=%s", c.withHooks, lab.Busybox(tag)))
		return err
	})
}
