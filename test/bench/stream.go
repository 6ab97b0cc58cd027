package bench

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/test/lab"
)

// stream fills NATS with a million events, and replays single releases from it.
func stream(ctx context.Context, r *report) error {
	var past recording
	if err := onBookend(ctx, func(s *site) (err error) { past, err = s.record(ctx); return err }); err != nil {
		return err
	}
	return inFolder(func(s *site) error {
		// Only reads are measured, so this server need not sync.
		server, err := s.StartNATS(ctx, fmt.Sprintf(`jetstream {store_dir: "%s/million"}`, s.Dir))
		if err != nil {
			return err
		}
		stored, err := past.copyTo(ctx, server.NATS)
		if err != nil {
			return err
		}
		// A restart empties the server's caches, which history from last week is not in.
		server.Stop()
		if err := server.Up(ctx); err != nil {
			return err
		}
		took, replayErr := timeReplay(ctx, server)
		memory, err := peakMemory(server.PID())
		r.memory(fmt.Sprintf("NATS with %d events: peak memory", stored.Msgs), memory, 0)
		r.add(row{what: "  events for each release", bookend: strconv.Itoa(len(past.releases[1]))})
		r.add(row{what: "  on disk for each event", bookend: fmt.Sprintf("%d bytes", stored.Bytes/stored.Msgs)})
		r.add(row{what: "  replay of one release", bookend: duration(took)})
		return errors.Join(replayErr, err)
	})
}

// timeReplay returns the median time of the whole command, for a release half way through the stream.
func timeReplay(ctx context.Context, server *lab.Service) (time.Duration, error) {
	var times []time.Duration
	for n := range 21 {
		start := time.Now()
		out, err := lab.Run(ctx, "", "bookend", "replay", "--nats-url="+server.NATS, "-n", recordedSpace,
			"deployment/"+workloadName(n*9), "--release="+strconv.Itoa(recordedReleases/2))
		if err != nil || !strings.Contains(out, string(subject.ReleaseSucceeded)) {
			return 0, fmt.Errorf("the replay lacks its end: %w\n%s", err, out)
		}
		times = append(times, time.Since(start))
	}
	return median(times), nil
}
