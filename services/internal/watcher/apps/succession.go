package apps

import (
	"context"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
)

// currentRelease starts a release for the members that wait, once they have all come.
// It is nil if there is none to work on.
func (r *reconcile) currentRelease(ctx context.Context) (*store.Draft, error) {
	if head := r.History.Head(); head != nil && !release.Begun(head) {
		// The watcher stopped between the two writes that start a release. Its members still wait, and start it again.
		if err := r.Drop(ctx, head); err != nil {
			return nil, err
		}
	}
	var d *store.Draft
	var head *v1alpha1.Release
	if len(r.History) > 0 {
		d = r.Draft()
		head = d.Release
	}
	for {
		switch step := r.view().Next(head); {
		case step.Join != nil:
			d.Apply(&pb.Fact{Kind: &pb.Fact_Join{Join: step.Join}})
			// The member may have an enforced task, which the app has to know of before any other fact.
			d.Apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: r.view().Observe(&d.Status)}})
		case step.End:
			d.Apply(decide.End(decide.EndSuperseded, "no member waits for it any more"))
		case step.Start != nil:
			if settled, err := r.hasSettled(ctx, step.Start.Apply); !settled {
				return d, err
			}
			return r.start(ctx, d, step.Start)
		default:
			return d, nil
		}
	}
}

// hasSettled reports whether the apply has brought all its members. If not, it asks for a session when it may have.
func (r *reconcile) hasSettled(ctx context.Context, a *app.Apply) (bool, error) {
	if a == nil || !r.WaitsUntil(a.First.Add(decide.ApplyBound)) {
		return true, nil
	}
	progress, err := r.Inventory.Applies.Progress(ctx, r.Key.Namespace, r.gathered.Plan.Origin, a.Last)
	progress.Unchanged = a.Unchanged
	return err == nil && !r.WaitsUntil(progress.SettlesAt()) && !r.gathered.IsChanging(), err
}

// start ends the latest release, if there is one, and begins the next.
func (r *reconcile) start(ctx context.Context, latest *store.Draft, start *app.Start) (*store.Draft, error) {
	if latest != nil {
		if err := r.Supersede(ctx, latest, "a newer template replaced it"); err != nil {
			return nil, err
		}
	}
	if err := r.Create(ctx, v1alpha1.ReleaseSpec{Template: start.Template}, r.gathered.Owner); err != nil {
		return nil, err
	}
	return r.Begin(r.view().Beginning(start, r.Settings)), nil
}
