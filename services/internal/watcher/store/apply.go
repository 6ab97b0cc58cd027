package store

import (
	"cmp"
	"context"
	"time"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/apply"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// cacheRetry is how soon a definition is looked at again that the cache has yet to show.
const cacheRetry = time.Second

// settling is what a key's sessions remember while its release waits for the apply to settle.
type settling struct {
	// settlesBy is the deadline of that wait. If the Release has another one, a new wait has begun.
	settlesBy time.Time
	// notBefore is the earliest time at which the apply can have settled.
	notBefore time.Time
	// roundTrip is the longest that the API server has taken to store the Release or to give a definition.
	roundTrip time.Duration
}

// offerSettled tells the release when its apply has settled. If that never happens, the release goes on at its
// deadline.
func (l Decider) offerSettled(ctx context.Context, d *Draft, p *plan.Plan, appliedAt time.Time) error {
	if !decide.Unsettled(&d.Status) || p.ExpectsDefinition(&d.Status) {
		l.memo.settling = settling{}
		return nil
	}
	wait := &l.memo.settling
	if by := d.Status.Apply.SettlesBy.Time; !wait.settlesBy.Equal(by) {
		*wait = settling{settlesBy: by}
	}
	hasNewImages := p.HasNewImages(d.Release)
	if !hasNewImages && l.WaitsUntil(wait.notBefore) {
		return nil
	}
	began := cmp.Or(appliedAt, wait.settlesBy.Add(-decide.ApplyBound))
	progress, err := l.Inventory.Applies.Progress(ctx, l.Key.Namespace, p.Origin, began)
	// Neither sign is enough alone. A Task may have the image from an earlier apply, or be changed ahead of the next.
	complete := hasNewImages && progress.EndsWith(p.ApplyObjects())
	if err != nil || !complete && !l.isQuiet(progress) {
		return err
	}
	// The cache may be behind. Asking the API server also shows whether it is slow, and the deploy tool with it.
	for _, definition := range p.ApplyObjects() {
		asked := l.Clock.Now()
		if current, err := l.Inventory.Applies.IsCurrent(ctx, definition); !current {
			l.WakeIn(cacheRetry)
			return err
		}
		l.noteRoundTrip(asked)
	}
	if complete || l.isQuiet(progress) {
		d.Apply(&pb.Fact{Kind: &pb.Fact_Settled{Settled: &pb.Settled{Definitions: p.GetApplyDefinitions()}}})
		*wait = settling{}
	}
	return nil
}

// noteRoundTrip takes the start of a request that has just been answered.
func (l *Ledger) noteRoundTrip(asked time.Time) {
	if wait := &l.memo.settling; !wait.settlesBy.IsZero() {
		wait.roundTrip = max(wait.roundTrip, l.Clock.Since(asked))
	}
}

// isQuiet reports whether nothing has changed for long enough. If not, it asks for a session at that time.
func (l Decider) isQuiet(progress apply.Progress) bool {
	wait := &l.memo.settling
	progress.RoundTrip = wait.roundTrip
	wait.notBefore = progress.SettlesAt()
	return !l.WaitsUntil(wait.notBefore)
}
