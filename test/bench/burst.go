package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	dto "github.com/prometheus/client_model/go"
	"golang.org/x/sync/errgroup"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

type burstResult struct {
	took time.Duration
	// cpu is that of every program for each release, until the deferred writes are done too. ownCPU is Bookend's part.
	cpu, ownCPU time.Duration
	// writes are every client's, for each release.
	writes                      float64
	watcherMemory, runnerMemory float64
	admissions                  *dto.Histogram
	// stored is the bytes in etcd that each release keeps for as long as its Release exists.
	stored int
}

func burst200(ctx context.Context, r *report) error {
	floor, bookend, err := bursts(ctx, 200, false)
	if err != nil {
		return err
	}
	r.slower("200 at once", floor.took, bookend.took, 2)
	r.costs(floor, bookend, 14, 22*time.Millisecond)
	r.add(row{what: "  in etcd for each: a Release and two PodTemplates", bookend: fmt.Sprint(bookend.stored, " bytes")})
	r.memory("  watcher's peak memory", bookend.watcherMemory, 0)
	r.memory("  runner's peak memory", bookend.runnerMemory, 0)
	return nil
}

func rollouts200(ctx context.Context, r *report) error {
	floor, bookend, err := bursts(ctx, 200, true)
	if err != nil {
		return err
	}
	r.slower("200 Rollouts at once", floor.took, bookend.took, 0)
	r.costs(floor, bookend, 0, 0)
	return nil
}

func burst1000(ctx context.Context, r *report) error {
	floor, bookend, err := bursts(ctx, 1000, false)
	if err != nil {
		return err
	}
	r.slower("1,000 at once", floor.took, bookend.took, 1.5)
	r.costs(floor, bookend, 0, 0)
	r.memory("  watcher's peak memory", bookend.watcherMemory, 150)
	r.memory("  runner's peak memory", bookend.runnerMemory, 60)
	r.p99("  pod admission's p99", bookend.admissions)
	return nil
}

// costs adds what each release of a burst takes. A limit of 0 sets no target.
func (r *report) costs(floor, bookend burstResult, writesLimit float64, cpuLimit time.Duration) {
	extra := bookend.writes - floor.writes
	writes := row{
		what: "  API writes for each", base: fmt.Sprintf("%.1f", floor.writes), bookend: fmt.Sprintf("%.1f", bookend.writes),
		ratio: fmt.Sprintf("%+.1f", extra), met: extra <= writesLimit,
	}
	cpu := row{
		what: "  CPU for each, in the watcher, NATS and the runner", bookend: duration(bookend.ownCPU),
		met: bookend.ownCPU <= cpuLimit,
	}
	if writesLimit > 0 {
		writes.target, cpu.target = fmt.Sprintf("≤ %+g", writesLimit), "≤ "+duration(cpuLimit)
	}
	r.add(writes)
	r.add(cpu)
	r.slower("  CPU for each, in all programs", floor.cpu, bookend.cpu, 0)
}

// bursts gives the floor and Bookend a new cluster each.
func bursts(ctx context.Context, count int, ofRollouts bool) (floor, bookend burstResult, err error) {
	measure := func(result *burstResult, withBookend bool) error {
		return onCluster(ctx, func(s *site) (err error) {
			if ofRollouts {
				err = s.InstallArgo(ctx)
			}
			if withBookend && err == nil {
				// Nothing restarts the watcher, so the burst fails if it loses its lease.
				err = s.startBookend(ctx, "--leader-elect=true")
			}
			if err != nil {
				return err
			}
			return s.burst(ctx, count, result)
		})
	}
	if err = measure(&floor, false); err == nil {
		err = measure(&bookend, true)
	}
	return floor, bookend, err
}

func (s *site) burst(ctx context.Context, count int, result *burstResult) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	const namespace = "burst"
	d, err := s.drive(ctx, namespace)
	if err != nil {
		return err
	}
	// The first release of a cluster pays for connections and caches.
	if err := errors.Join(d.release(ctx, workloadName(count)), s.awaitSettled(ctx, 1)); err != nil {
		return err
	}
	before, err := s.apiWrites(ctx)
	if err != nil {
		return err
	}
	defer s.profile(ctx, count/8)()
	cpu, start := s.cpuTimes(), time.Now()
	group, releasing := errgroup.WithContext(ctx)
	for n := range count {
		group.Go(func() error { return d.release(releasing, workloadName(n)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	result.took = time.Since(start)
	progress("  CPU seconds in %s: %s", duration(result.took), s.cpuTimes().since(cpu, 1))
	if err := s.awaitSettled(ctx, count+1); err != nil {
		return err
	}
	used := s.cpuTimes()
	each := func(seconds float64) time.Duration {
		return time.Duration(seconds / float64(count) * float64(time.Second))
	}
	result.cpu, result.ownCPU = each(used.total()-cpu.total()), each(used.ofBookend()-cpu.ofBookend())
	after, err := s.apiWrites(ctx)
	if err != nil {
		return err
	}
	progress("  writes per release: %s", after.since(before, count))
	result.writes = (after.total() - before.total()) / float64(count)
	if s.watcher == nil {
		return nil
	}
	var errs [4]error
	result.watcherMemory, errs[0] = peakMemory(s.watcher.PID())
	result.runnerMemory, errs[1] = peakMemory(s.runner.PID())
	var m metrics
	m, errs[2] = scrape(ctx, s.watcher)
	result.admissions = m.podAdmissions()
	result.stored, errs[3] = s.storedBytes(ctx, namespace, "bookend.dev/releases", "podtemplates")
	result.stored /= count + 1
	return errors.Join(errs[:]...)
}

// awaitSettled returns once this many releases have succeeded with their events published, and writes have stopped.
func (s *site) awaitSettled(ctx context.Context, releases int) error {
	if s.watcher != nil {
		if err := s.awaitPublished(ctx, releases); err != nil {
			return err
		}
	}
	var last tally
	return lab.AwaitEvery(ctx, "writes to stop", 2*time.Second, stall, func(ctx context.Context) error {
		now, err := s.apiWrites(ctx)
		if err == nil && !maps.Equal(now, last) {
			err = fmt.Errorf("they go on to %v", slices.Sorted(maps.Keys(now)))
		}
		last = now
		return err
	})
}

func (s *site) awaitPublished(ctx context.Context, releases int) error {
	return lab.AwaitEvery(ctx, "the releases to settle", time.Second, stall, func(ctx context.Context) error {
		m, err := scrape(ctx, s.watcher)
		succeeded, outbox := m.sum("bookend_releases", "state",
			string(v1alpha1.StateSucceeded)), m.sum("bookend_outbox_events", "")
		if err == nil && (int(succeeded) != releases || outbox > 0) {
			err = fmt.Errorf("%.0f of %d have succeeded, and %.0f events are in outboxes", succeeded, releases, outbox)
		}
		return err
	})
}
