package reconcile

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// exit gives the facts that end a release when its workload leaves Bookend's charge.
type exit func(*v1alpha1.Release) []*pb.Fact

func because(reason, message string) exit {
	return func(*v1alpha1.Release) []*pb.Fact { return []*pb.Fact{decide.End(reason, message)} }
}

// exit returns nil if the workload is in Bookend's charge.
func (p *pass) exit(ctx context.Context) (exit, error) {
	config, err := p.Inventory.WebhookConfig(ctx)
	if err != nil {
		return nil, err
	}
	if config != nil {
		if annotation, suspended := config.Annotations[v1alpha1.SuspendedAnnotation]; suspended {
			return func(rel *v1alpha1.Release) []*pb.Fact { return decide.Suspension(rel, annotation) }, nil
		}
	}
	if !plan.Enabled(p.namespace) && p.hasTraces() {
		// Lifting a hold cannot be undone, so a cache that has yet to show the label is not trusted.
		if p.namespace, err = p.Inventory.LiveNamespace(ctx, p.key.Namespace); err != nil {
			return nil, err
		}
	}
	if !plan.Enabled(p.namespace) || p.key.Namespace == p.Namespace {
		return because(decide.EndUnmanaged, "its namespace is not enabled"), nil
	}
	if p.key.Kind == workload.KindDeployment {
		if referrers, err := p.Inventory.Referrers(ctx, p.key.ObjectKey()); len(referrers) > 0 || err != nil {
			return because(decide.EndUnmanaged, "it is the workloadRef of a Rollout"), err
		}
	}
	return nil, nil
}

// hasTraces reports whether there is a release to end or a hold to lift.
func (p *pass) hasTraces() bool {
	head := p.history.Head()
	return head != nil && head.Status.Ended != decide.EndUnmanaged || p.marked() ||
		slices.ContainsFunc(p.pods, func(pod inventory.Pod) bool { return hold.Gated(pod.Pod) })
}

func (p *pass) marked() bool {
	return p.workload != nil && hold.MarksOf(p.workload.Object()) != hold.Marks{}
}

// unmanage lifts the workload's hold. Its Releases stay, so that its sequence goes on if it comes back.
func (p *pass) unmanage(ctx context.Context, why exit) error {
	p.memo.wait, p.memo.staleMark = "", time.Time{}
	done, err := p.end(ctx, why)
	errs := []error{err}
	if p.marked() && p.memo.patched == "" {
		errs = append(errs, p.mark(ctx, hold.Marks{}))
	}
	errs = append(errs, p.eachGated(func(pod inventory.Pod) (bool, error) { return true, hold.Ungate(ctx, p.Client, pod.Pod) }))
	if done {
		for _, rel := range p.history {
			errs = append(errs, p.setFinalizer(ctx, rel, false))
		}
	}
	return errors.Join(errs...)
}

// retire publishes the end of a workload, and then lets its Releases go.
func (p *pass) retire(ctx context.Context) error {
	head := p.history.Head()
	if head.Status.Ended != decide.EndDeleted {
		if uid, err := p.liveUID(ctx); err != nil || uid == head.Spec.Workload.UID {
			return err
		}
	}
	done, err := p.end(ctx, because(decide.EndDeleted, "the workload was deleted"))
	if !done {
		return err
	}
	errs := []error{err}
	// The current release goes last, or the one before it would take its place and end a second time.
	for _, rel := range p.history {
		if err := p.drop(ctx, rel); err != nil {
			return errors.Join(append(errs, err)...)
		}
	}
	return errors.Join(errs...)
}

// liveUID returns that of the workload or app that has the name now, or nothing.
func (p *pass) liveUID(ctx context.Context) (types.UID, error) {
	if p.key.Kind == workload.KindApp {
		now := *p
		if err := now.readApp(ctx, true); now.app == nil || err != nil {
			return "", err
		}
		return now.app.Owner.UID, nil
	}
	live, err := p.Inventory.LiveWorkload(ctx, p.key)
	if err != nil || live == nil || live.Object().GetDeletionTimestamp() != nil {
		return "", err
	}
	return live.Object().GetUID(), nil
}

// end reports whether nothing is left to wait for or to publish.
func (p *pass) end(ctx context.Context, why exit) (bool, error) {
	if len(p.history) == 0 {
		return true, nil
	}
	d := p.draftOf(p.history.Head())
	if d.Status.State == "" {
		if err := p.drop(ctx, d.Release); err != nil {
			return false, err
		}
		p.history = p.history[:len(p.history)-1]
		return p.end(ctx, why)
	}
	for _, fact := range why(d.Release) {
		d.apply(fact)
	}
	if err := errors.Join(p.step(ctx, d), p.commit(ctx, d)); err != nil {
		return false, err
	}
	err := p.flush(ctx)
	return p.flushed() && decide.Idle(p.history.Head()), err
}
