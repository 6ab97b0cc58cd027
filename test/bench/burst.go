package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	dto "github.com/prometheus/client_model/go"
)

const (
	burstSize  = 200
	burstSpace = "burst"
)

// burstResult has the time for all releases, and the other costs for each.
type burstResult struct {
	took time.Duration
	// cpu is that of every program, until the deferred writes are done too. ownCPU is Bookend's part.
	cpu, ownCPU time.Duration
	// writes are every client's.
	writes                      float64
	watcherMemory, runnerMemory float64
	admissions                  *dto.Histogram
	// stored is the bytes in etcd that a release keeps for as long as its Release exists.
	stored int
}

// burst upgrades many Deployments at once. The floor and Bookend get a new cluster each.
func burst(ctx context.Context, r *report) error {
	var floor, bookend burstResult
	if err := onCluster(ctx, func(s *site) error { return s.burst(ctx, &floor) }); err != nil {
		return err
	}
	if err := onCluster(ctx, func(s *site) error {
		// Nothing restarts the watcher, so the burst fails if it loses its lease.
		if err := s.startBookend(ctx, "--leader-elect=true"); err != nil {
			return err
		}
		return s.burst(ctx, &bookend)
	}); err != nil {
		return err
	}
	const writesLimit = 14
	extra := bookend.writes - floor.writes
	r.slower("200 upgrades at once, against the floor", floor.took, bookend.took, 2)
	r.add(row{
		what: "  API writes for each", base: fmt.Sprintf("%.1f", floor.writes), bookend: fmt.Sprintf("%.1f", bookend.writes),
		ratio: fmt.Sprintf("%+.1f", extra), target: fmt.Sprintf("≤ %+d", writesLimit), met: extra <= writesLimit,
	})
	r.slower("  CPU for each, in all programs", floor.cpu, bookend.cpu, 0)
	r.add(row{what: "  CPU for each, in the watcher, NATS and the runner", bookend: duration(bookend.ownCPU)})
	r.add(row{what: "  in etcd for each", bookend: fmt.Sprint(bookend.stored, " bytes")})
	r.memory("  watcher's peak memory", bookend.watcherMemory, 0)
	r.memory("  runner's peak memory", bookend.runnerMemory, 0)
	r.p99("  pod admission's p99", bookend.admissions)
	return nil
}

func (s *site) burst(ctx context.Context, result *burstResult) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, err := s.drive(ctx, burstSpace)
	if err != nil {
		return err
	}
	// One more is upgraded beforehand, to pay for connections and caches.
	if err := atOnce(ctx, burstSize+1, d.install); err != nil {
		return err
	}
	if err := errors.Join(d.upgrade(ctx, workloadName(burstSize)), s.awaitSettled(ctx)); err != nil {
		return err
	}
	writes, writesErr := s.apiWrites(ctx)
	stored, err := s.storedBytes(ctx)
	if err := errors.Join(writesErr, err); err != nil {
		return err
	}
	defer s.profile(ctx, burstSize/8)()
	cpu, start := s.cpuTimes(), time.Now()
	if err := atOnce(ctx, burstSize, d.upgrade); err != nil {
		return err
	}
	result.took = time.Since(start)
	progress("  CPU seconds in %s: %s", duration(result.took), s.cpuTimes().since(cpu, 1))
	if err := s.awaitSettled(ctx); err != nil {
		return err
	}
	used := s.cpuTimes()
	each := func(seconds float64) time.Duration { return time.Duration(seconds / burstSize * float64(time.Second)) }
	result.cpu, result.ownCPU = each(used.total()-cpu.total()), each(used.ofBookend()-cpu.ofBookend())
	after, err := s.apiWrites(ctx)
	progress("  writes for each release: %s", after.since(writes, burstSize))
	result.writes = (after.total() - writes.total()) / burstSize
	if s.watcher == nil || err != nil {
		return err
	}
	return s.addFootprint(ctx, result, stored)
}

// addFootprint takes how many bytes were stored before the burst.
func (s *site) addFootprint(ctx context.Context, result *burstResult, storedBefore int) error {
	var errs [4]error
	var m metrics
	result.watcherMemory, errs[0] = peakMemory(s.watcher.PID())
	result.runnerMemory, errs[1] = peakMemory(s.runner.PID())
	m, errs[2] = scrape(ctx, s.watcher)
	result.stored, errs[3] = s.storedBytes(ctx)
	result.admissions, result.stored = m.podAdmissions(), (result.stored-storedBefore)/burstSize
	return errors.Join(errs[:]...)
}
