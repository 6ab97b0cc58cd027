package history

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
)

// Seek returns the last release that the query selects, and reads only its stretch of the stream. It returns nil if the
// query needs Select: it names no workload, filters by time or by a Release's name, or the release's start has expired.
func (s Stream) Seek(ctx context.Context, q Query) (*Timeline, error) {
	_, notANumber := strconv.ParseUint(q.Release, 10, 31)
	byName, byTime := q.Release != "" && notANumber != nil, !q.Since.IsZero() || !q.Until.IsZero()
	if q.Name == "" || byName || byTime {
		return nil, nil
	}
	stream, err := s.Conn.Stream(ctx)
	if err != nil {
		return nil, err
	}
	start, err := findStart(ctx, stream, q)
	if start.uid == "" || err != nil {
		return nil, err
	}
	t := &Timeline{}
	// A consumer would first count what is left of the stream.
	for next, over := start.sequence, false; !over || t.attemptRuns(); {
		msg, err := stream.GetMsg(ctx, next, jetstream.WithGetMsgSubject(start.workload.Filter()))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			break
		}
		if err != nil {
			return t, fmt.Errorf("read stream %s: %w", subject.Stream, err)
		}
		next = msg.Sequence + 1
		switch r, ok := s.record(msg.Subject, msg.Data); {
		case ok && r.Data.GetRelease().GetUid() == start.uid:
			t.Add(r)
		case ok && r.Data.GetFact().GetBegin() != nil:
			over = true
		}
	}
	return t, nil
}

// start is the first event of a release.
type start struct {
	uid      string
	sequence uint64
	workload Query
}

func findStart(ctx context.Context, stream jetstream.Stream, q Query) (found start, _ error) {
	// A workload.created comes just before its release.started.
	for _, t := range []subject.Type{subject.ReleaseStarted, subject.WorkloadAdopted, subject.WorkloadCreated} {
		filter := subject.Subject{
			Cluster: q.Cluster, Namespace: q.Namespace, Kind: q.Kind, Name: q.Name, Type: t, Detail: []string{q.Release},
		}
		msg, err := stream.GetLastMsgForSubject(ctx, filter.Filter())
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			continue
		}
		if err != nil {
			return start{}, fmt.Errorf("read stream %s: %w", subject.Stream, err)
		}
		e, err := bus.Decode(msg.Subject, msg.Data)
		if err != nil {
			// Select passes over it, and says so.
			return start{}, nil //nolint:nilerr // See above.
		}
		if uid, s := e.Data.GetRelease().GetUid(), e.Subject; uid == found.uid || msg.Sequence > found.sequence {
			found = start{uid, msg.Sequence, Query{Cluster: s.Cluster, Namespace: s.Namespace, Kind: s.Kind, Name: s.Name}}
		}
	}
	return found, nil
}
