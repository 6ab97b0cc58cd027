package reconcile

import (
	"context"
	"slices"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/inventory"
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
func (e *Engine) SetUsage(ctx context.Context, u *Usage) error {
	e.usage.Store(u)
	releases, err := e.Inventory.AllReleases(ctx, "")
	for i := range releases {
		if key := inventory.ReleaseKey(&releases[i]); releases[i].Status.Ended == "" && releases[i].Status.Unused != (u.Unused[key] != "") {
			e.queue.Add(key)
		}
	}
	return err
}

func (p *pass) offerUsage(d *draft) {
	if u := p.usage.Load(); u != nil && slices.Contains(u.Judged, p.key.Kind) {
		d.apply(&pb.Fact{Kind: &pb.Fact_Usage{Usage: &pb.Usage{Unused: u.Unused[p.key]}}})
	}
}
