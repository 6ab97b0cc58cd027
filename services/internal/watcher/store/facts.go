package store

import (
	"context"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

const (
	// maxOutbox keeps a Release well inside etcd's limit while NATS is away. With more unpublished events than this, the
	// release starts nothing new, and takes only actions and runners' reports.
	maxOutbox = 256
	// patience is how long past its deadline an attempt is left open while the stream cannot say what became of it.
	patience = 5 * time.Minute
)

// Facts are what was gathered about a workload or an app, for its current release.
type Facts struct {
	// Plan may be nil for a release that takes no more tasks.
	Plan *plan.Plan
	// Observe is asked again after each decision, because what matters depends on how far the release has come.
	Observe func(*v1alpha1.Release) *pb.Observation
	Sources plan.Sources
	// AppliedAt is when an app's last member came. A workload's release leaves it zero, since it starts with its change.
	AppliedAt time.Time
}

// Decide offers the release every known fact, again and again until none leads to a decision. facts is nil for a
// release whose workload has another template by now. That one gets only actions, runners' reports and deadlines.
func (l Decider) Decide(ctx context.Context, d *Draft, facts *Facts) error {
	defer l.wakeForDeadlines(d)
	if err := l.recoverFromLostStream(d); err != nil {
		return err
	}
	defer l.noteStream(d)
	l.recoverFromPurge(ctx, d)
	outboxFull := d.Status.Unpublished(l.memo.published[d.UID]) > maxOutbox
	if facts != nil && !outboxFull {
		if facts.Plan != nil {
			d.Apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: facts.Plan.Plan}})
			if err := l.offerSettled(ctx, d, facts.Plan, facts.AppliedAt); err != nil {
				return err
			}
		}
		l.offerObservation(d, facts)
	}
	if facts == nil {
		d.leaveQueues()
	}
	l.offerUsage(d)
	if d.answerActions() && facts != nil && facts.Plan != nil {
		// A task that a person has asked to run gets its definition at once.
		d.Apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: facts.Plan.Plan}})
	}
	for _, r := range l.reports {
		d.Apply(r.Fact)
	}
	for seen := -1; seen < len(d.events) && !outboxFull; {
		seen = len(d.events)
		if facts != nil {
			l.offerObservation(d, facts)
			if err := preparer(l).requestDue(ctx, d, facts); err != nil {
				return err
			}
		}
		l.expire(ctx, d)
	}
	return nil
}

func (l Decider) offerObservation(d *Draft, facts *Facts) {
	o := facts.Observe(d.Release)
	o.StreamTrouble = l.Stream.Trouble()
	backedUp := l.Stream.Epoch() == "" && (d.Decided() || len(l.unpublished(d.Release)) > 0)
	if backedUp && decide.ScalingCanWait(&d.Status, o.GetReplicas()) {
		// While NATS is away an autoscaler would fill the outbox. The net change is published later.
		o.Replicas = d.Status.Progress.Replicas
	}
	d.Apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: o}})
}
