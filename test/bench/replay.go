package bench

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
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

type replayResult struct {
	events, bytes uint64
	took          []time.Duration
	// memory is the peak of verifying every event.
	memory float64
	// serverMemory is the peak of NATS over its restart and the single replays.
	serverMemory float64
}

// replay compares the first round of releases of some 400 workloads with 100 rounds of them.
func replay(ctx context.Context, r *report) error {
	var past recording
	if err := onBookend(ctx, func(s *site) (err error) { past, err = s.record(ctx); return err }); err != nil {
		return err
	}
	var small, middling, large replayResult
	for rounds, result := range map[int]*replayResult{1: &small, len(past.releases) / 10: &middling, len(past.releases): &large} {
		if err := inFolder(func(s *site) error { return s.replay(ctx, past, rounds, result) }); err != nil {
			return err
		}
	}
	for i, c := range replayCases {
		r.slower(fmt.Sprintf("Replay of %s: in %d events, then %d", c.what, small.events, large.events), small.took[i], large.took[i], 1.1)
	}
	// The smallest run is over before its heap has grown to its working size.
	r.add(row{
		what: fmt.Sprintf("Peak memory of verifying all of %d events, then %d", middling.events, large.events),
		base: fmt.Sprintf("%.0f MB", middling.memory), bookend: fmt.Sprintf("%.0f MB", large.memory),
		ratio: fmt.Sprintf("%.2f ×", large.memory/middling.memory), target: "≤ 1.1 ×", met: large.memory <= 1.1*middling.memory,
	})
	r.add(row{what: "  NATS on disk, for each event", bookend: fmt.Sprintf("%d bytes", large.bytes/large.events)})
	r.add(row{what: "  NATS's peak memory", base: fmt.Sprintf("%.0f MB", middling.serverMemory), bookend: fmt.Sprintf("%.0f MB", large.serverMemory)})
	return nil
}

func (s *site) replay(ctx context.Context, past recording, rounds int, result *replayResult) (err error) {
	// Only reads are measured, so this server need not sync.
	if s.nats, err = s.StartNATS(ctx, `jetstream {store_dir: "`+s.Dir+`/unsynced"}`); err != nil {
		return err
	}
	stored, err := past.copyTo(ctx, s.nats.NATS, rounds)
	if err != nil {
		return err
	}
	result.events, result.bytes = stored.Msgs, stored.Bytes
	// A restart empties the server's caches, which history from last week is not in.
	s.nats.Stop()
	if err := s.nats.Up(ctx); err != nil {
		return err
	}
	command := []string{"bookend", "replay", "--nats-url=" + s.nats.NATS}
	for _, c := range replayCases {
		var times []time.Duration
		for n := range 21 {
			start := time.Now()
			out, err := lab.Run(ctx, "", slices.Concat(command, []string{"-n", recordedSpace, "deployment/" + workloadName(n*19), "--release=" + c.release(rounds)})...)
			if err != nil || !strings.Contains(out, "release.succeeded") {
				return fmt.Errorf("the replay of %s lacks its end: %w\n%s", c.what, err, out)
			}
			times = append(times, time.Since(start))
		}
		progress("  %s in %d events: %s at first", c.what, result.events, duration(times[0]))
		result.took = append(result.took, median(times))
	}
	if result.serverMemory, err = peakMemory(s.nats.PID()); err != nil {
		return err
	}

	verify, start := exec.CommandContext(ctx, command[0], append(command[1:], "--verify")...), time.Now()
	var out strings.Builder
	verify.Stdout, verify.Stderr = &out, &out
	if result.memory, err = runForPeakMemory(verify); err != nil {
		return fmt.Errorf("verify: %w\n%s", err, &out)
	}
	progress("  in %s: %s", duration(time.Since(start)), strings.TrimSpace(out.String()))
	return nil
}
