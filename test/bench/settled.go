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
	// idle is how long the cluster is watched for writes. No write about a finished release is deferred for longer.
	idle = 30 * time.Second
)

// settled has the watcher adopt 10,000 running Deployments, and compares a release among them with one among none.
// It then gives each of them ten Releases.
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
		writes, memory, err := s.idleAfter(ctx, func() error { return nil })
		if err != nil {
			return err
		}
		r.memory("10,000 settled workloads: watcher's peak memory", memory, 400)
		r.none("  writes while idle", writes)
		profiled := s.profile(ctx, singles)
		among, err := s.singles(ctx, "among")
		if profiled(); err != nil {
			return err
		}
		r.slower("  1 release: among none, then among them", alone.whole(floorAlone), among.whole(floorAlone), 1.1)
		r.slower("  its hand-offs", alone.handOffs, among.handOffs, 0)
		r.slower("  the floor's hand-offs", floorAlone.handOffs, floorAmong.handOffs, 0)
		if err := s.lengthenHistories(ctx); err != nil {
			return err
		}
		return s.restarts(ctx, r)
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

// restarts reports the median of three peaks, since a peak depends on when the garbage collector runs.
func (s *site) restarts(ctx context.Context, r *report) error {
	restart := func() error {
		s.watcher.Stop()
		start := time.Now()
		defer func() { progress("  ready in %s", duration(time.Since(start))) }()
		return s.watcher.Up(ctx)
	}
	var allWrites float64
	var peaks []float64
	for range 3 {
		writes, memory, err := s.idleAfter(ctx, restart)
		if err != nil {
			return err
		}
		allWrites, peaks = allWrites+writes, append(peaks, memory)
	}
	progress("  peaks: %.0f MB", peaks)
	r.memory("  with ten Releases each: its peak memory after a restart", median(peaks), 400)
	r.none("  writes over three restarts", allWrites)
	return nil
}

// idleAfter takes the step and then leaves the cluster alone. It returns the writes of both, and the watcher's peak
// memory.
func (s *site) idleAfter(ctx context.Context, step func() error) (writes, memory float64, err error) {
	before, err := s.apiWrites(ctx)
	if err := errors.Join(err, step()); err != nil {
		return 0, 0, err
	}
	select {
	case <-time.After(idle):
	case <-ctx.Done():
	}
	after, writesErr := s.apiWrites(ctx)
	memory, memoryErr := peakMemory(s.watcher.PID())
	return after.total() - before.total(), memory, errors.Join(writesErr, memoryErr)
}
