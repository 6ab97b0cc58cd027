package store

import (
	"context"
	"slices"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Usage is the outcome of the last scan for unused objects.
type Usage struct {
	// Judged are the kinds that it covers.
	Judged []string
	// Unused gives the reason for each finding.
	Unused map[workload.Key]string
}

// SetUsage queues the workloads on which the scan and their Releases disagree.
func (s *Store) SetUsage(ctx context.Context, u *Usage) error {
	s.usage.Store(u)
	releases, err := s.Inventory.Releases.Active(ctx, "")
	for i := range releases {
		key, status := release.KeyOf(&releases[i]), &releases[i].Status
		if status.Ended == "" && status.Unused != (u.Unused[key] != "") {
			s.Enqueue(key)
		}
	}
	return err
}

func (s *Session) offerUsage(d *Draft) {
	if u := s.usage.Load(); u != nil && slices.Contains(u.Judged, s.Key.Kind) {
		d.Apply(&pb.Fact{Kind: &pb.Fact_Usage{Usage: &pb.Usage{Unused: u.Unused[s.Key]}}})
	}
}
