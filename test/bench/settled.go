package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	settledSpaces   = 100
	settledPerSpace = 100
	// idle is how long the watcher is watched for writes. It is longer than any delay that it puts on one.
	idle = 30 * time.Second
)

// settled has the watcher adopt 10,000 running Deployments, and gives each of them ten Releases.
// It then compares a release among them with one among none.
func settled(ctx context.Context, r *report) error {
	floorAlone, alone, err := floorThenBookend(ctx)
	if err != nil {
		return err
	}
	return onCluster(ctx, func(s *site) (err error) {
		for n := range settledSpaces {
			if err := s.fill(ctx, settledSpace(n)); err != nil {
				return err
			}
		}
		// The control plane is slower among them too, with no Bookend.
		if err := s.awaitSettled(ctx, 0); err != nil {
			return err
		}
		floorAmong, err := s.singles(ctx, "floor")
		if err != nil {
			return err
		}
		if err := s.startBookend(ctx); err != nil {
			return err
		}
		if err := s.awaitSettled(ctx, settledSpaces*settledPerSpace+singles); err != nil {
			return err
		}
		if err := s.rest(ctx, r, "10,000 settled workloads"); err != nil {
			return err
		}
		if err := s.lengthenHistories(ctx); err != nil {
			return err
		}
		if err := s.restAfterRestarts(ctx, r); err != nil {
			return err
		}
		defer s.profile(ctx, singles)()
		among, err := s.singles(ctx, "among")
		if err != nil {
			return err
		}
		r.slower("  1 release: among none, then among them", alone.whole(floorAlone), among.whole(floorAlone), 1.1)
		r.slower("  its hand-offs", alone.handOffs, among.handOffs, 0)
		r.slower("  the floor's release: among none, then among them", floorAlone.whole(floorAlone),
			floorAmong.whole(floorAmong), 0)
		r.slower("  the floor's hand-offs", floorAlone.handOffs, floorAmong.handOffs, 0)
		return nil
	})
}

func settledSpace(n int) string { return fmt.Sprintf("settled-%d", n) }

func (s *site) fill(ctx context.Context, namespace string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, err := s.drive(ctx, namespace)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for n := range settledPerSpace {
		group.Go(func() error {
			if err := d.createWorkload(ctx, workloadName(n)); err != nil {
				return err
			}
			return d.await(ctx, workloadName(n), live)
		})
	}
	return group.Wait()
}

func (s *site) rest(ctx context.Context, r *report, what string) error {
	before, err := s.watcherWrites(ctx)
	if err != nil {
		return err
	}
	after, memory, err := s.afterIdling(ctx)
	if err == nil {
		r.memory(what+": watcher's peak memory", memory, 300)
		r.none("  its writes while idle", after-before)
	}
	return err
}

// restAfterRestarts reports the median of three peaks, since a peak depends on when the garbage collector runs.
func (s *site) restAfterRestarts(ctx context.Context, r *report) error {
	var allWrites float64
	var peaks []float64
	for range 3 {
		s.watcher.Stop()
		start := time.Now()
		if err := s.watcher.Up(ctx); err != nil {
			return err
		}
		progress("  ready in %s", duration(time.Since(start)))
		writes, memory, err := s.afterIdling(ctx)
		if err != nil {
			return err
		}
		allWrites, peaks = allWrites+writes, append(peaks, memory)
	}
	progress("  peaks: %.0f MB", peaks)
	r.none("  its writes over three restarts", allWrites)
	r.memory("  its peak memory after a restart, with ten Releases each", median(peaks), 300)
	return nil
}

// afterIdling returns the watcher's writes since it started, and its peak memory.
func (s *site) afterIdling(ctx context.Context) (writes, memory float64, err error) {
	select {
	case <-time.After(idle):
	case <-ctx.Done():
	}
	writes, writesErr := s.watcherWrites(ctx)
	memory, memoryErr := peakMemory(s.watcher.PID())
	return writes, memory, errors.Join(writesErr, memoryErr)
}

func (s *site) watcherWrites(ctx context.Context) (float64, error) {
	m, err := scrape(ctx, s.watcher)
	return m.sum(apiRequests, "method", "post", "put", "patch", "delete"), err
}
