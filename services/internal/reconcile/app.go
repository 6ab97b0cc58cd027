package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// member is an app's workload with its current release, which is nil until it has one.
type member struct {
	inventory.Member
	release *v1alpha1.Release
}

func (m member) target() string { return workload.KeyOf(m.Workload).String() }

func (m member) fact(carried bool) *pb.Member {
	fact := &pb.Member{Workload: m.target(), Release: m.release.Name, Carried: carried}
	for _, cause := range m.release.Status.Causes {
		fact.Causes = append(fact.Causes, string(cause))
	}
	return fact
}

// runApp is run for an app. It only reads its members' Releases, and they only read its own.
func (p *pass) runApp(ctx context.Context) error {
	histories, err := p.Inventory.Histories(ctx, p.key)
	if err != nil {
		return err
	}
	if err := p.readApp(ctx, false); err != nil {
		return err
	}
	var errs []error
	for uid, history := range histories {
		if p.app == nil || uid != p.app.Owner.UID {
			// What is defined now is not this history's.
			gone := *p
			gone.history, gone.app = history, nil
			errs = append(errs, gone.retire(ctx))
			p.wakeAt(gone.wake)
		}
	}
	if p.app == nil {
		p.memo.ownerGone(len(histories) > 0)
	} else {
		p.history = histories[p.app.Owner.UID]
		errs = append(errs, p.followApp(ctx))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return p.acknowledge(ctx)
}

func (p *pass) readApp(ctx context.Context, live bool) (err error) {
	if p.namespace, err = p.Inventory.Namespace(ctx, p.key.Namespace); err != nil {
		return ignoreAbsent(err)
	}
	if p.app, err = p.Inventory.App(ctx, p.namespace, p.key.Name, nil, live); p.app == nil || err != nil {
		return err
	}
	members, err := p.Inventory.Members(ctx, p.key)
	if err != nil {
		return err
	}
	p.members = nil
	for _, m := range members {
		histories, err := p.Inventory.Histories(ctx, workload.KeyOf(m.Workload))
		if err != nil {
			return err
		}
		p.members = append(p.members, member{Member: m, release: histories[m.Workload.Object().GetUID()].Head()})
	}
	// Its tasks may be told of its members.
	p.app, err = p.Inventory.App(ctx, p.namespace, p.key.Name, members, live)
	return err
}

func (p *pass) followApp(ctx context.Context) error {
	exit, err := p.exit(ctx)
	if err != nil {
		return err
	}
	if exit != nil {
		return p.unmanage(ctx, exit)
	}
	p.current = true
	d, err := p.currentAppRelease(ctx)
	if d == nil {
		return errors.Join(err, p.flush(ctx))
	}
	stepErr := errors.Join(err, p.step(ctx, d))
	if err := p.commit(ctx, d); err != nil {
		return errors.Join(err, p.flush(ctx))
	}
	p.announceWait()
	for _, m := range p.members {
		if m.release != nil && decide.AwaitsApp(&m.release.Status) && len(d.events) > 0 {
			p.queue.Add(workload.KeyOf(m.Workload))
		}
	}
	return errors.Join(stepErr, p.flush(ctx), p.prune(ctx))
}

// observeMembers is an app's observation: it is live when the current template of every member has succeeded.
func (p *pass) observeMembers() *pb.Observation {
	// Members have deadlines of their own.
	o := &pb.Observation{Live: true, Paused: true, Waiting: "its members"}
	for _, m := range slices.Backward(p.members) {
		if m.release == nil || !m.hasCurrentRelease() || m.release.Status.State != v1alpha1.StateSucceeded {
			o.Live, o.Waiting = false, m.target()+" to succeed"
		}
		if m.release == nil || !m.hasCurrentRelease() {
			continue
		}
		if s := &m.release.Status; s.State == v1alpha1.StateFailed && s.Reason != decide.ReasonAppFailed {
			o.FailedMember = fmt.Sprintf("%s failed: %s", m.target(), s.Message)
		}
	}
	for _, want := range p.app.Expected {
		if !slices.ContainsFunc(p.members, func(m member) bool { return want.Is(m.Member.Member) }) {
			o.Live, o.Paused, o.Waiting = false, false, fmt.Sprintf("its workload %s to be deployed", want.Name)
		}
	}
	return o
}

func (m member) hasCurrentRelease() bool {
	digest := workload.Digest(m.Workload.Template())
	// An undo spells a Rollout's template differently. Its annotation then says whether a release is to come.
	respelt := m.Workload.Kind() == workload.KindRollout && m.Workload.Object().GetAnnotations()[v1alpha1.StatusAnnotation] == string(m.release.Status.State)
	return m.release.Status.Ended == "" && (m.release.Spec.Template.Digest == digest || respelt)
}
