package history

import (
	"context"
	"slices"
	"strings"
	"time"
)

// Select returns the releases that have an event that the query selects, each told from all of its events.
// It returns what it has read along with any error.
func Select(ctx context.Context, source Source, q Query) ([]*Release, error) {
	whole := q
	whole.Types, whole.Since, whole.Until = nil, time.Time{}, time.Time{}
	var releases Releases
	selected := map[string]bool{}
	err := source.Read(ctx, whole, func(r Record) error {
		releases.Add(r.Event)
		if q.Matches(r.Event) {
			selected[r.Data.GetRelease().GetUid()] = true
		}
		return nil
	})
	return slices.DeleteFunc(append([]*Release{}, releases.All...), func(r *Release) bool { return !selected[r.UID] }), err
}

// Whole is a source of some releases' events: those about them, and those that they decided about an earlier one's
// task.
type Whole struct {
	Source
	Releases []*Release
}

// Read implements Source. Of the query it heeds only which workloads to look at.
func (w Whole) Read(ctx context.Context, q Query, each func(Record) error) error {
	uids := map[string]bool{}
	for _, r := range w.Releases {
		uids[r.UID] = true
	}
	return w.Source.Read(ctx,
		Query{Cluster: q.Cluster, Namespace: q.Namespace, Kind: q.Kind, Name: q.Name}, func(r Record) error {
			if decidedBy := r.ID[:max(0, strings.LastIndex(r.ID, "-"))]; uids[r.Data.GetRelease().GetUid()] || uids[decidedBy] {
				return each(r)
			}
			return nil
		})
}

// ReadLast returns the last release that the query selects, or nil, and whether it selects earlier ones too.
// It returns what it has read along with any error.
func ReadLast(ctx context.Context, source Source, q Query) (_ *Timeline, earlier bool, _ error) {
	if stream, ok := source.(Stream); ok {
		if t, err := stream.Seek(ctx, q); t != nil || err != nil {
			return t, t != nil && q.Release == "" && t.Number > 1, err
		}
	}
	releases, err := Select(ctx, source, q)
	if len(releases) == 0 {
		return nil, false, err
	}
	t, err := ReadTimeline(ctx, source, releases[len(releases)-1])
	return t, len(releases) > 1, err
}

// ReadTimeline returns one release in full, or as much as could be read along with the error.
func ReadTimeline(ctx context.Context, source Source, release *Release) (*Timeline, error) {
	t := &Timeline{}
	q := Query{Cluster: release.Cluster, Namespace: release.Namespace, Kind: release.Kind, Name: release.Workload}
	return t, source.Read(ctx, q, func(r Record) error {
		if r.Data.GetRelease().GetUid() == release.UID {
			t.Add(r)
		}
		return nil
	})
}
