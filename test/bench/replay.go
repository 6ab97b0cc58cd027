package bench

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/test/lab"
)

// replayCase is a way to pick one of so many releases.
type replayCase struct {
	what    string
	release func(of int) string
}

var replayCases = []replayCase{
	{"the latest release", func(int) string { return "" }},
	{"a release half way", func(of int) string { return strconv.Itoa((of + 1) / 2) }},
	{"the first release", func(int) string { return "1" }},
}

// archive is a NATS server that holds so many rounds of releases.
type archive struct {
	nats          *lab.Service
	rounds        int
	events, bytes uint64
}

// replay compares the first round of releases of some 400 workloads with 100 rounds of them.
func replay(ctx context.Context, r *report) error {
	var past recording
	if err := onBookend(ctx, func(s *site) (err error) { past, err = s.record(ctx); return err }); err != nil {
		return err
	}
	return inFolder(func(s *site) error {
		var archives []archive
		for _, rounds := range []int{1, len(past.releases) / 10, len(past.releases)} {
			a, err := s.archive(ctx, past, rounds)
			if err != nil {
				return err
			}
			archives = append(archives, a)
		}
		small, middling, large := archives[0], archives[1], archives[2]
		if err := replayOne(ctx, r, small, large); err != nil {
			return err
		}
		memory, err := peakMemory(large.nats.PID())
		if err != nil {
			return err
		}
		r.memory("  NATS's peak memory", memory, 0)
		r.add(row{what: "  NATS on disk, for each event", bookend: fmt.Sprintf("%d bytes", large.bytes/large.events)})
		// The smallest run is over before its heap has grown to its working size.
		return replayAll(ctx, r, middling, large)
	})
}

func (s *site) archive(ctx context.Context, past recording, rounds int) (archive, error) {
	// Only reads are measured, so this server need not sync.
	server, err := s.StartNATS(ctx, fmt.Sprintf(`jetstream {store_dir: "%s/rounds-%d"}`, s.Dir, rounds))
	if err != nil {
		return archive{}, err
	}
	stored, err := past.copyTo(ctx, server.NATS, rounds)
	if err != nil {
		return archive{}, err
	}
	// A restart empties the server's caches, which history from last week is not in.
	server.Stop()
	return archive{server, rounds, stored.Msgs, stored.Bytes}, server.Up(ctx)
}

// replayOne takes the two archives in turn, since a machine's speed drifts by more than they differ.
func replayOne(ctx context.Context, r *report, small, large archive) error {
	for _, c := range replayCases {
		var times [2][]time.Duration
		for n := range 41 {
			for i, a := range []archive{small, large} {
				start := time.Now()
				out, err := lab.Run(ctx, "", "bookend", "replay", "--nats-url="+a.nats.NATS, "-n", recordedSpace,
					"deployment/"+workloadName(n*9), "--release="+c.release(a.rounds))
				if err != nil || !strings.Contains(out, "release.succeeded") {
					return fmt.Errorf("the replay of %s lacks its end: %w\n%s", c.what, err, out)
				}
				times[i] = append(times[i], time.Since(start))
			}
		}
		progress("  %s: %s and %s at first", c.what, duration(times[0][0]), duration(times[1][0]))
		r.slower(fmt.Sprintf("Replay of %s: in %d events, then %d", c.what, small.events, large.events),
			median(times[0]), median(times[1]), 1.1)
	}
	return nil
}

func replayAll(ctx context.Context, r *report, small, large archive) (err error) {
	var memory [2]float64
	for i, a := range []archive{small, large} {
		verify, start := exec.CommandContext(ctx, "bookend", "replay", "--nats-url="+a.nats.NATS, "--verify"), time.Now()
		var out strings.Builder
		verify.Stdout, verify.Stderr = &out, &out
		if memory[i], err = runForPeakMemory(verify); err != nil {
			return fmt.Errorf("verify: %w\n%s", err, &out)
		}
		progress("  in %s: %s", duration(time.Since(start)), strings.TrimSpace(out.String()))
	}
	r.add(row{
		what: fmt.Sprintf("Peak memory of verifying all of %d events, then %d", small.events, large.events),
		base: fmt.Sprintf("%.0f MB", memory[0]), bookend: fmt.Sprintf("%.0f MB", memory[1]),
		ratio: fmt.Sprintf("%.2f ×", memory[1]/memory[0]), target: "≤ 1.1 ×", met: memory[1] <= 1.1*memory[0],
	})
	return nil
}
